"""Building, file size and start-up, beside marisa-trie."""
import statistics
import subprocess
import time

import common
import word_lists

MOST_MEGABYTES = {"brazilian": 1.5, "american-english-insane": 10, "polish": 15}
STARTS = 300
# marisa's tools print statistics on standard error.
QUIETLY = ("sh", "-c", 'exec "$@" 2>/dev/null', "sh")


def beside_marisa(name: str) -> None:
    words = word_lists.lower_cased(name)
    built, trie = common.WORK / "built.vbt", common.WORK / f"{name}.marisa"
    ours = common.measure([*QUIETLY, common.VERBETE, "build", words, "-o", built])
    peer = common.measure([*QUIETLY, "marisa-build", "-o", trie, words])
    entries = common.output([common.VERBETE, "dump", built]).splitlines()
    keys = common.output([*QUIETLY, "marisa-dump", trie]).splitlines()
    common.require(entries == sorted(keys), f"the entries of {name}")
    common.compare(f"build {name}", "s", ours.seconds, "marisa-build", peer.seconds, 0.5)
    common.compare(f"build {name}: memory", "MB", ours.peak_bytes / 1e6, "marisa-build",
                   peer.peak_bytes / 1e6, 0.5)


def milliseconds_to_answer(command: common.Command) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, input=b"ortografia\n", stdout=subprocess.PIPE, check=True)
    taken = time.perf_counter() - start
    common.require(done.stdout.endswith(b"\tortografia\n") and not done.stdout.startswith(b"-1"),
                   "the first answer")
    return taken * 1000


def start_up() -> None:
    lexicon = word_lists.lexicon("brazilian")
    ours: common.Command = [common.VERBETE, "near", "-k", "0", "-d", lexicon]
    peer: common.Command = ["marisa-lookup", common.WORK / "brazilian.marisa"]
    times = [(milliseconds_to_answer(ours), milliseconds_to_answer(peer)) for _ in range(STARTS)]
    our_time, peer_time = (statistics.median(column) for column in zip(*times))
    common.compare("start to first answer", "ms", our_time, "marisa-lookup", peer_time, 1)


def run() -> None:
    beside_marisa("brazilian")
    beside_marisa("polish")
    for name, most in MOST_MEGABYTES.items():
        size = word_lists.lexicon(name).stat().st_size / 1e6
        common.figure(f"file size, {name}", "MB", size, at_most=most)
    start_up()
