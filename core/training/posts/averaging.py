"""A support vector machine that holds no single post: a reduced set of averaged vectors."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import KernelCenterer

from ...arrays import Floats, Ints
from ...errors import InputError


def average(
    vectors: Any, owners: Ints, pairs: Floats, gamma: float, posts: Any, size: int
) -> tuple[Any, Floats, Floats]:
    """Replace support vectors by plain means of ``size`` or more like ones of one class.

    ``vectors`` and ``posts`` are sparse word counts, ``owners`` each vector's class, and ``pairs``
    its weight in each pair of classes. Returns the means, with the weights and the change of bias
    that best keep the machine's margins on ``posts``.
    """
    if np.unique(owners, return_counts=True)[1].min() < size:
        raise InputError(f"Averaging needs {size} support vectors of each label.")
    likeness = rbf_kernel(vectors, gamma=gamma)
    groups = [
        group
        for owner in np.unique(owners)
        for group in _halve(np.flatnonzero(owners == owner), likeness, size)
    ]
    # Unequal shares would tell a group's rare words apart by the post that they came from.
    means = csr_array(np.array([vectors[group].mean(axis=0) for group in groups]))
    margins = rbf_kernel(posts, vectors, gamma=gamma) @ pairs
    design = np.column_stack([rbf_kernel(posts, means, gamma=gamma), np.ones(len(margins))])
    fitted = np.linalg.lstsq(design, margins)[0]
    return means, fitted[:-1], fitted[-1]


def _halve(members: Ints, likeness: Floats, size: int) -> Iterator[Ints]:
    """Split along the kernel's first principal component, while both halves can fill a group."""
    if len(members) < 2 * size:
        yield members
        return
    centred = KernelCenterer().fit_transform(likeness[np.ix_(members, members)])
    axis = eigh(centred, subset_by_index=[len(members) - 1] * 2)[1][:, 0]
    axis *= np.sign(axis[np.abs(axis).argmax()])  # a solver may return either sign
    ordered, half = members[np.argsort(axis, kind="stable")], len(members) // size // 2 * size
    yield from _halve(ordered[:half], likeness, size)
    yield from _halve(ordered[half:], likeness, size)
