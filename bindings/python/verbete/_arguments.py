"""Checks of arguments, before C could wrap them round or take them for a default."""
import operator
import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

from ._errors import InputError

Name = TypeVar("Name")

# Between batches, Ctrl-C is heard and the extension's copy of the texts is freed.
BATCH_SIZE = 2048


def number(name: str, value: int, least: int, most: int = sys.maxsize) -> int:
    if not least <= operator.index(value) <= most:
        raise InputError(f"{name} must be from {least} to {most}, not {value}")
    return value


def choice(name: str, value: Name, choices: Mapping[Name, int]) -> int:
    try:
        return choices[value]
    except KeyError:
        known = ", ".join(map(repr, choices))
        raise InputError(f"{name} must be one of {known}, not {value!r}") from None


def batches(texts: Iterable[str]) -> Iterator[tuple[str, ...]]:
    if isinstance(texts, str):
        raise TypeError("expected an iterable of str, not one str; put it in a list")
    remaining = iter(texts)
    while batch := tuple(islice(remaining, BATCH_SIZE)):
        yield batch
