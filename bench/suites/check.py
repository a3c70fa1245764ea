"""`check --list` beside `hunspell -l`, and what `correct` fixes and leaves alone.

The prose is Dasher's training text of Brazilian newspapers and magazines. It is repeated up to
10 MB for the timings, which helps neither side: neither remembers its verdicts.
"""
import re
import unicodedata
from collections import Counter
from pathlib import Path

import common
from suites import suggest

SIZE = 10_000_000
# The two split hyphenated words and numbers differently, so they are compared on plain words.
PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d_ªº]+(?!\S)")
LEAST_AGREEMENT = 99.5


def hunspell(path: Path, repeat: int = 1) -> common.Timing:
    return common.measure(["hunspell", "-d", "pt_BR", "-i", "UTF-8", "-l"], stdin=path,
                          repeat=repeat, env={"LC_ALL": "C.UTF-8"})


def check(lexicon: Path, path: Path, *options: str) -> common.Timing:
    return common.measure([common.VERBETE, "check", "-d", lexicon, *options, path], statuses=[1])


def agreement(lexicon: Path, prose: str) -> float:
    """The share of the distinct plain words on which the two give one verdict."""
    words = sorted(set(PLAIN_WORD.findall(prose)))
    path = common.WORK / "check-words.txt"
    path.write_text("\n".join(words) + "\n", encoding="utf-8")
    ours, theirs = check(lexicon, path, "--list").stdout, hunspell(path).stdout
    return 100 - 100 * len(set(ours.split()) ^ set(theirs.split())) / len(words)


def speed(lexicon: Path, prose: Path) -> None:
    text = prose.read_bytes()
    path = common.WORK / "check-long.txt"
    path.write_bytes(text * -(-SIZE // len(text)))
    one, two = (check(lexicon, path, "--list", "-j", threads) for threads in "12")
    common.require(one.stdout == two.stdout, "-j 2 changes what check --list prints")
    peer = hunspell(path)
    common.compare("check --list, 10 MB of Portuguese", "s", one.seconds, "hunspell -l",
                   peer.seconds, target=20)
    common.compare("check --list: memory", "MB", one.peak_bytes / 1e6, "hunspell -l",
                   peer.peak_bytes / 1e6)
    common.compare("check --list -j 2", "s", two.seconds, "-j 1", one.seconds, target=1.7)

    one, two = (check(lexicon, prose, "-j", threads) for threads in "12")
    common.require(one.stdout == two.stdout, "-j 2 changes what check prints")
    common.figure("check with suggestions, the prose once", "MB/s", len(text) / 1e6 / one.seconds)
    common.compare("check -j 2", "s", two.seconds, "-j 1", one.seconds, target=1.7)


def changed_share(lexicon: Path, prose: Path) -> float:
    before = prose.read_bytes().splitlines()
    after = common.output([common.VERBETE, "correct", "-d", lexicon, prose]).splitlines()
    changed = sum((Counter(old.split()) - Counter(new.split())).total()
                  for old, new in zip(before, after, strict=True))
    return 100 * changed / sum(len(line.split()) for line in before)


def report_fixes(tag: str, pairs: suggest.Pairs) -> None:
    output = common.output([common.VERBETE, "correct", "-d", common.language(tag)],
                           suggest.lines_of(wrong for wrong, _ in pairs))
    outcomes = zip(pairs, output.decode().splitlines(), strict=True)
    changes = [now.lower() == meant for (wrong, meant), now in outcomes if now != wrong]
    common.figure(f"correct {tag}: misspellings fixed", "%", 100 * sum(changes) / len(pairs),
                  at_least=50)
    common.figure(f"correct {tag}: changes that are right", "%",
                  100 * sum(changes) / max(len(changes), 1), at_least=92)


def run() -> None:
    lexicon = common.language("pt_BR")
    source = common.fetch("dasher-data") / "usr/share/dasher/training_portugueseC_BR.txt"
    # The file has its accents apart from their letters, which Hunspell would take for errors.
    text = unicodedata.normalize("NFC", source.read_text(encoding="utf-8"))
    prose = common.WORK / "check-prose.txt"
    prose.write_text(text, encoding="utf-8")
    agreed = agreement(lexicon, text)
    common.figure("distinct words judged as Hunspell does", "%", agreed, at_least=LEAST_AGREEMENT)
    common.require(agreed >= LEAST_AGREEMENT, "check and Hunspell know different words")
    speed(lexicon, prose)
    common.figure("correct: words changed in edited prose", "%", changed_share(lexicon, prose),
                  at_most=0.3)
    report_fixes("pt_BR", suggest.held_out("pt_BR", suggest.libreoffice_pairs()))
    report_fixes("en_US", suggest.held_out("en_US", suggest.codespell_pairs()))
