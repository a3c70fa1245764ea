"""The keypad: how often it guesses right, and its speed beside SQLite."""
import random
import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import common

KEYS = str.maketrans("abcdefghijklmnopqrstuvwxyz", "22233344455566677778889999", "'-")


class Word(NamedTuple):
    previous: str  # empty after punctuation
    text: str  # in lower case
    digits: str


def bare(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word.lower())
                   if not unicodedata.combining(c))


def digits_of(word: str) -> str:
    """A press a letter, or nothing if some character is on no letter key."""
    letters = bare(word)
    return letters.translate(KEYS) if re.fullmatch("[a-z'-]+", letters) else ""


def ask(mode: str, lexicon: Path, lines: Iterable[str], *more: Path) -> list[str]:
    text = "".join(line + "\n" for line in lines)
    command: common.Command = [common.driver("keypad"), mode, lexicon, *more]
    return common.output(command, text.encode()).decode().splitlines()


def words_of(text: str) -> Iterator[Word]:
    previous = ""
    for token in re.findall(r"\w+(?:['-]\w+)*|[^\w ]", text):
        digits = digits_of(token)
        if digits:
            yield Word(previous, token.lower(), digits)
        previous = token if digits else ""


def candidates(mode: str, lexicon: Path, queries: Iterable[tuple[str, str]]) -> list[list[str]]:
    return [line.lower().split("\t") for line in ask(mode, lexicon, map("\t".join, queries))]


def presses_with_completion(lexicon: Path, word_places: list[tuple[Word, int]]) -> int:
    """For a typist who takes each word at the cheapest moment at which it is offered."""
    starts = ((word.previous, word.digits[:typed])
              for word, _ in word_places for typed in range(len(word.digits)))
    bars = iter(candidates("guess", lexicon, starts))
    total = 0
    for word, place in word_places:
        costs = [len(word.digits) + place]
        for typed in range(len(word.digits)):
            bar = next(bars)
            if word.text in bar:
                # A next word is not selected until a key says so.
                costs.append(max(typed, 1) + bar.index(word.text))
        total += min(costs) + 1
    return total


def accuracy(name: str, lexicon: Path, words: list[Word], target: float) -> None:
    lists = candidates("list", lexicon, ((word.previous, word.digits) for word in words))
    known = [(word, found) for word, found in zip(words, lists) if word.text in found]
    places = [(word, found.index(word.text)) for word, found in known]
    if not any(row.what.startswith("known words") for row in common.rows):
        common.figure(f"known words, of {len(words):,}", "%", 100 * len(known) / len(words))
        common.figure("first candidate right, alphabetical order", "%",
                      100 * mean(min(found, key=collation) == word.text for word, found in known))
    common.figure(f"first candidate right, {name}", "%",
                  100 * mean(place == 0 for _, place in places), at_least=target)
    characters = sum(len(word.text) + 1 for word, _ in places)
    plain = sum(len(word.digits) + place + 1 for word, place in places)
    common.figure(f"keys a character, {name}", "keys", plain / characters)
    common.figure(f"keys a character, {name}, with completion", "keys",
                  presses_with_completion(lexicon, places) / characters)


def collation(word: str) -> tuple[object, ...]:
    return (bare(word), [bare(c) != c.lower() for c in word], [c.isupper() for c in word], word)


def make_database(words: list[str]) -> Path:
    """Traditional T9's two tables, each stored as its own index."""
    path = common.WORK / "keypad.sqlite"
    path.unlink(missing_ok=True)
    rows = list(enumerate(sorted(words, key=lambda word: (digits_of(word), collation(word)))))
    with closing(sqlite3.connect(path)) as database:
        database.executescript("""
            CREATE TABLE words (position INTEGER PRIMARY KEY, word TEXT);
            CREATE TABLE positions (sequence TEXT PRIMARY KEY, start INTEGER, stop INTEGER)
                WITHOUT ROWID;""")
        database.executemany("INSERT INTO words VALUES (?, ?)", rows)
        for sequence, group in groupby(rows, lambda row: digits_of(row[1])):
            span = [position for position, _ in group]
            database.execute("INSERT INTO positions VALUES (?, ?, ?)",
                             (sequence, span[0], span[-1]))
        database.commit()
        database.execute("VACUUM")
    return path


def exact_lookups(source: Path, words: list[str]) -> None:
    lexicon = common.lexicon("brazilian-keypad", source, "--only", "keypad")
    database = make_database(words)
    queries = map(digits_of, random.Random(1).choices(words, k=100_000))
    ours, theirs = (line.split() for line in ask("exact", lexicon, queries, database))
    common.require(ours[1] == theirs[1], "the candidates differ from SQLite's")
    common.compare("exact lookup, brazilian", "ns", float(ours[0]), "SQLite", float(theirs[0]), 5)
    common.compare("file, brazilian", "KB", lexicon.stat().st_size / 1000,
                   "SQLite", database.stat().st_size / 1000, 10)


def misspelt(word: str, chance: random.Random) -> str:
    for _ in range(chance.randrange(3)):
        at = chance.randrange(len(word) + 1)
        added, removed = chance.choice([(1, 0), (0, 1), (1, 1)])
        word = word[:at] + chance.choice("abcdefghijlmnopqrstuvxz") * added + word[at + removed:]
    return word


def key_presses(name: str, lexicon: Path, typed: list[Word], entries: list[str]) -> None:
    chance = random.Random(2)
    queries = [misspelt(word, chance) for word in chance.choices(entries, k=2000)]
    near = float(ask("near", lexicon, queries)[0].split()[0])
    times = sorted(map(float, ask("presses", lexicon, (word.digits for word in typed))))
    slowest = mean(times[-len(times) // 100:])
    common.figure(f"key press, {name}", "µs", mean(times) / 1000)
    common.figure(f"slowest 1% of key presses, {name}", "µs", slowest / 1000)
    common.figure(f"slowest 1% of key presses, {name}", "near queries", slowest / near, at_most=20)


def run() -> None:
    corpus = common.fetch("dasher-data") / "usr/share/dasher/training_portugueseC_BR.txt"
    text = unicodedata.normalize("NFC", corpus.read_text(encoding="utf-8"))
    split = text.index(" ", len(text) * 9 // 10)
    training = common.WORK / "keypad-training.txt"
    training.write_text(text[:split], encoding="utf-8")
    typed = list(words_of(text[split:]))
    counts = common.language("pt_BR")
    model = common.DATA / "usr/share/onboard/models/pt_BR.lm"
    pairs = common.lexicon("pt_BR-pairs", "/usr/share/hunspell/pt_BR.dic", "--counts", model,
                           "--lang", "pt_BR", "--corpus", training)
    accuracy("counts", counts, typed, 92)
    accuracy("pairs", pairs, typed, 93.5)

    source = common.word_list("brazilian")
    words = [word for word in sorted(set(source.read_text(encoding="utf-8").splitlines()))
             if digits_of(word)]
    exact_lookups(source, words)
    key_presses("brazilian", common.lexicon("brazilian", source), typed, words)
    key_presses("pt_BR with pairs", pairs, typed, words)
