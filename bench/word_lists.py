"""Debian's word lists as the benchmarks use them, and misspellings made from them."""
import random
from pathlib import Path

import common


def lower_cased(name: str) -> Path:
    path = common.WORK / f"{name}.lower.txt"
    if not path.exists():
        words = common.word_list(name).read_text(encoding="utf-8").lower().split()
        path.write_text("\n".join(dict.fromkeys(words)) + "\n", encoding="utf-8")
    return path


def lexicon(name: str) -> Path:
    return common.lexicon(f"{name}.lower", lower_cased(name), "--format", "words", "--no-header")


def _edited(word: str, letter: str, chance: random.Random) -> str:
    at = chance.randrange(len(word))
    head, tail = word[:at], word[at:]
    choices = (head + letter + tail, head + letter + tail[1:], head + tail[1:],
               head + tail[1:2] + tail[0] + tail[2:])
    return chance.choice(choices) or word


def queries(name: str, count: int) -> Path:
    """Entries with 0, 1 and 2 random edits in turn, whose new letters come from other entries."""
    path = common.WORK / f"{name}.{count}.queries.txt"
    if not path.exists():
        words = lower_cased(name).read_text(encoding="utf-8").split()
        chance = random.Random(1)
        lines = []
        for index in range(count):
            word = chance.choice(words)
            for _ in range(index % 3):
                word = _edited(word, chance.choice(chance.choice(words)), chance)
            lines.append(word + "\n")
        path.write_text("".join(lines), encoding="utf-8")
    return path
