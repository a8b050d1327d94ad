"""Prints generated annotations with their agreement, for seat-agreement's tests.

pip install statsmodels krippendorff scikit-learn && pip install --no-deps irrCAC
python scripts/oracles/agreement_cases.py > crates/seat-agreement/tests/fixtures/cases.jsonl

statsmodels needs as many answers on every text. Otherwise, Fleiss' kappa is irrCAC's.
"""

import itertools
import json
import warnings
from collections.abc import Iterable
from typing import Any

import krippendorff  # type: ignore[import, unused-ignore]
import numpy as np
import pandas as pd  # type: ignore[import, unused-ignore]
from irrCAC.raw import CAC  # type: ignore[import, unused-ignore]
from numpy.typing import NDArray
from sklearn.metrics import cohen_kappa_score, f1_score  # type: ignore[import-untyped]
from statsmodels.stats import inter_rater  # type: ignore[import, unused-ignore]

Marks = NDArray[np.float64]
"""Texts by annotators by labels or words: 1 or 0, and NaN where there is no answer."""
Codes = NDArray[np.float64]
"""Units by annotators: a category's number, or NaN."""

LAYERS = ("sentiment", "emotions", "arguments")
# Labels in the layer, or words in each text.
ITEMS = 5
# Texts, annotators, and the share of answers that is missing.
SHAPES = (
    (1, 2, 0.0),
    (6, 1, 0.0),
    (6, 3, 0.7),
    (8, 2, 0.0),
    (12, 5, 0.0),
    (14, 4, 0.35),
)
# How often a label is given, and how often someone differs. Zeros leave no variation.
RATES = ((0.0, 0.0), (0.3, 0.0), (0.03, 0.05), (0.3, 0.2))


def generate(
    random: np.random.Generator,
    layer: str,
    shape: tuple[int, int, float],
    rates: tuple[float, float],
) -> Marks:
    """Everyone gives a noisy copy of each text's marks."""
    (texts, people, missing), (rate, noise) = shape, rates
    if layer == "sentiment":
        points = random.binomial(ITEMS - 1, rate, (texts, 1))
        slips = random.integers(-2, 3, (texts, people))
        points = points + slips * (random.random((texts, people)) < 2 * noise)
        marks = np.eye(ITEMS)[points.clip(0, ITEMS - 1)]
    else:
        truth = random.random((texts, 1, ITEMS)) < rate
        marks = (truth ^ (random.random((texts, people, ITEMS)) < noise)).astype(float)
    marks[random.random((texts, people)) < missing] = np.nan
    return np.asarray(marks)


def defined(value: float) -> float | None:
    """JSON has no NaN."""
    return round(float(value), 9) if np.isfinite(value) else None


def mean(values: Iterable[float | None]) -> float | None:
    """Over those that are defined."""
    known = [value for value in values if value is not None]
    return defined(sum(known) / len(known)) if known else None


def varies(codes: Codes) -> bool:
    """Without two categories the libraries divide by zero, or refuse."""
    return len(np.unique(codes[~np.isnan(codes)])) > 1


def fleiss(codes: Codes) -> float | None:
    """Of units that all have two or more answers."""
    if not varies(codes):
        return None
    rows = [row[~np.isnan(row)].astype(int) for row in codes]
    if len({len(row) for row in rows}) == 1:
        return defined(inter_rater.fleiss_kappa(inter_rater.aggregate_raters(rows)[0]))
    used = sorted({int(code) for row in rows for code in row})
    result = CAC(pd.DataFrame(codes), categories=used, digits=12).fleiss()
    return defined(result["est"]["coefficient_value"])


def hamming(first: Codes, second: Codes, **_: object) -> Codes:
    """Between label sets that are coded as bits."""
    return np.asarray(np.bitwise_count(first.astype(int) ^ second.astype(int)), float)


def alpha(codes: Codes, distance: Any = "nominal") -> float | None:
    """By a distance's name, or its function."""
    if not varies(codes):
        return None
    return defined(krippendorff.alpha(codes.T, level_of_measurement=distance))


def as_bits(marks: Marks) -> Codes:
    """Each answer as one number."""
    return np.asarray(marks @ 2.0 ** np.arange(ITEMS))


def categories(marks: Marks, layer: str) -> Codes:
    """A word is in or out of a premise, and a text's labels are one category."""
    if layer == "arguments":
        return marks.transpose(0, 2, 1).reshape(-1, marks.shape[1])
    return as_bits(marks)


def pair(marks: Marks, layer: str) -> dict[str, Any]:
    """Of two people, on texts that both answered."""
    first, second = marks[:, 0], marks[:, 1]
    if layer == "arguments":
        f1 = f1_score(first.ravel(), second.ravel(), zero_division=np.nan)
    else:
        f1 = f1_score(first, second, average="samples", zero_division=1.0)
    return {
        "texts": len(marks),
        "span_f1" if layer == "arguments" else "text_f1": defined(f1),
        "cohen_kappa": defined(cohen_kappa_score(*categories(marks, layer).T)),
    }


def shared(marks: Marks) -> Marks:
    """The texts with two or more answers."""
    return np.asarray(marks[(~np.isnan(marks[:, :, 0])).sum(axis=1) > 1])


def expected(marks: Marks, layer: str) -> dict[str, Any]:
    """With the names of `seat agreement --json`."""
    both = (
        shared(marks[:, list(people)])
        for people in itertools.combinations(range(marks.shape[1]), 2)
    )
    pairs = [pair(two, layer) for two in both if len(two)]
    marks = shared(marks)
    codes = categories(marks, layer)
    labels = [
        {
            "prevalence": defined(np.nanmean(label)),
            "fleiss_kappa": fleiss(label),
            "krippendorff_alpha": alpha(label),
        }
        for label in marks.transpose(2, 0, 1)
        if layer != "arguments" and np.nansum(label)
    ]
    f1 = "span_f1" if layer == "arguments" else "text_f1"
    figures = {
        "texts": len(marks),
        "fleiss_kappa": fleiss(codes),
        "krippendorff_alpha": alpha(codes),
        f1: mean(two[f1] for two in pairs),
    }
    if layer == "sentiment":
        figures["krippendorff_alpha_ordinal"] = alpha(codes, "ordinal")
    if layer == "emotions":
        figures["krippendorff_alpha_hamming"] = alpha(codes, hamming)
        figures["fleiss_kappa_label_mean"] = mean(one["fleiss_kappa"] for one in labels)
    return figures | {"labels": labels, "pairs": pairs}


def interval(random: np.random.Generator, marks: Marks, layer: str) -> dict[str, float]:
    """The plain percentile bootstrap of alpha over texts."""
    marks = shared(marks)
    resamples = (random.choice(marks, len(marks)) for _ in range(5_000))
    values = [alpha(categories(resample, layer)) for resample in resamples]
    low, high = np.percentile(np.array(values, float), [2.5, 97.5]).round(4)
    return {"low": low, "high": high}


def main() -> None:
    """Prints one case a line. An answer is a number whose bits are its marks."""
    warnings.simplefilter("ignore")
    random = np.random.default_rng(seed=0)
    large = (80, 4, 0.2)
    for layer in LAYERS:
        for shape, rates in [*itertools.product(SHAPES, RATES), (large, RATES[-1])]:
            marks = generate(random, layer, shape, rates)
            answers = [
                [None if np.isnan(code) else int(code) for code in text]
                for text in as_bits(marks)
            ]
            case = {
                "layer": layer,
                "answers": answers,
                "expected": expected(marks, layer),
            }
            if shape == large:
                case["interval"] = interval(random, marks, layer)
            print(json.dumps(case, separators=(",", ":")))


if __name__ == "__main__":
    main()
