"""Cutting long work into turns of the database's writer that are too short for anyone to notice."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
MOST_ROWS = 200
_MOST_BYTES = 300_000


def batches(things: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """Group items so that no batch has too many rows or bytes."""
    batch: list[T] = []
    weight = 0
    for thing in things:
        batch.append(thing)
        weight += size(thing)
        if len(batch) == MOST_ROWS or weight >= _MOST_BYTES:
            yield batch
            batch = []
            weight = 0
    if batch:
        yield batch
