"""Kernel ridge regression with a column for each author, from which samples can be taken out again exactly."""

from collections.abc import Callable

import numpy as np
from msgspec import Struct

from penmark.features.bags import Floats, Integers

OFFSET = np.float32(0.1)  # added to every similarity, which gives each column an intercept
PENALTY = np.float32(0.25)
NEW = -1
_FEWEST_TO_UPDATE = 300  # samples; fewer are fitted at once
_MOST_TO_ADD = 24


class Ridge(Struct, frozen=True):
    weights: Floats  # of the samples
    inverse: Floats  # of the penalised Gram matrix
    coefficients: Floats

    @classmethod
    def fit(cls, gram: Floats, targets: Floats, weights: Floats) -> "Ridge":
        inverse = invert(gram + OFFSET + np.diag(PENALTY / weights))
        return cls(weights, inverse, inverse @ targets)

    def updated(
        self, rows: Integers, gram_times: Callable[[Floats], Floats], targets: Floats, weights: Floats
    ) -> "Ridge":
        """What `fit` gives, but for rounding, at a cost that grows with the number of samples that differ.

        `rows` has each sample's row in this ridge, or NEW. `gram_times` multiplies by the new Gram matrix.
        """

        def times(columns: Floats) -> Floats:
            product: Floats = gram_times(columns) + OFFSET * columns.sum(0) + (PENALTY / weights)[:, None] * columns
            return product

        new, inverse = np.flatnonzero(rows == NEW), self._reweighted(rows, weights)
        # The inverse of a block matrix. Without the second step, the errors of each update would feed the next one's.
        solved = np.zeros((len(rows), len(new)), np.float32)
        solved[new] = np.eye(len(new))
        for _ in range(2):
            solved -= inverse @ times(solved)
        inverse += solved @ (np.linalg.inv(solved.T @ times(solved)) @ solved.T)
        return Ridge(weights, inverse, inverse @ targets)

    def _reweighted(self, rows: Integers, weights: Floats) -> Floats:
        """The inverse for the samples that stay, by Woodbury's identity, with zeros for the new ones."""
        changes, is_new = self._penalty_changes(rows, weights), rows == NEW
        changed = np.flatnonzero(changes)
        inverse, border = self.inverse.take(rows, 0).take(rows, 1), self.inverse[changed]
        core = np.linalg.inv(border[:, changed] + np.diag(1 / changes[changed]))
        border = border.take(rows, 1)
        inverse -= border.T @ (core @ border)
        inverse[is_new] = inverse[:, is_new] = 0
        return inverse

    def is_worth_updating(self, rows: Integers, weights: Floats) -> bool:
        changed, new = np.count_nonzero(self._penalty_changes(rows, weights)), np.count_nonzero(rows == NEW)
        return bool(len(rows) >= _FEWEST_TO_UPDATE and changed < len(rows) / 2 and new <= _MOST_TO_ADD)

    def _penalty_changes(self, rows: Integers, weights: Floats) -> Floats:
        """For each of this ridge's samples. To drop one is to penalise it without end."""
        penalties = np.full(len(self.weights), np.inf, np.float32)
        penalties[rows[rows != NEW]] = PENALTY / weights[rows != NEW]
        return penalties - PENALTY / self.weights

    def without(self, dropped: Integers) -> tuple[Floats, Floats]:
        """The coefficients as if the dropped samples had never been seen, and each other one's held-out error."""
        coefficients, diagonal = self.coefficients, self.inverse.diagonal()
        if len(dropped):
            rows = self.inverse[dropped]
            solved = np.linalg.inv(rows[:, dropped]).astype(np.float32) @ rows
            coefficients = coefficients - solved.T @ coefficients[dropped]
            diagonal = diagonal - np.einsum("ij,ij->j", rows, solved)
            coefficients[dropped], diagonal[dropped] = 0, 1
        return coefficients, coefficients / diagonal[:, None]


def invert(matrix: Floats) -> Floats:
    """For a positive definite matrix."""
    from scipy.linalg.lapack import spotrf, spotri

    if not len(matrix):
        return matrix
    triangle = spotri(spotrf(matrix.T, clean=True)[0], overwrite_c=True)[0]
    inverse: Floats = np.ascontiguousarray(triangle + triangle.T)
    np.fill_diagonal(inverse, triangle.diagonal())
    return inverse
