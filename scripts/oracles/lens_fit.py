"""Prints a generated problem with scikit-learn's solution, for seat-learn's tests.

python scripts/oracles/lens_fit.py > crates/seat-learn/tests/fixtures/fit.json

With priors centred on zero, Lens's fit is one ridge logistic regression over all pairs
of a text and a label, once each column is scaled by the deviation of its prior.
"""

import json

import numpy as np
from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]

TEXTS, LABELS, FEATURES = 40, 4, 6
HABIT_VARIANCE = 0.8
EVIDENCE_DEVIATIONS = (1.0, 0.3)


def main() -> None:
    """Prints one JSON object."""
    random = np.random.default_rng(seed=0)
    features = random.normal(scale=0.6, size=(TEXTS, FEATURES)).round(3)
    evidence = [np.ones((TEXTS, LABELS)), random.normal(size=(TEXTS, LABELS)).round(3)]
    truth = features @ random.normal(size=(FEATURES, LABELS)) + evidence[1] - 1
    answers = random.logistic(size=(TEXTS, LABELS)) < truth

    habits = np.kron(np.ones((TEXTS, 1)), np.eye(LABELS)) * HABIT_VARIANCE**0.5
    weighted = [
        scores.reshape(-1, 1) * deviation
        for scores, deviation in zip(evidence, EVIDENCE_DEVIATIONS, strict=True)
    ]
    columns = np.hstack([habits, *weighted, np.kron(features, np.eye(LABELS))])
    model = LogisticRegression(C=1, fit_intercept=False, tol=1e-10, max_iter=1000)
    log_odds = model.fit(columns, answers.ravel()).decision_function(columns)
    problem = {
        "features": features.tolist(),
        "evidence": [scores.tolist() for scores in evidence],
        "evidence_deviations": EVIDENCE_DEVIATIONS,
        "habit_variance": HABIT_VARIANCE,
        "answers": answers.astype(int).tolist(),
        "log_odds": log_odds.reshape(TEXTS, LABELS).round(4).tolist(),
    }
    print(json.dumps(problem, separators=(",", ":")))


if __name__ == "__main__":
    main()
