"""Fixtures for tests of the Python package, as it is installed outside the checkout."""
import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def site(verbete, tmp_path_factory):
    """The folder that holds the package: $VERBETE_SITE, or else a new wheel's."""
    if verbete.sanitized:
        pytest.skip("the package is compiled apart, so it is tested beside the plain build")
    if "VERBETE_SITE" in os.environ:
        return Path(os.environ["VERBETE_SITE"])
    folder = tmp_path_factory.mktemp("python")
    subprocess.run([verbete.root / "scripts/install-python", folder], check=True,
                   env={**os.environ, "PYTHON": sys.executable})
    return folder / "site"


@pytest.fixture(scope="session")
def vb(site):
    """The package. The fixture `verbete` is the command."""
    sys.path.insert(0, str(site))
    package = importlib.import_module("verbete")
    assert Path(package.__file__).parent.parent == site
    return package


@pytest.fixture
def python(site, verbete):
    """Runs `python ARGUMENTS` beside the package."""
    def run(arguments, **options):
        return verbete.shell(f"{sys.executable} {arguments}", env={"PYTHONPATH": str(site)},
                             **options)
    return run


@pytest.fixture(scope="session")
def sample(verbete):
    return verbete.root / "examples/sample"


@pytest.fixture
def words(vb, sample):
    return vb.build(sample / "pt_BR.dic", counts=sample / "counts.tsv", language="pt_BR")


@pytest.fixture
def glossary(vb, sample):
    return vb.open(sample / "por-eng.tsv")


@pytest.fixture(scope="session")
def portuguese(verbete, fetch, site, tmp_path_factory):
    """A real lexicon and glossary, built by the command, and lines of prose with slips in them."""
    share = fetch("wbrazilian", "dasher-data", "dict-freedict-por-eng") / "usr/share"
    folder = tmp_path_factory.mktemp("portuguese")
    prose = share / "dasher/training_portuguese_BR.txt"
    verbete("build", share / "dict/brazilian", "--corpus", prose, "--lang", "pt_BR",
            "-o", folder / "words.vbt")
    verbete("build", share / "dictd/freedict-por-eng.index", "-o", folder / "glossary.vbt")
    tokens = prose.read_text("utf-8").split()[:4000]
    tokens[::7] = [word[:3] + word[4:5] + word[3:4] + word[5:] for word in tokens[::7]]
    lines = [" ".join(tokens[at:at + 10]) for at in range(0, len(tokens), 10)]
    return folder / "words.vbt", folder / "glossary.vbt", lines
