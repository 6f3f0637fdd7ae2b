"""How far two tensors are apart, over one or more runs. numerics/difference.ts describes the figures."""

from __future__ import annotations

import math

import numpy

numpy.seterr(all="ignore")


def norms(values: numpy.ndarray) -> numpy.ndarray:
    """Of each column. Scaled first, so that no square overflows or vanishes."""
    sizes = numpy.abs(values)
    largest = numpy.maximum(sizes.max(axis=0, initial=0), numpy.finfo(float).tiny)
    return largest * numpy.sqrt(numpy.square(sizes / largest).sum(axis=0))


def finite(value: float) -> float:
    return float(value) if math.isfinite(value) else float(numpy.finfo(float).max)


class Difference:
    def __init__(self) -> None:
        self.counts = {"elements": 0, "unequal": 0, "notFiniteAlike": 0, "notFiniteApart": 0}
        self.shapes = None
        self.largest = 0.0
        # For each run, the norms by channel.
        self.of_first, self.of_gap = [], []

    def add(self, first: numpy.ndarray, second: numpy.ndarray) -> None:
        if first.shape != second.shape:
            self.shapes = [first.shape, second.shape]
            return
        is_alike = (first == second) | ((first != first) & (second != second))
        channels = first.shape[-1] if first.size and first.ndim else 1
        wide = complex if "c" in (first.dtype.kind, second.dtype.kind) else float
        first, second = first.astype(wide), second.astype(wide)
        is_finite = numpy.isfinite(first) & numpy.isfinite(second)
        masks = (numpy.ones_like(is_alike), ~is_alike, ~is_finite & is_alike, ~is_finite & ~is_alike)
        for name, mask in zip(self.counts, masks):
            self.counts[name] += int(numpy.count_nonzero(mask))
        gap = numpy.where(is_finite, first - second, 0).reshape(-1, channels)
        self.largest = max(self.largest, numpy.abs(gap).max(initial=0))
        self.of_gap.append(norms(gap))
        self.of_first.append(norms(numpy.where(is_finite, first, 0).reshape(-1, channels)))

    def channel_error(self) -> float | None:
        if len({len(each) for each in self.of_first}) != 1:
            return None
        first, gap = norms(numpy.array(self.of_first)), norms(numpy.array(self.of_gap))
        errors = gap[first > 0] / first[first > 0]
        return finite(numpy.median(errors)) if len(errors) > 2 else None

    def figures(self) -> dict:
        first, gap = (finite(norms(numpy.concatenate([[0.0], *each]))) for each in (self.of_first, self.of_gap))
        sizes = {"norm": first, "distance": gap, "largest": finite(self.largest)}
        return {**self.counts, **sizes, "channelError": self.channel_error(), "shapes": self.shapes}
