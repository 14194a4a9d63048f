"""The regression behind the ranker."""

import numpy as np


def fit(
    x: np.ndarray, y: np.ndarray, penalty: np.ndarray, prior: np.ndarray | float = 0
) -> np.ndarray:
    """Logistic weights by Newton's method, each drawn to its prior by its penalty."""
    weights = np.zeros(x.shape[1])
    for _ in range(50):
        likelihood = 1 / (1 + np.exp(-x @ weights))
        slope = x.T @ (likelihood - y) + penalty * (weights - prior)
        curve = (x.T * (likelihood * (1 - likelihood))) @ x + np.diag(penalty)
        step = np.linalg.solve(curve, slope)
        weights -= step
        if np.abs(step).max() < 1e-4:
            break
    return weights
