"""A support vector machine that holds no single post: a reduced set of averaged vectors."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array, vstack
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import KernelCenterer

from ...arrays import Floats, Ints

AT_ONCE = 2000
"""Posts whose kernel with each other is held in memory."""


def average(
    vectors: Any, owners: Ints, pairs: Floats, gamma: float, posts: Any, labels: Ints, size: int
) -> tuple[Any, Floats, Floats]:
    """Replace support vectors by plain means of ``size`` or more like ones of one class.

    ``vectors`` and ``posts`` are sparse word counts, ``owners`` each vector's class, and ``pairs``
    its weight in each pair of classes. Returns the means, with the weights and the change of bias
    that best keep the machine's margins on ``posts``. A class with too few support vectors is
    averaged from all its posts.
    """
    groups: list[Any] = []
    for owner in np.unique(owners):
        own = vectors[owners == owner]
        groups += _halve(own if own.shape[0] >= size else posts[labels == owner], gamma, size)
    # Unequal shares would tell a group's rare words apart by the post that they came from.
    means = vstack([csr_array(group.mean(axis=0)[None]) for group in groups], format="csr")
    parts = (posts[start : start + AT_ONCE] for start in range(0, posts.shape[0], AT_ONCE))
    margins = np.vstack([rbf_kernel(part, vectors, gamma=gamma) @ pairs for part in parts])
    design = np.column_stack([rbf_kernel(posts, means, gamma=gamma), np.ones(len(margins))])
    fitted = np.linalg.lstsq(design, margins)[0]
    return means, fitted[:-1], fitted[-1]


def _halve(members: Any, gamma: float, size: int) -> Iterator[Any]:
    """Split along the kernel's first principal component, while both halves can fill a group."""
    if (count := members.shape[0]) < 2 * size:
        yield members
        return
    if count <= AT_ONCE:
        centred = KernelCenterer().fit_transform(rbf_kernel(members, gamma=gamma))
        axis = eigh(centred, subset_by_index=[count - 1] * 2)[1][:, 0]
        axis *= np.sign(axis[np.abs(axis).argmax()])  # a solver may return either sign
    else:
        axis = members.sum(axis=1)  # too many for the kernel, so by length
    ordered, half = members[np.argsort(axis, kind="stable")], count // size // 2 * size
    yield from _halve(ordered[:half], gamma, size)
    yield from _halve(ordered[half:], gamma, size)
