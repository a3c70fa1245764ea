"""The Python package, from its wheel, beside FlashText and RapidFuzz in one interpreter."""
import json
from pathlib import Path

import common
import word_lists

QUERIES = 3000


def run() -> None:
    folder = common.WORK / "python"
    common.output([common.ROOT / "scripts/install-python", folder])
    conda = common.output([common.ROOT / "scripts/conda-environment", "bench", "python=3.12",
                           "flashtext", "rapidfuzz", "numpy"]).decode().strip()
    share = common.fetch("dasher-data", "dict-freedict-por-eng") / "usr/share"

    def compare(target: int, *arguments: str | Path) -> None:
        lines = common.output(["env", f"PYTHONPATH={folder / 'site'}", f"{conda}/bin/python",
                               common.ROOT / "bench/drivers/python_peers.py", *arguments])
        for row in map(json.loads, lines.splitlines()):
            common.require(row["agreed"], row["what"])
            common.compare(row["what"], row["unit"], row["ours"], row["peer"], row["theirs"],
                           target)

    compare(50, "translate", share / "dictd/freedict-por-eng.index",
            share / "dasher/training_portuguese_BR.txt")
    for name in ("american-english", "brazilian"):
        compare(20, "near", word_lists.lower_cased(name), word_lists.queries(name, QUERIES))
