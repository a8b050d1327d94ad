"""Prints the multilingual MiniLM's tokens and embeddings by sentence-transformers, in PyTorch.

The library takes the pooling and the token limit from the model's own files.

python scripts/oracles/embedder_cases.py > crates/seat-engine/tests/fixtures/multilingual.jsonl
"""

import json

from sentence_transformers import SentenceTransformer  # type: ignore[import-not-found]

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TEXTS = (
    "Let the village own the turbines, so the profit stays here.",
    "Géén windmolens in ons landschap; zonnepanelen op daken kan wél.",
    "Gjin wynmûnen yn ús lânskip, mar sinnepanielen op 'e dakken.",
    # It has tokens in each of the three parts into which their table is split.
    " I paid €1234.56 last year 🚀 and it\u2019s   too much!\r\nTwo\u00a0lines. ",
    # Forms that the tokenizer's own table normalises, and characters that it does not know.
    (
        "E\u0301e\u0301n \ufb01jne \uff26\uff55\uff4c\uff4c \u00bd\u2026 zero\u200bwidth "
        "\U00013000\U00013001"
    ),
    "可再生能源很重要。Ветер дует не всегда. الطاقة المتجددة مهمة",
    "",
    "Opslag is belangrijk, want de wind waait niet op bestelling. " * 12,
)


def main() -> None:
    """Prints one case a line."""
    model = SentenceTransformer(MODEL, device="cpu")
    for text in TEXTS:
        embedding = model.encode(text, normalize_embeddings=True)
        case = {
            "text": text,
            "tokens": model.preprocess([text])["input_ids"][0].tolist(),
            "embedding": [round(float(number), 6) for number in embedding],
        }
        print(json.dumps(case, ensure_ascii=False, separators=(",", ":")))


if __name__ == "__main__":
    main()
