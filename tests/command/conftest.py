"""Fixtures for tests of the built command: $VERBETE, or else build/verbete.

Every test runs in an empty folder that is also its HOME, with that command first on PATH.
"""
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("VERBETE", ROOT / "build/verbete")).resolve()
DATA = Path(os.environ.get("VERBETE_DATA", ROOT / "build/data")).resolve()
# A build for coverage counts too: its runtime allocates and writes files, as a sanitizer's does.
SANITIZED = BINARY.is_file() and bool(re.search(b"__(asan|gcov)_init", BINARY.read_bytes()))
TIMEOUT = 120
USER_SETTINGS = ("XDG_", "LC_", "LANG", "VERBETE_DICT", "VERBETE_PATH", "DICPATH", "NO_COLOR")


def encoded(text):
    return text if isinstance(text, bytes) else text.encode(errors="surrogateescape")


class Result:
    """`stdout` holds bytes; `out` and `err` are text, with line ends as they were written."""

    def __init__(self, done):
        self.status = done.returncode
        self.stdout = done.stdout
        self.out = done.stdout.decode(errors="surrogateescape")
        self.err = done.stderr.decode(errors="surrogateescape")


class Command:
    path = BINARY
    root = ROOT
    sanitized = SANITIZED

    def __call__(self, *arguments, stdin="", status=0, env=None):
        """Runs `verbete ARGUMENTS` and asserts its status, unless that is None."""
        return self._run([BINARY, *map(str, arguments)], stdin, status, env)

    def shell(self, script, stdin="", status=0, env=None):
        """The same for a line of bash."""
        return self._run(["bash", "-o", "pipefail", "-c", script], stdin, status, env)

    @staticmethod
    def _run(command, stdin, status, env):
        result = Result(subprocess.run(command, input=encoded(stdin), capture_output=True,
                                       env={**os.environ, **(env or {})}, timeout=TIMEOUT))
        assert status is None or result.status == status, f"status {result.status}: {result.err}"
        return result


def pytest_runtest_setup(item):
    if SANITIZED and item.get_closest_marker("unsanitized"):
        pytest.skip("needs a build without sanitizers")


@pytest.fixture(autouse=True)
def isolated_home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(USER_SETTINGS)]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("PATH", str(BINARY.parent), prepend=os.pathsep)
    # The sanitizers' default status, 1, would pass for "check found something".
    monkeypatch.setenv("ASAN_OPTIONS", "exitcode=99")
    monkeypatch.setenv("UBSAN_OPTIONS", "exitcode=99:print_stacktrace=1")


@pytest.fixture(scope="session")
def verbete():
    if not BINARY.is_file():
        pytest.exit(f"{BINARY} is missing; run make", returncode=2)
    return Command()


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes, exactly, to a file in the test's folder and gives its path."""
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded(content))
        return path
    return write_file


@pytest.fixture(scope="session")
def fetch():
    """Unpacks Debian packages and gives the folder that holds their `usr`."""
    def fetch_packages(*packages):
        subprocess.run([ROOT / "scripts/fetch", *packages], check=True,
                       env={**os.environ, "VERBETE_DATA": str(DATA)})
        return DATA
    return fetch_packages
