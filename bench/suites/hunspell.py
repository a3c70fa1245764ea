"""Hunspell dictionaries: agreement with the `hunspell` program, and the cost of compiling pt_BR.

Real words come from Debian's word lists, which were made apart from the Hunspell dictionaries, and
from Onboard's counts. A near miss is a real word with one random edit. The words on which the two
programs differ are left in build/bench/TAG.differences.
"""
import random
import shutil
from pathlib import Path

import common

SAMPLE = 30_000
WORD_LISTS = {"pt_BR": "brazilian", "pt_PT": "portuguese", "en_US": "american-english"}
DICTIONARIES = Path("/usr/share/hunspell")
LOCALE = {"LC_ALL": "C.UTF-8"}


def real_words(tag: str) -> list[str]:
    """Words of letters alone, since the two programs cut text into words differently."""
    listed = common.word_list(WORD_LISTS[tag]).read_text(encoding="utf-8").split()
    model = common.fetch("onboard-data") / f"usr/share/onboard/models/{tag}.lm"
    counted = model.read_text(encoding="utf-8").split()
    chance = random.Random(1)
    words = []
    for source in (listed, counted):
        words += chance.sample(sorted({word for word in source if word.isalpha()}), SAMPLE * 2 // 3)
    distinct = chance.sample(sorted(set(words)), SAMPLE)
    return [chance.choice([word] * 8 + [word.capitalize(), word.upper()]) for word in distinct]


def near_misses(words: list[str]) -> list[str]:
    chance = random.Random(2)
    letters = "".join(words).lower()

    def edit(word: str) -> str:
        at = chance.randrange(len(word))
        head, tail, letter = word[:at], word[at:], chance.choice(letters)
        return chance.choice([head + letter + tail, head + letter + tail[1:], head + tail[1:],
                              head + tail[1:2] + tail[0] + tail[2:]]) or letter

    return [edit(word) for word in words]


def rejected(command: common.Command, words: Path) -> set[str]:
    run = common.measure(command, stdin=words, repeat=1, env=LOCALE, statuses=(0, 1))
    return set(run.stdout.decode().split())


def differences(tag: str, lexicon: Path, words: list[str]) -> list[str]:
    path = common.WORK / f"{tag}.words"
    path.write_text("\n".join(words) + "\n", encoding="utf-8")
    ours = rejected([common.VERBETE, "check", "--list", "-d", lexicon], path)
    theirs = rejected(["hunspell", "-i", "UTF-8", "-l", "-d", DICTIONARIES / tag], path)
    common.require(0 < len(theirs) < len(words), "hunspell accepted all the words, or none")
    return [f"{word}\taccepted only by {'hunspell' if word in ours else 'verbete'}"
            for word in words if (word in ours) != (word in theirs)]


def measure_agreement(tag: str) -> None:
    lexicon = common.language(tag)
    real = real_words(tag)
    found = []
    for name, words in (("real words", real), ("near misses", near_misses(real))):
        differing = differences(tag, lexicon, words)
        common.figure(f"{tag}: agreement on {len(words):,} {name}", "%",
                      100 - 100 * len(differing) / len(words), at_least=99.95)
        found += differing
    (common.WORK / f"{tag}.differences").write_text("\n".join(found) + "\n", encoding="utf-8")


def measure_first_use() -> None:
    """Compiles pt_BR into an empty cache, as a user's first command does, then starts from it."""
    home = common.WORK / "hunspell-home"
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    env = {**LOCALE, "XDG_CACHE_HOME": str(home), "XDG_DATA_HOME": str(home), "VERBETE_PATH": "",
           "XDG_DATA_DIRS": str(common.fetch("onboard-data") / "usr/share")}
    query = home / "query"
    query.write_text("ideia\n")
    command: common.Command = [common.VERBETE, "-a", "-d", "pt_BR"]
    first = common.measure(command, stdin=query, repeat=1, env=env)
    [cached] = home.glob("verbete/*.vbt")
    common.figure("pt_BR: compiling", "s", first.seconds, at_most=30)
    common.figure("pt_BR: memory to compile", "MB", first.peak_bytes / 1e6, at_most=1000)
    common.figure("pt_BR: file", "MB", cached.stat().st_size / 1e6, at_most=16)

    for kind, word, verdict in (("a right", "ideia", b"*"), ("a wrong", "ortografea", b"&")):
        query.write_text(word + "\n")
        ours = common.measure(command, stdin=query, repeat=9, env=env)
        theirs = common.measure(["hunspell", "-a", "-d", "pt_BR"], stdin=query, repeat=5, env=env)
        verdicts = {run.stdout.splitlines()[1][:1] for run in (ours, theirs)}
        common.require(verdicts == {verdict}, f"the verdicts on {word}")
        common.compare(f"pt_BR: start and answer {kind} word", "ms", ours.seconds * 1e3,
                       "hunspell -a", theirs.seconds * 1e3, target=20)


def run() -> None:
    measure_first_use()
    for tag in WORD_LISTS:
        measure_agreement(tag)
