"""Cosine similarities between sparse unit vectors."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from penmark.features.bags import Floats, Integers

_COMMON_SHARE = 0.03  # a feature in more of the vectors than this is quicker to multiply densely
_FEATURES_AT_ONCE = 4096
_QUESTIONS_AT_ONCE = 32
_PRIOR = np.float32(30)  # vectors' worth of belief that a group writes like the whole
_TINY = np.float32(1e-6)


class Index(Struct, frozen=True):
    """For each feature, the vectors that have it."""

    lengths: Floats  # how many features each vector has
    starts: NDArray[np.int32]
    holders: NDArray[np.int32]
    values: Floats

    @classmethod
    def of(cls, vectors: csr_array) -> "Index":
        by_feature = vectors.tocsc()
        return cls(np.diff(vectors.indptr).astype(np.float32), by_feature.indptr, by_feature.indices, by_feature.data)

    def with_vectors(self, added: csr_array, order: Integers) -> "Index":
        """The index of some of its own vectors and some added ones, which are numbered after its own."""
        both = hstack([self.matrix, added.T.tocsr()], format="csr")[:, order.astype(np.int32)]
        lengths = np.append(self.lengths, np.diff(added.indptr).astype(np.float32))
        return Index(lengths[order], both.indptr, both.indices, both.data)

    @property
    def matrix(self) -> csr_array:
        return csr_array((self.values, self.holders, self.starts), shape=(len(self.starts) - 1, len(self.lengths)))

    def similarities(self, questions: csr_array) -> Floats:
        """A row for each question, a column for each indexed vector."""
        return np.concatenate([dense @ holders for dense, holders in self._batches(questions)])

    def compare(self, questions: csr_array, members: Floats) -> tuple[Floats, Floats]:
        """The similarities, and how much likelier each group is than the whole to use each question's features.

        `members` has a column for each group, with the weight of each vector in its one group. This is naive Bayes,
        which errs in other places than a ridge does.
        """
        groups, weights = members.argmax(1).astype(np.int32), members.max(1)
        sizes = self.lengths @ members / (self.lengths.mean() + _TINY)
        similarities, affinities = [], []
        for dense, holders in self._batches(questions):
            similarities.append(dense @ holders)
            by_group = weights.take(holders.indices), groups.take(holders.indices), holders.indptr
            uses = csr_array(by_group, shape=(holders.shape[0], members.shape[1])).toarray()  # which adds them up
            expected = uses.sum(1, keepdims=True) / (sizes.sum() + _TINY) + _TINY
            affinities.append(dense @ np.log(((uses + _TINY * sizes) / expected + _PRIOR) / (sizes + _PRIOR)))
        return np.concatenate(similarities), np.concatenate(affinities)

    def _batches(self, questions: csr_array) -> Iterator[tuple[Floats, csr_array]]:
        """Some questions as a dense matrix of the features that they use, and those features' rows of the index."""
        matrix = self.matrix
        for start in range(0, questions.shape[0], _QUESTIONS_AT_ONCE):
            batch = questions[start : start + _QUESTIONS_AT_ONCE]
            features, columns = np.unique(batch.indices, return_inverse=True)
            dense = csr_array((batch.data, columns, batch.indptr), shape=(batch.shape[0], len(features))).toarray()
            yield dense, matrix[features]

    def gram_times(self, columns: Floats) -> Floats:
        """As `gram() @ columns`, and far quicker for a few."""
        matrix = self.matrix
        product: Floats = matrix.T @ (matrix @ columns) + (self.lengths == 0)[:, None] * columns
        return product

    def gram(self) -> Floats:
        """The similarity of each indexed vector to each."""
        matrix, holders = self.matrix, np.diff(self.starts)
        is_common = holders > max(_COMMON_SHARE * len(self.lengths), 1)
        rare = matrix[(holders > 1) & ~is_common]
        gram: Floats = (rare.T.tocsr() @ rare).toarray()
        common = np.flatnonzero(is_common)
        for start in range(0, len(common), _FEATURES_AT_ONCE):
            block = matrix[common[start : start + _FEATURES_AT_ONCE]].toarray()
            gram += block.T @ block
        np.fill_diagonal(gram, 1)
        return gram
