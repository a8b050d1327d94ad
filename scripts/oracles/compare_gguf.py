"""Compare the engine with llama.cpp on a GGUF file: token ids, and log-probabilities.

compare_gguf.py PROBE FILE [REFERENCE]

PROBE is the engine's example of that name. With REFERENCE, llama.cpp reads that file instead,
such as the same weights requantized to F32, on which it does not round activations.
"""

import json
import subprocess
import sys
from pathlib import Path

from llama_server import serve

TEXTS = [
    "Let the village own the turbines, so the profit stays here.",
    "Géén windmolens in ons landschap; zonnepanelen op daken kan wél. 's Nachts z'n ijsje.",
    "I paid €1234567.89 in 2024 🚀👩‍👩‍👧 and it’s   too much!\r\nTwo lines. I'LL say so.",
    'fn main() {\n\tlet x = vec![1000; 42];\n    println!("{x:?}"); // ok\n\n\n}',
    "可再生能源很重要。Việt Nam nhiều việc",
    "Storage matters because the wind does not blow on demand. " * 12 + "Why?",
]


def main(probe: str, model: str, reference: str | None = None) -> None:
    with serve(Path(reference or model)) as server:
        tokens = [(server.tokens(text), server.chat_tokens(text)) for text in TEXTS]
        likeliest = [server.likeliest(chat, 20) for _, chat in tokens]
    questions = [
        json.dumps({"text": text, "candidates": list(top)})
        for text, top in zip(TEXTS, likeliest)
    ]
    output = subprocess.check_output(
        [probe, model], input="\n".join(questions), text=True
    )
    answers = [json.loads(line) for line in output.splitlines()]
    differences = [
        abs(ours - theirs)
        for answer, top in zip(answers, likeliest, strict=True)
        for ours, theirs in zip(answer["log_probabilities"], top.values(), strict=True)
    ]
    figures = {
        "same_tokens": [(a["tokens"], a["chat_tokens"]) for a in answers] == tokens,
        "largest": round(max(differences), 4),
        "mean": round(sum(differences) / len(differences), 4),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
