"""The files that a lexicon consults, as one set of entries."""
from __future__ import annotations

import heapq
import io
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from . import _native


def _entries(file: _native._File) -> int:
    return _native.describe(file)[0]


def _texts(file: _native._File) -> Iterator[str]:
    for line in io.BytesIO(_native.dump(file, 0)):
        yield line[:-1].partition(b"\t")[0].decode(errors="replace")


class Union:
    """The entries of `files`, less those of `excluded`. It never changes."""

    def __init__(self, files: Sequence[_native._File], excluded: Sequence[_native._File] = ()):
        self.files = tuple(files)
        self.excluded = tuple(excluded)
        self.stack = _native.new_stack(self.files + self.excluded, len(self.files))

    def __contains__(self, text: str) -> bool:
        return _native.find(self.stack, text) is not None

    def __iter__(self) -> Iterator[str]:
        for text, _ in groupby(heapq.merge(*map(_texts, self.files))):
            if not self.excluded or text in self:
                yield text

    @cached_property
    def size(self) -> int:
        """Never lists the largest file, which is usually a whole language."""
        *others, largest = sorted(self.files, key=_entries)
        base = Union([largest])
        added = sum(text not in base for text in Union(others, self.excluded))
        hidden = sum(text in base for text in Union(self.excluded))
        return _entries(largest) + added - hidden
