"""`judge jaspion` on 1,000,000 pairs, beside std::unordered_map with unsynchronised streams.

Words have 3 to 12 random letters and translations 1 to 3 such words. The 1,000 lines of lyrics have
10 words each, half of them known. The peer reserves its buckets beforehand.
"""
import random
import string
from pathlib import Path

import common

PAIRS = 1_000_000
LINES = 1_000


def write_input(path: Path) -> None:
    chance = random.Random(1)

    def word() -> str:
        return "".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 12)))

    words = [word() for _ in range(PAIRS)]
    with path.open("w") as out:
        out.write(f"1\n{PAIRS} {LINES}\n")
        for entry in words:
            out.write(f"{entry}\n{' '.join(word() for _ in range(chance.randint(1, 3)))}\n")
        for _ in range(LINES):
            lyric = (chance.choice(words) if chance.random() < 0.5 else word() for _ in range(10))
            out.write(" ".join(lyric) + "\n")


def run() -> None:
    song = common.WORK / "jaspion.in"
    write_input(song)
    commands: list[common.Command] = [[common.VERBETE, "judge", "jaspion"],
                                      [common.driver("jaspion_map")]]
    # In turns, so that a slow spell of the machine falls on both.
    turns = [[common.measure(command, song, repeat=1) for command in commands] for _ in range(9)]
    ours, peer = (min((turn[side] for turn in turns), key=lambda run: run.seconds)
                  for side in (0, 1))
    common.require(ours.stdout == peer.stdout, "the translated lyrics")
    what, name = f"judge jaspion, {PAIRS:,} pairs", "std::unordered_map"
    common.compare(f"{what}: time", "ms", ours.seconds * 1e3, name, peer.seconds * 1e3, target=5)
    common.compare(f"{what}: peak memory", "MB", ours.peak_bytes / 1e6, name,
                   peer.peak_bytes / 1e6, target=2)
