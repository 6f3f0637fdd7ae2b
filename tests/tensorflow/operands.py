"""Random operands, near the edge of what is valid."""

import random

import numpy as np

pick, between = random.choice, random.randint


def ints(values):
    return np.array(values, np.int32)


def numbers(shape, low, high):
    return np.random.randint(low, high + 1, shape, np.int32)


def data(*shape):
    return numbers(shape, 0, 9)


def sizes(rank=None):
    return [pick([0, 1, 1, 2, 2, 3, 4, 4, 6]) for _ in range(between(0, 3) if rank is None else rank)]


def near(shape):
    return [size + (random.random() < 0.05) for size in shape]


def axis(x, added=0):
    return between(-x.ndim - added - (random.random() < 0.1), max(x.ndim + added - 1, 0))


def shuffled(items):
    return random.sample(list(items), len(items))
