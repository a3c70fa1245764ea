"""Runs the suites in bench/suites, or those named: python3 bench/run.py [SUITE...]

Results are printed, saved as build/bench/SUITE.json and drawn in build/bench/chart.svg. A missed
target is only reported, since timings vary; a suite that fails, or whose answers differ from its
peer's, gives status 1.
"""
import importlib
import os
import platform
import re
import subprocess
import sys
import time
from pathlib import Path

import chart
import common


def machine() -> str:
    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores"


def run_suite(name: str) -> bool:
    print(f"\n{name}", flush=True)
    common.rows.clear()
    start = time.monotonic()
    try:
        importlib.import_module(f"suites.{name}").run()
    except (common.Disagreement, subprocess.CalledProcessError, OSError) as error:
        print(f"  FAILED: {type(error).__name__}: {error}", flush=True)
        return False
    common.save(name, machine())
    print(f"  ({time.monotonic() - start:.0f} s)")
    return True


def main(names: list[str]) -> int:
    known = sorted(path.stem for path in (common.ROOT / "bench/suites").glob("[!_]*.py"))
    if unknown := [name for name in names if name not in known]:
        print(f"bench: no suite {unknown[0]}; choose from {', '.join(known)}", file=sys.stderr)
        return 2
    common.WORK.mkdir(parents=True, exist_ok=True)
    print(f"{machine()}. A ratio above 1 is in Verbete's favour.")
    failed: list[str] = []
    measured: list[common.Row] = []
    for name in names or known:
        if not run_suite(name):
            failed.append(name)
        measured += common.rows
    (common.WORK / "chart.svg").write_text(chart.draw(measured), "utf-8")
    missed = [row.what for row in measured if row.met is False]
    for heading, items in (("Targets missed", missed), ("Suites that failed", failed)):
        if items:
            print(f"\n{heading}:", *items, sep="\n  ")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
