"""The Python package, from its wheel, beside FlashText and RapidFuzz in one interpreter."""
import json

import common
import word_lists

QUERIES = 3000


def run() -> None:
    folder = common.WORK / "python"
    common.output([common.ROOT / "scripts/install-python", folder])
    conda = common.output([common.ROOT / "scripts/conda-environment", "bench", "python=3.12",
                           "flashtext", "rapidfuzz", "numpy"]).decode().strip()
    share = common.fetch("dasher-data", "dict-freedict-por-eng") / "usr/share"
    driver: common.Command = ["env", f"PYTHONPATH={folder / 'site'}", f"{conda}/bin/python",
                              common.ROOT / "bench/drivers/python_peers.py"]
    jobs: list[tuple[int, common.Command]] = [
        (50, ["translate", share / "dictd/freedict-por-eng.index",
              share / "dasher/training_portuguese_BR.txt"]),
        *((20, ["near", word_lists.lower_cased(name), word_lists.queries(name, QUERIES)])
          for name in ("american-english", "brazilian"))]
    for target, arguments in jobs:
        for line in common.output([*driver, *arguments]).splitlines():
            row = json.loads(line)
            common.require(row["agreed"], row["what"])
            common.compare(row["what"], row["unit"], row["ours"], row["peer"], row["theirs"], target)
