"""Prints generated studies with the scores of scikit-learn, SciPy and statsmodels, for seat-study.

python scripts/oracles/study_cases.py > crates/seat-study/tests/fixtures/study_cases.jsonl
"""

import json
from typing import Any

import numpy as np
from f1_cases import Marks, scores
from numpy.typing import NDArray
from scipy.stats import bootstrap, permutation_test  # type: ignore[import-untyped]
from sklearn.metrics import precision_recall_fscore_support  # type: ignore[import-untyped]
from statsmodels.stats.multitest import multipletests  # type: ignore[import-untyped]

Numbers = NDArray[np.float64]

LABELS = 6
PEOPLE = 2
ERROR_RATES = {"ZS": 0.3, "OS-S": 0.22, "OS-E": 0.15, "FS-5-all": 0.1}
# Up to 13 texts, the test tries every choice of signs.
TEXT_COUNTS = (10, 13, 40)


def each_f1(truth: Marks, predicted: Marks) -> Numbers:
    """Over the last axis, with 1 for two empty sets."""
    mentions = truth.sum(axis=-1) + predicted.sum(axis=-1)
    twice = 2 * (truth & predicted).sum(axis=-1)
    return np.where(mentions == 0, 1.0, twice / np.maximum(mentions, 1))


def intervals(truth: Marks, predicted: Marks) -> dict[str, list[float]]:
    """Of the mean over people, where a text is drawn with everyone's answers."""

    def statistic(drawn: NDArray[np.int_]) -> Numbers:
        given, guessed = truth[:, drawn], predicted[:, drawn]
        by_label = each_f1(given.swapaxes(1, 2), guessed.swapaxes(1, 2))
        pooled = each_f1(given.reshape(PEOPLE, -1), guessed.reshape(PEOPLE, -1))
        in_use = (given | guessed).any(axis=1)
        macro = by_label.mean(axis=1, where=in_use)
        return np.array([each_f1(given, guessed).mean(), pooled.mean(), macro.mean()])

    texts = (np.arange(truth.shape[1]),)
    ends = bootstrap(texts, statistic, method="percentile", n_resamples=20_000, rng=0)
    names = ("text_f1", "micro_f1", "macro_f1")
    pairs = zip(names, *ends.confidence_interval, strict=True)
    return {name: [round(low, 4), round(high, 4)] for name, low, high in pairs}


def per_label(truth: Marks, predicted: Marks) -> list[list[float | None]]:
    """Each label's precision, recall, F1 and support."""
    columns = precision_recall_fscore_support(truth, predicted, zero_division=np.nan)
    return [
        [None if np.isnan(x) else float(x) for x in row]
        for row in zip(*columns, strict=True)
    ]


def against_best(f1: dict[str, Numbers]) -> dict[str, float]:
    """The corrected p of each other setting, from every setting's F1 on each text."""
    best = max(f1, key=lambda setting: f1[setting].mean())
    others = [setting for setting in f1 if setting != best]
    raw = [
        permutation_test(
            (f1[setting] - f1[best],),
            np.mean,
            permutation_type="samples",
            n_resamples=200_000,
            rng=0,
        ).pvalue
        for setting in others
    ]
    return dict(zip(others, multipletests(raw, method="holm")[1].tolist(), strict=True))


def sets(marks: Marks) -> list[list[list[int]]]:
    """By person, and then by text."""
    return [[np.flatnonzero(text).tolist() for text in person] for person in marks]


def study(texts: int, random: np.random.Generator) -> dict[str, Any]:
    """Nobody gives the last label, and one is rare, which leaves some scores undefined."""
    shape = (PEOPLE, texts, LABELS)
    truth = random.random(shape) < np.array([0.5, 0.3, 0.3, 0.2, 0.05, 0.0])
    # Errors are shared, so that people's answers to a text are not independent.
    predicted = {
        setting: truth ^ (random.random(shape[1:]) < rate)
        for setting, rate in ERROR_RATES.items()
    }
    f1 = {setting: each_f1(truth, marks) for setting, marks in predicted.items()}
    columns = [[person] for person in range(PEOPLE)] + [list(range(PEOPLE))]
    return {
        "truth": sets(truth),
        "settings": {
            setting: {
                "predicted": sets(marks),
                "scores": [scores(*pair) for pair in zip(truth, marks, strict=True)],
                "labels": per_label(truth[0], marks[0]),
                "intervals": intervals(truth, marks),
            }
            for setting, marks in predicted.items()
        },
        "p": [
            against_best(
                {setting: each[people].mean(axis=0) for setting, each in f1.items()}
            )
            for people in columns
        ],
    }


def main() -> None:
    """Prints one study a line."""
    random = np.random.default_rng(seed=0)
    for texts in TEXT_COUNTS:
        print(json.dumps(study(texts, random), separators=(",", ":")))


if __name__ == "__main__":
    main()
