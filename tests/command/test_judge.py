"""The contest formats against naive solvers, and their corners."""
import random
import re
import string
from collections import defaultdict

import pytest

KEYS = dict(zip("23456789", "abc def ghi jkl mno pqrs tuv wxyz".split()))
TO_DIGITS = str.maketrans({letter: key for key, letters in KEYS.items() for letter in letters})


def random_word(chance, letters, longest, shortest=1):
    return "".join(chance.choices(letters, k=chance.randint(shortest, longest)))


def as_lines(*items):
    return "".join(f"{item}\n" for item in items)


def assert_judged(verbete, problem, given, expected):
    # Lists of lines keep the report of a difference short.
    assert verbete("judge", problem, stdin=given).out.split("\n") == expected.split("\n")


@pytest.mark.parametrize("problem", ["inteligencia", "ortografia", "jaspion"])
@pytest.mark.parametrize("save", [
    lambda text: text,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
    lambda text: "\ufeff" + text.rstrip("\n"),
    lambda text: text.replace("\n", " \t\n  ") + "\n\n",
    lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    lambda text: ("\ufeff" + text).encode("utf-16-be"),
], ids=["clean", "crlf", "cr", "bom-no-final-newline", "blanks", "utf-16-le", "utf-16-be"])
def test_the_example_however_it_was_saved(verbete, problem, save):
    example = verbete.root / "examples/contests" / problem
    given, expected = (example.with_suffix(end).read_bytes().decode() for end in (".in", ".out"))
    assert_judged(verbete, problem, save(given), expected)


# ---- inteligencia ----

def multi_tap(digits):
    runs = re.finditer(r"(.)\1*", digits)
    return "".join(KEYS[run[1]][:len(run[0])][-1] for run in runs)


def check_inteligencia(verbete, words, messages):
    typed_by = defaultdict(list)
    for word in words:
        typed_by[word.translate(TO_DIGITS)].append(word)

    def decode(digits, ones):
        candidates = typed_by[digits]
        return candidates[min(len(ones), len(candidates)) - 1] if candidates else multi_tap(digits)

    expected = [" ".join(decode(*group) for group in re.findall("([2-9]+)(1+)", message)) + "."
                for message in messages]
    assert_judged(verbete, "inteligencia", as_lines(len(words), *words, len(messages), *messages),
                  as_lines(*expected))


def random_message(chance, words, length):
    message = ""
    while len(message) < length:
        listed = words and chance.random() < 0.7
        word = chance.choice(words) if listed else random_word(chance, "adgjmptwpw", 9)
        message += word.translate(TO_DIGITS) + "1" * chance.choice([1, 1, 2, 3, 7])
    return message


@pytest.mark.parametrize("seed", range(25))
def test_inteligencia_on_random_lists(verbete, seed):
    chance = random.Random(seed)
    letters = chance.choice(["abc", "abdprs", string.ascii_lowercase])
    words = [random_word(chance, letters, 4) for _ in range(chance.choice([0, 1, 20, 300]))]
    if seed % 2:
        words.sort()
    check_inteligencia(verbete, words, [random_message(chance, words, 60) for _ in range(30)])


def test_inteligencia_at_its_largest(verbete):
    chance = random.Random(0)
    words = sorted(random_word(chance, string.ascii_lowercase, 30) for _ in range(30_000))
    check_inteligencia(verbete, words, [random_message(chance, words, 1024) for _ in range(1000)])


def test_inteligencia_when_every_word_has_the_same_digits(verbete):
    chance = random.Random(0)
    words = sorted(random_word(chance, "pqrs", 8, shortest=8) for _ in range(30_000))
    messages = ["777777771" * 113] * 998 + ["7" * 8 + "1" * ones for ones in (29_999, 40_000)]
    check_inteligencia(verbete, words, messages)


def test_inteligencia_beyond_its_sizes(verbete):
    long_word = "abcdef" * 170
    taps = ["2233" * 100_000, "7" * 200_000, "23" * 8191 + "4" + "7" * 9 + "2"]
    check_inteligencia(verbete, ["c", long_word],
                       [digits + "1" for digits in [long_word.translate(TO_DIGITS), *taps]])


# ---- ortografia ----

def within(a, b, edits):
    if abs(len(a) - len(b)) > edits:
        return False
    while a and b and a[0] == b[0]:
        a, b = a[1:], b[1:]
    if not a or not b:
        return True
    return edits > 0 and any(within(x, y, edits - 1)
                             for x, y in ((a[1:], b), (a, b[1:]), (a[1:], b[1:])))


def check_ortografia(verbete, words, queries, separator="\n"):
    given = separator.join(map(str, [len(words), len(queries), *words, *queries]))
    expected = [" ".join(word for word in words if within(word, query, 2)) for query in queries]
    assert_judged(verbete, "ortografia", given, as_lines(*expected))


def misspelt(chance, word, letters):
    for _ in range(chance.randint(0, 3)):
        at = chance.randint(0, len(word))
        word = word[:at] + random_word(chance, letters, 1, 0) + word[at + chance.randint(0, 1):]
    return word or letters[0]


@pytest.mark.parametrize("seed", range(25))
def test_ortografia_on_random_lists(verbete, seed):
    chance = random.Random(seed)
    letters = chance.choice(["ab", "abcd", "aãçcя", string.ascii_lowercase])
    longest = chance.choice([3, 8, 20, 90])
    words = [random_word(chance, letters, longest) for _ in range(chance.randint(1, 80))]
    queries = [misspelt(chance, chance.choice(words), letters) for _ in range(40)]
    check_ortografia(verbete, words, queries, chance.choice(["\n", " ", "\t \r\n\n", "\f\v"]))


def test_ortografia_at_its_largest(verbete):
    chance = random.Random(0)
    words = [random_word(chance, "abcde", 20) for _ in range(1000)]
    check_ortografia(verbete, words,
                     [misspelt(chance, chance.choice(words), "abcde") for _ in range(500)])


def test_ortografia_beyond_its_sizes(verbete):
    check_ortografia(verbete, ["a" * 1024, "b"], ["a" * 1026, "a" * 1027, "a" * 300_000, "c"])


# ---- jaspion ----

def check_jaspion(verbete, instances):
    given, expected = [len(instances)], []
    for pairs, lyrics in instances:
        given += [f"{len(pairs)} {len(lyrics)}", *map("\n".join, pairs), *lyrics]
        glossary = dict(pairs)
        for line in lyrics:
            expected.append(" ".join(part for word in line.split()
                                     for part in glossary.get(word, word).split()))
        expected.append("")
    assert_judged(verbete, "jaspion", as_lines(*given), as_lines(*expected))


@pytest.mark.parametrize("seed", range(25))
def test_jaspion_on_random_songs(verbete, seed):
    chance = random.Random(seed)
    letters = chance.choice(["ab", "aAb", "a,#1-", "aé猫"])

    def phrase(most):
        words = (random_word(chance, letters, 3) for _ in range(chance.randint(0, most)))
        return chance.choice([" ", " ", "  ", "\t"]).join(words)

    def instance():
        pairs = [(random_word(chance, letters, 3), phrase(3)) for _ in range(chance.randint(0, 30))]
        return pairs, [phrase(8) for _ in range(chance.randint(0, 10))]

    check_jaspion(verbete, [instance() for _ in range(chance.randint(1, 8))])


def test_jaspion_at_its_largest(verbete):
    chance = random.Random(0)
    pairs = [(f"w{number * 7919 % 999_000}", f"t{number} u") for number in range(1_000_000)]
    lyrics = [" ".join(f"w{chance.randrange(2_000_000)}" for _ in range(10)) for _ in range(1000)]
    check_jaspion(verbete, [(pairs, lyrics), (pairs[:10], lyrics)])


def test_jaspion_keeps_what_cannot_be_an_entry(verbete):
    check_jaspion(verbete, [([("a", "b")], ["caf\udce9 a \0 " + "a" * 300_000 + " a"])])


# ---- Corners of all three ----

@pytest.mark.parametrize("problem, given, expected", [
    ("inteligencia", "0\n0\n", ""),
    ("inteligencia", "3\nver\nter\nver\n1\n83718371183711183711111\n", "ver ter ver ver.\n"),
    ("ortografia", "0 2 a b", "\n\n"),
    ("ortografia", "2 1 avo\u0301 avó avo\u0301s", "avó avó\n"),
    ("jaspion", "0\n", ""),
    ("jaspion", "2\n\n0 0\n\n\n0 1\nx\n", "\nx\n\n"),
    ("jaspion", "1\n1 1\navo\u0301\ngran\navó avo\u0301 e\u0301\n", "gran gran e\u0301\n\n"),
])
def test_corners(verbete, problem, given, expected):
    assert_judged(verbete, problem, given, expected)


@pytest.mark.parametrize("problem, given, line, words", [
    ("inteligencia", "", 1, "ends early"),
    ("inteligencia", "-1\n", 1, "number of words"),
    ("inteligencia", "1 1\n", 1, "number of words"),
    ("inteligencia", "99999999999999999999\n", 1, "number of words"),
    ("inteligencia", "2\nluz\n1\n5891\n", 3, "lower-case letters"),
    ("inteligencia", "1\nluz sol\n1\n21\n", 2, "lower-case letters"),
    ("inteligencia", "1\n" + "a" * 1025 + "\n1\n21\n", 2, "024"),
    ("inteligencia", "1\nluz\nsol\n", 3, "number of messages"),
    ("inteligencia", "0\n1\n2122\n", 3, "not '22'"),
    ("inteligencia", "0\n1\n121\n", 3, "not '121'"),
    ("inteligencia", "0\n1\n2-21\n", 3, "group"),
    ("inteligencia", "0\n1\n21 21\n", 3, "group"),
    ("inteligencia", "0\n1\n\n21\n", 3, "empty"),
    ("inteligencia", "0\n1\n", 3, "ends early"),
    ("ortografia", "1\nx\n", 2, "number of queries"),
    ("ortografia", "4000000000 1\npato\n", 3, "ends early"),
    ("ortografia", "1 1\nPato\npato\n", 2, "lower-case letters"),
    ("ortografia", "1 1\npato\npa\0to\n", 3, "lower-case letters"),
    ("ortografia", "1 1\ncaf\udce9\ncafe\n", 2, "UTF-8"),
    ("ortografia", "1 0\npato\n\npata\n", 4, "more input"),
    ("jaspion", "1\n1\na\nb\n", 2, "numbers of pairs"),
    ("jaspion", "1\n1 1\na\n", 4, "ends early"),
    ("jaspion", "1\n1 1\na\nb\n", 5, "ends early"),
    ("jaspion", "1\n1 1\na b\nc\na\n", 3, "one word"),
    ("jaspion", "1\n1 1\na\tb\nc\na\n", 3, "control"),
    ("jaspion", "1\n1 1\n\nc\na\n", 3, "empty"),
    ("jaspion", "1\n1 1\ncaf\udce9\ncoffee\na\n", 3, "UTF-8"),
    ("jaspion", "1\n1 1\ncoffee\ncaf\udce9\na\n", 4, "UTF-8"),
], ids=lambda value: ascii(value)[:30])
def test_malformed_input_names_its_line(verbete, problem, given, line, words):
    result = verbete("judge", problem, stdin=given, status=2)
    assert result.err.startswith(f"verbete: -:{line}: ") and words in result.err
    assert result.out == ""


def test_the_problem_must_be_named(verbete):
    assert "inteligencia, ortografia or jaspion" in verbete("judge", status=2).err
    assert "did you mean 'ortografia'?" in verbete("judge", "ortographia", status=2).err
    assert "< song.in" in verbete("judge", "jaspion", "song.in", status=2).err
