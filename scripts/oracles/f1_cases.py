"""Prints generated label sets with scikit-learn's F1 scores, for seat-core's tests.

python scripts/oracles/f1_cases.py > crates/seat-core/tests/fixtures/f1_cases.jsonl
"""

import itertools
import json

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import f1_score  # type: ignore[import-untyped]

Marks = NDArray[np.bool_]
"""One row for each text, and one column for each label."""

TEXT_COUNTS = (1, 3, 12)
LABEL_COUNTS = (2, 5, 20)
# The low rates give empty sets and unused labels, where definitions of F1 differ.
LABEL_RATES = (0.0, 0.05, 0.3)
ERROR_RATES = (0.0, 0.1, 0.3)


def scores(truth: Marks, predicted: Marks) -> dict[str, float]:
    """Two empty sets score 1, and macro F1 leaves out the labels that nobody used."""
    unused_label = np.nan if (truth | predicted).any() else 1.0
    variants = {
        "text_f1": ("samples", 1.0),
        "micro_f1": ("micro", 1.0),
        "macro_f1": ("macro", unused_label),
    }
    return {
        name: float(f1_score(truth, predicted, average=average, zero_division=empty))
        for name, (average, empty) in variants.items()
    }


def main() -> None:
    """Prints one case a line."""
    random = np.random.default_rng(seed=0)
    grid = itertools.product(TEXT_COUNTS, LABEL_COUNTS, LABEL_RATES, ERROR_RATES)
    for texts, labels, label_rate, error_rate in grid:
        truth = random.random((texts, labels)) < label_rate
        predicted = truth ^ (random.random((texts, labels)) < error_rate)
        outcomes = [
            {
                "truth": np.flatnonzero(given).tolist(),
                "predicted": np.flatnonzero(guessed).tolist(),
            }
            for given, guessed in zip(truth, predicted, strict=True)
        ]
        case = {"scores": scores(truth, predicted), "outcomes": outcomes}
        print(json.dumps(case, separators=(",", ":")))


if __name__ == "__main__":
    main()
