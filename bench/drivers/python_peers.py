"""Times the Python package and a peer on one core, and prints a JSON line for each comparison.

Usage: python_peers.py translate GLOSSARY TEXT | near WORDS QUERIES
Times are the least CPU time of a few runs, with the results made and the dictionaries loaded.
"""
import json
import sys
import time
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy
from flashtext import KeywordProcessor
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

import verbete

Result = TypeVar("Result")
TEXT_COPIES = 8
EDITS = 2
CDIST_ROWS = 500  # enough to fill its vector lanes, in a matrix that fits memory
SINGLE_QUERIES = 300


def timed(work: Callable[[], Result], runs: int = 5) -> tuple[float, Result]:
    times = []
    for _ in range(runs):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def report(what: str, unit: str, ours: float, peer: str, theirs: float, agreed: bool) -> None:
    print(json.dumps({"what": f"Python {what}", "unit": unit, "ours": ours, "peer": peer,
                      "theirs": theirs, "agreed": agreed}))


def translate(glossary: Path, prose: Path) -> None:
    """The two agree on lower-case text, once FlashText is told which characters are letters."""
    source = verbete.open(glossary)
    pairs = {entry.text: entry.translation for entry in filter(None, map(source.get, source))
             if entry.translation and entry.text.islower()
             and entry.text.replace(" ", "").isalpha()}
    lines = [" ".join(word for word in line.split() if not ("@" in word or "www." in word
                                                            or "://" in word))
             for line in unicodedata.normalize("NFC", prose.read_text("utf-8").lower()).split("\n")]
    lines = [line for line in lines if line] * TEXT_COPIES
    text = "\n".join(lines)
    lexicon = verbete.build(pairs, only="translation")
    peer = KeywordProcessor(case_sensitive=True)
    peer.set_non_word_boundaries({letter for letter in set(text) if letter.isalnum()})
    for word, translation in pairs.items():
        peer.add_keyword(word, translation)

    scale = 1e9 / len(text)
    ours, our_text = timed(lambda: lexicon.translate(text))
    theirs, their_text = timed(lambda: str(peer.replace_keywords(text)))
    report("translate, one text", "ns/ch", ours * scale, "flashtext", theirs * scale,
           text != our_text == their_text)
    ours, our_lines = timed(lambda: lexicon.translate_many(lines))
    theirs, their_lines = timed(lambda: list(map(peer.replace_keywords, lines)))
    report(f"translate_many, lines of {len(text) // len(lines)} characters", "ns/ch", ours * scale,
           "flashtext", theirs * scale, our_lines == their_lines)


def unordered(rows: Sequence[Sequence[tuple[object, ...]]]) -> list[set[object]]:
    """Each query's words and distances."""
    return [{match[:2] for match in row} for row in rows]


def near(word_list: Path, query_list: Path) -> None:
    words, queries = word_list.read_text("utf-8").split(), query_list.read_text("utf-8").split()
    lexicon, name = verbete.build(words), word_list.name.split(".")[0]

    def extract(query: str) -> list[tuple[str, int, int]]:
        return list(process.extract(query, words, scorer=Levenshtein.distance, score_cutoff=EDITS,
                                    limit=None))

    def cdist() -> list[list[tuple[str, int]]]:
        found = []
        for start in range(0, len(queries), CDIST_ROWS):
            rows = process.cdist(queries[start:start + CDIST_ROWS], words, score_cutoff=EDITS,
                                 scorer=Levenshtein.distance, dtype=numpy.uint8)
            for row in rows:
                hits = numpy.flatnonzero(row <= EDITS)
                found.append(list(zip(map(words.__getitem__, hits.tolist()), row[hits].tolist())))
        return found

    some = queries[:SINGLE_QUERIES]
    ours, matches = timed(lambda: [lexicon.near(query, EDITS) for query in some])
    theirs, extracted = timed(lambda: list(map(extract, some)), runs=2)
    report(f"near, k = {EDITS}, {name}", "µs", ours * 1e6 / len(some), "rapidfuzz extract",
           theirs * 1e6 / len(some), unordered(matches) == unordered(extracted))
    ours, matches = timed(lambda: lexicon.near_many(queries, EDITS))
    theirs, batched = timed(cdist, runs=2)
    report(f"near_many, k = {EDITS}, {name}", "µs", ours * 1e6 / len(queries), "rapidfuzz cdist",
           theirs * 1e6 / len(queries), unordered(matches) == unordered(batched))


if __name__ == "__main__":
    {"translate": translate, "near": near}[sys.argv[1]](Path(sys.argv[2]), Path(sys.argv[3]))
