"""Limits and bad cases, in little memory. At these sizes, quadratic work would time out."""
import gzip
import itertools
import string

import pytest

pytestmark = pytest.mark.unsanitized

MILLION = 1000000
MEMORY_KB = 200000
ACUTE, DOT_BELOW = "\u0301", "\u0323"
RUNS = {
    "blanks": " " * MILLION,
    "no-break spaces": "\u00a0" * MILLION,
    "marks": (ACUTE + DOT_BELOW) * (MILLION // 2),
    "joiners": "\u200d" * MILLION,
    "hyphens": "-" * MILLION,
    "apostrophes": "a'" * (MILLION // 2),
    "dots": "aaaaaaaaa." * (MILLION // 10),
    "at signs": "a@" * (MILLION // 2),
    "flags": "\U0001f1e7" * MILLION,
    "brackets": "[<`&(" * (MILLION // 5),
}


@pytest.fixture
def confined(verbete, write):
    write("w.txt", "casa\njanela\nsol\n")
    write("g.tsv", "sol\tsun\nsol nascente\trising sun\n")

    def run(line, **options):
        return verbete.shell(f"ulimit -v {MEMORY_KB}; {line}", **options)
    return run


def words_of(letters, length):
    return ["".join(word) for word in itertools.product(letters, repeat=length)]


def lines(items):
    return "".join(f"{item}\n" for item in items)


# ---- At each limit and past it ----


@pytest.mark.parametrize("shape, limit", [("{}\n", 1024), ("sol\t{}\n", 1 << 20)],
                         ids=["entry", "translation"])
def test_a_text_may_reach_its_limit(confined, write, shape, limit):
    write("s.txt", shape.format("x" * limit))
    assert confined("verbete build s.txt -o s.vbt && verbete dump s.vbt").out == shape.format(
        "x" * limit)
    write("s.txt", shape.format("x" * (limit + 1)))
    refusal = confined("verbete build s.txt -o s.vbt", status=2).err
    assert "s.txt:1: " in refusal and f"limit of {limit}" in refusal


@pytest.mark.parametrize("line", ["build huge.txt -o w.vbt", "near -d huge.vbt sol",
                                  "verify huge.vbt", "-a -d w.txt -p huge.txt",
                                  "keypad list -d w.txt --layout huge.txt 2"])
def test_a_file_past_its_limit_is_refused_unread(confined, line):
    refusal = confined(f"truncate -s 5G huge.txt huge.vbt; verbete {line}", status=2).err
    assert "huge." in refusal and "limit" in refusal


@pytest.mark.parametrize("line", ["build /dev/zero -o w.vbt", "verify /dev/zero"])
def test_an_endless_file_is_refused(confined, line):
    assert "/dev/zero: " in confined(f"verbete {line}", status=2).err


@pytest.mark.parametrize("layers", [1, 2])
def test_a_gzip_bomb_is_refused(confined, write, layers):
    bomb = gzip.compress(b"sol\n" * MILLION) * 64
    write("bomb.gz", gzip.compress(bomb * 100, 1) if layers == 2 else bomb)
    refusal = confined("verbete build bomb.gz -o w.vbt", status=2).err
    assert "bomb.gz" in refusal and "memory" not in refusal


def test_a_dictd_index_may_not_multiply_an_article(confined, write):
    write("d.dict", "head\n" + "x" * 9000)
    write("d.index", lines(f"{key}\tA\tCAA" for key in words_of(string.ascii_lowercase, 3)))
    assert "repeats its articles" in confined("verbete build d.index -o d.vbt", status=2).err


def test_a_stack_holds_32_dictionaries(confined):
    assert confined("verbete near " + "-d w.txt " * 32 + "sal").out == "sal\tsol\n"
    assert "32" in confined("verbete near " + "-d w.txt " * 33 + "sal", status=2).err


def test_too_little_memory_is_an_error(verbete, write):
    write("w.txt", lines(words_of(string.ascii_lowercase, 4)))
    result = verbete.shell("ulimit -v 15000; verbete build w.txt -o w.vbt", status=2)
    assert "out of memory" in result.err


# ---- Bad cases within the limits ----


@pytest.mark.parametrize("run", RUNS)
def test_a_run_of_a_million_in_a_text(confined, write, run):
    write("t.txt", f"sol janlea x{RUNS[run]}x\n\nsol janlea\n")
    for markup in ["", "--markup markdown", "--markup srt"]:
        assert confined(f"verbete translate -d g.tsv {markup} t.txt").out == (
            f"sun janlea x{RUNS[run]}x\n\nsun janlea\n")
    assert confined("verbete check -d w.txt --list t.txt", status=1).out.count("janlea\n") == 2
    assert confined("verbete correct -d w.txt t.txt").out == (
        f"sol janela x{RUNS[run]}x\n\nsol janela\n")


@pytest.mark.parametrize("run", RUNS)
def test_a_run_of_a_million_in_a_source(confined, write, run):
    write("s.txt", f"sol\nx{RUNS[run]}x\n")
    assert "s.txt:2: " in confined("verbete build --format words s.txt -o w.vbt", status=2).err
    confined("verbete build --format text s.txt --corpus s.txt -o w.vbt")
    assert "sol\t" in confined("verbete dump w.vbt").out


@pytest.mark.parametrize("length", [1000, 4000, MILLION])
@pytest.mark.parametrize("command", ["near -k 3", "near --fold", "suggest", "complete -k 1"])
def test_a_long_run_in_a_query(confined, command, length):
    queries = [f"x{run[:length]}x" for run in RUNS.values()]
    answers = confined(f"verbete {command} -d w.txt", stdin=lines(queries)).out.split("\n")
    assert [answer.split("\t")[0] for answer in answers[:-1]] == queries


def test_long_phrases_that_share_a_prefix(confined, write):
    start = "a " * 500
    write("p.tsv", lines(f"{start}b{n}\tphrase {n}" for n in range(10000)))
    text = "a " * 100000
    assert confined("verbete build p.tsv -o p.vbt && verbete translate -d p.vbt",
                    stdin=f"{text}{start}b77\n").out == f"{text}phrase 77\n"


def test_phrases_that_are_each_others_prefixes(confined, write):
    write("p.tsv", lines(f"{'a ' * n}b\t{n}" for n in range(1, 511)))
    assert confined("verbete translate -d p.tsv", stdin="a " * 100000 + "b").out == (
        "a " * (100000 - 510) + "510")


def test_entries_with_one_glossary_key(confined, write):
    """They differ only in case, so their hashes are equal under any seed."""
    entries = ["".join(cased) for cased in itertools.product(*zip("abcdefghijklmnopq",
                                                                  "ABCDEFGHIJKLMNOPQ"))]
    write("k.tsv", lines(f"{entry}\tn{n}" for n, entry in enumerate(entries)))
    assert confined("verbete translate -d k.tsv --exact-case", stdin=lines(entries)).out == lines(
        f"n{n}" for n in range(len(entries)))


def test_entries_on_the_same_phone_keys(confined, write):
    words = words_of("pqrs", 9)
    write("k.txt", lines(words))
    confined("verbete build k.txt -o k.vbt")
    assert confined("verbete keypad list -d k.vbt 777777777").out.split()[1:] == words
    assert confined("verbete keypad decode -d k.vbt 777777777111").out == f"{words[2]}.\n"


@pytest.mark.parametrize("options", ["", "--swaps", "--fold"])
def test_three_edits_from_one_letter(confined, write, options):
    words = words_of(string.ascii_lowercase, 3) + words_of(string.ascii_lowercase, 4)
    write("k.txt", lines(words))
    found = confined(f"verbete near -d k.txt -k 3 {options} a").out.split()[1:]
    assert sorted(found) == sorted(word for word in words if len(word) == 3 or "a" in word)


def test_three_edits_in_a_large_alphabet(confined, write):
    letters = [chr(0x4E00 + n) for n in range(20000)]
    words = [letter + letters[n * 7 % len(letters)] for n, letter in enumerate(letters)]
    write("k.txt", lines(words))
    assert sorted(confined("verbete near -d k.txt -k 3 a").out.split()[1:]) == words
