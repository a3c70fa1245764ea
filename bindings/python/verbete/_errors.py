"""The library's errors as exceptions, and its notices as warnings."""
import re
import warnings
from collections.abc import Iterable
from typing import NoReturn

from . import _native


class Error(Exception):
    """The base of Verbete's exceptions."""


class InputError(Error, ValueError):
    """A source, query or argument is malformed, or past a limit."""


class FileError(Error, OSError):
    """A read or a write failed."""


class NotFoundError(FileError, FileNotFoundError):
    """There is no such file, language or layout."""


class DamagedError(Error):
    """The file is not a whole lexicon, or needs a newer release."""


class NoIndexError(Error):
    """The lexicon was built without this job's index."""


class Notice(UserWarning):
    """Something that was assumed in reading a source, such as its encoding."""


_EXCEPTIONS: dict[int, type[Exception]] = {
    _native.ERROR_ARGUMENT: InputError,
    _native.ERROR_INPUT: InputError,
    _native.ERROR_LIMIT: InputError,
    _native.ERROR_MEMORY: MemoryError,
    _native.ERROR_IO: FileError,
    _native.ERROR_NOT_FOUND: NotFoundError,
    _native.ERROR_DAMAGED: DamagedError,
    _native.ERROR_VERSION: DamagedError,
    _native.ERROR_NO_INDEX: NoIndexError,
}

# The library's advice names the command's options, which are keyword arguments here.
_REWORDINGS = (
    (r"--format (words|counts|glossary|hunspell|ngrams|dictd|text|json)\b", r'format="\1"'),
    (r"--duplicates first or last", 'duplicates="first" or "last"'),
    (r"--columns (\d+),(\d+)", r"columns=(\1, \2)"),
    (r"--no-header\b", "header=False"),
    (r"--(header|ranked)\b", r"\1=True"),
    (r"--min-count\b", "min_count="),
    (r"--(format|encoding|duplicates|columns|counts|corpus|only)\b", r"\1="),
)


def _reworded(message: str) -> str:
    for option, keyword in _REWORDINGS:
        message = re.sub(option, keyword, message)
    return message


def fail(status: int, message: str) -> NoReturn:
    """Called by the extension when the library fails."""
    raise _EXCEPTIONS.get(status, Error)(_reworded(message))


def warn(notices: Iterable[str]) -> None:
    """Attributes lines of notices to whoever called the caller."""
    for line in filter(None, "".join(notices).split("\n")):
        warnings.warn(_reworded(line), Notice, stacklevel=3)
