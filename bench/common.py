"""What the benchmark suites share: data, drivers, timing and the table of results."""
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ.get("VERBETE_BUILD", ROOT / "build")).resolve()
DATA = Path(os.environ.get("VERBETE_DATA", ROOT / "build/data")).resolve()
VERBETE = BUILD / "verbete"
WORK = BUILD / "bench"  # inputs, outputs, drivers and results

Command = Sequence[str | Path]


class Disagreement(Exception):
    """Verbete and a peer gave different answers, so their times cannot be compared."""


def require(agreed: bool, what: str) -> None:
    if not agreed:
        raise Disagreement(what)


def output(command: Command, stdin: bytes = b"") -> bytes:
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


# ---- Data and programs ----

def fetch(*packages: str) -> Path:
    """Unpacks Debian packages and gives the folder that holds their `usr`."""
    subprocess.run([ROOT / "scripts/fetch", *packages], check=True,
                   env={**os.environ, "VERBETE_DATA": str(DATA)})
    return DATA


def word_list(name: str) -> Path:
    """One of Debian's lists: brazilian, polish, american-english, american-english-insane."""
    return fetch("w" + name.replace("-english", "")) / "usr/share/dict" / name


def lexicon(name: str, *arguments: str | Path) -> Path:
    """Runs `verbete build ARGUMENTS`, unless this very build of the command already has."""
    path, recipe = WORK / f"{name}.vbt", WORK / f"{name}.recipe"
    inputs = [Path(argument) for argument in (VERBETE, *arguments)]
    wanted = repr([(str(item), item.is_file() and item.stat().st_mtime_ns) for item in inputs])
    if not (path.exists() and recipe.exists() and recipe.read_text() == wanted):
        output([VERBETE, "build", *arguments, "-o", path])
        recipe.write_text(wanted)
    return path


def language(tag: str) -> Path:
    """The lexicon for pt_BR or en_US: the installed Hunspell dictionary with Onboard's counts."""
    counts = fetch("onboard-data") / f"usr/share/onboard/models/{tag}.lm"
    return lexicon(tag, f"/usr/share/hunspell/{tag}.dic", "--counts", counts, "--lang", tag)


@cache
def driver(name: str) -> Path:
    """Builds bench/drivers/NAME.c or NAME.cpp and gives the program."""
    for command in (["-S", str(ROOT), "-B", str(BUILD), "-DVERBETE_BENCH=ON"],
                    ["--build", str(BUILD), "--target", f"bench_{name}"]):
        done = subprocess.run(["cmake", *command], stdout=subprocess.PIPE)
        if done.returncode != 0:
            sys.stderr.buffer.write(done.stdout)
            done.check_returncode()
    return WORK / name


# ---- Timing ----

@dataclass(frozen=True)
class Timing:
    seconds: float  # by the wall clock, start-up included
    cpu_seconds: float
    peak_bytes: int  # resident
    stdout: bytes


def _run_once(command: Command, stdin: Path | None, env: Mapping[str, str],
              statuses: Sequence[int]) -> Timing:
    # A child of this process would inherit its peak memory, so GNU time stands between them.
    with tempfile.NamedTemporaryFile("r") as usage, tempfile.TemporaryFile() as stdout, \
            open(stdin or os.devnull, "rb") as source:
        start = time.perf_counter()
        child = subprocess.Popen(["time", "-q", "-f", "%M", "-o", usage.name, *command],
                                 stdin=source, stdout=stdout, env={**os.environ, **env})
        _, status, used = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in statuses:
            raise subprocess.CalledProcessError(child.returncode, [str(word) for word in command])
        stdout.seek(0)
        return Timing(seconds, used.ru_utime + used.ru_stime, 1024 * int(usage.read()),
                      stdout.read())


def measure(command: Command, stdin: Path | None = None, repeat: int = 3,
            env: Mapping[str, str] | None = None, statuses: Sequence[int] = (0,)) -> Timing:
    """The fastest of `repeat` runs. Output goes to a file, so that no reader slows it."""
    runs = (_run_once(command, stdin, env or {}, statuses) for _ in range(repeat))
    return min(runs, key=lambda run: run.seconds)


# ---- Results ----

@dataclass(frozen=True)
class Row:
    what: str
    unit: str
    verbete: float
    peer: str = ""
    peer_value: float | None = None
    ratio: float | None = None  # above 1 where Verbete is better
    target: str = ""
    met: bool | None = None


rows: list[Row] = []


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def _add(row: Row) -> None:
    rows.append(row)
    cells = [f"{row.what:<52}", f"{number(row.verbete):>9} {row.unit:<6}"]
    if row.peer_value is not None:
        cells.append(f"{row.peer} {number(row.peer_value)}: {row.ratio:.2f}x")
    if row.target:
        cells.append(f"(target {row.target}: {'met' if row.met else 'MISSED'})")
    print("  " + " ".join(cells).rstrip(), flush=True)


def compare(what: str, unit: str, verbete: float, peer: str, peer_value: float,
            target: float | None = None, higher_is_better: bool = False) -> None:
    """Records Verbete beside a peer. `target` is the least ratio in Verbete's favour."""
    above, below = (verbete, peer_value) if higher_is_better else (peer_value, verbete)
    ratio = above / below if below else float("inf")
    goal, met = ("", None) if target is None else (f"{target:g}x", ratio >= target)
    _add(Row(what, unit, verbete, peer, peer_value, ratio, goal, met))


def figure(what: str, unit: str, value: float, at_least: float | None = None,
           at_most: float | None = None) -> None:
    """Records a figure of Verbete's alone."""
    if at_least is not None:
        _add(Row(what, unit, value, target=f"at least {at_least:g}", met=value >= at_least))
    elif at_most is not None:
        _add(Row(what, unit, value, target=f"at most {at_most:g}", met=value <= at_most))
    else:
        _add(Row(what, unit, value))


def load(suite: str) -> list[Row]:
    return [Row(**row) for row in json.loads((WORK / f"{suite}.json").read_text())["rows"]]


def save(suite: str, machine: str) -> None:
    results = {"suite": suite, "machine": machine, "rows": [asdict(row) for row in rows]}
    (WORK / f"{suite}.json").write_text(json.dumps(results, indent=1) + "\n")
