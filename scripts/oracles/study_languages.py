"""Scores both MiniLMs on the study's texts in English, in Dutch, and with every other one Dutch.

python scripts/oracles/study_languages.py SEAT STUDY_FOLDER [MODEL]

The labels are those of annotations.json, and the Dutch comes from the annotators' sheets. Premises
are left out, since they quote the English.
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from sentence_transformers import SentenceTransformer  # type: ignore[import-not-found]

EMBEDDERS = {
    "english": "sentence-transformers/all-MiniLM-L6-v2",
    "multilingual": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
NEIGHBOURS = 9
"""As many as FS-10 shows."""


def versions(study: Path, english: list[str]) -> dict[str, list[str]]:
    """The sheets join the JSON on the English text."""
    with (study / "sheets/values/Annotator_1.csv").open(encoding="utf-8-sig") as sheet:
        original = {
            row["english"].strip(): row["dutch"] for row in csv.DictReader(sheet)
        }
    dutch = [original[text.strip()] for text in english]
    mixed = [pair[row % 2] for row, pair in enumerate(zip(english, dutch, strict=True))]
    return {"English": english, "Dutch": dutch, "Mixed": mixed}


def shared_neighbours(
    embedder: str, texts: list[str], published: list[list[int]]
) -> float:
    """The mean share of a text's nearest texts that the paper's authors found too."""
    model = SentenceTransformer(EMBEDDERS[embedder], device="cpu")
    vectors = model.encode(texts, normalize_embeddings=True)
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, -np.inf)
    shared = [
        len(set(np.argsort(-row)[:NEIGHBOURS]) & set(theirs[:NEIGHBOURS]))
        for row, theirs in zip(cosines, published, strict=True)
    ]
    return float(np.mean(shared)) / NEIGHBOURS


def run(*command: str | Path) -> Any:
    """The JSON that a command of `seat` prints."""
    return json.loads(subprocess.check_output([*command, "--device", "cpu", "--json"]))


def main(seat: str, folder: str, model: str = "none") -> None:
    """Prints a line for each version and embedder."""
    study = Path(folder)
    rows = json.loads((study / "annotations.json").read_bytes())
    published = json.loads((study / "neighbours.json").read_bytes())
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "study.json"
        for version, texts in versions(
            study, [row["sentence"] for row in rows]
        ).items():
            for row, text in zip(rows, texts, strict=True):
                row["sentence"] = text
                row.pop("argument", None)
            file.write_text(json.dumps(rows))
            for embedder in EMBEDDERS:
                options = (
                    "--model",
                    model,
                    "--embedder",
                    embedder,
                    "--readings",
                    scratch,
                )
                lens = run(seat, "evaluate", file, *options)["mean"]
                replies = ("--replies", study / "replies.jsonl.gz", "--baselines")
                vote = run(seat, "score", file, *replies, *options)["neighbours"][
                    "mean"
                ]
                print(
                    f"{version}, {embedder}: Lens {lens['text_f1']:.3f},",
                    "lead {low:+.3f} to {high:+.3f},".format(**lens["lead_interval"]),
                    f"base rate {lens['base_rate']['text_f1']:.3f}, vote {vote['text_f1']:.3f},",
                    f"neighbours {shared_neighbours(embedder, texts, published):.0%}",
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
