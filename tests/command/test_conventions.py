"""What every command shares: help, arguments, queries, output and dictionaries."""
import json
import os
import re
import select
import shlex
import signal
import subprocess

import pytest

NEAR = ("near", "-d", "w.txt", "-k", "1")


@pytest.fixture(autouse=True)
def words(write):
    write("w.txt", "gato\t9\npato\t5\nação\t2\n")


@pytest.fixture(scope="module")
def commands(verbete):
    listing = verbete("--help").out.split("Commands:\n")[1].split("\n\n")[0]
    names = re.findall(r"^  ([a-z]+(?: [a-z]+)?)  ", listing, re.MULTILINE)
    assert len(names) == len(list((verbete.root / "cli/commands").glob("*.c")))
    return names


# ---- Help ----

def test_every_command_has_help_with_an_example_that_parses(verbete, commands):
    for name in commands:
        page = verbete(*name.split(), "--help").out
        assert page.startswith(f"Usage: verbete {name} ")
        assert verbete("help", *name.split()).out == page
        example = shlex.split(page.split("\nExample:\n")[1])
        given = example[example.index("verbete") + 1:]
        end = next((at for at, word in enumerate(given) if word[0] in "|<>&"), len(given))
        assert verbete(*given[:end], "--help").out == page


def test_no_command_has_two_options_of_one_name(verbete, commands):
    for name in commands:
        rows = re.findall(r"^  (?:(-\w),|   ) (--[\w-]+)", verbete("help", *name.split()).out, re.M)
        spellings = [spelling for row in rows for spelling in row if spelling]
        assert "--help" in spellings and len(spellings) == len(set(spellings)), name


def test_every_command_is_documented(verbete, commands):
    page = (verbete.root / "docs/commands.md").read_text()
    assert [name for name in commands if f"| `{name}" not in page] == []


def test_a_group_lists_its_commands(verbete):
    page = verbete("keypad", "--help").out
    assert "keypad decode" in page and "near" not in page
    assert verbete("help", "keypad").out == page


def test_version(verbete):
    assert re.fullmatch(r"verbete \d+\.\d+\.\d+\n", verbete("--version").out)
    assert verbete("near", "--version").out == verbete("--version").out


# ---- Arguments ----

@pytest.mark.parametrize("line", [
    "-d w.txt -k 1 gata", "-dw.txt -k1 gata", "gata --dict=w.txt --edits=1",
    "--edits 3 --dict w.txt gata --edits 1", "-k 1 -d w.txt -- gata"])
def test_ways_to_write_options(verbete, line):
    assert verbete("near", *line.split()).out == "gata\tgato\n"


def test_operands_that_start_with_a_dash(verbete):
    assert verbete(*NEAR, "-", "--", "-ato", "--").out == "-\n-ato\tgato\tpato\n--\n"


@pytest.mark.parametrize("line, words", [
    ("", "no command"),
    ("naer", "did you mean 'near'?"),
    ("trans", "did you mean 'translate'?"),
    ("decode", "did you mean 'keypad decode'?"),
    ("keypda list", "did you mean 'keypad'?"),
    ("keypad lsit", "did you mean 'keypad list'?"),
    ("keypad", "needs a second word"),
    ("help verfy", "did you mean 'verify'?"),
    ("zzzzzz", "verbete --help"),
    ("--verison", "did you mean '--version'?"),
    ("near --swap", "did you mean '--swaps'?"),
    ("near -json", "-j"),
    ("near -fold", "did you mean '--fold'?"),
    ("near --exlcude=x", "'--exlcude'; did you mean '--exclude'?"),
    ("near -z", "see 'verbete near --help'"),
    ("near -k", "needs a value"),
    ("near --fold=yes", "takes no value"),
    ("near -k 4", "from 0 to 3"),
    ("near -k -1", "from 0 to 3"),
    ("near -k 1x", "from 0 to 3"),
    ("near --edits=", "from 0 to 3"),
    ("near -k 18446744073709551617", "from 0 to 3"),
    ("near -j 0", "from 1 to"),
    ("near --duplicates lats", "did you mean 'last'?"),
])
def test_mistakes_are_explained(verbete, line, words):
    result = verbete(*line.split(), status=2)
    assert result.out == "" and result.err.startswith("verbete: ") and words in result.err


def test_messages_keep_controls_from_the_terminal(verbete):
    message = verbete("x\033[2J\u009b\udcff\ny", status=2).err
    assert r"'x\x1b[2J\u009b\xff\ny'" in message and message.count("\n") == 1


# ---- Queries and answers ----

@pytest.mark.parametrize("saved", [
    "gata\n\naçã😀\n", "\ufeffgata\r\n\r\naçã😀", "gata\r\raçã😀\r",
    "\ufeffgata\r\n\r\naçã😀\r\n".encode("utf-16-le")], ids=["lf", "windows", "cr", "utf-16"])
def test_queries_however_they_were_saved(verbete, write, saved):
    expected = "gata\tgato\n\naçã😀\tação\n"
    assert verbete(*NEAR, stdin=saved).out == expected
    # In packet mode each read gets one write, here of one byte.
    reading, writing = os.pipe2(os.O_DIRECT)
    with subprocess.Popen([verbete.path, *NEAR], stdin=reading, stdout=subprocess.PIPE) as child:
        for byte in write("queries", saved).read_bytes():
            os.write(writing, bytes([byte]))
        os.close(writing)
        os.close(reading)
        assert child.stdout.read().decode() == expected


def test_each_answer_comes_before_the_next_query(verbete):
    with subprocess.Popen([verbete.path, *NEAR], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          bufsize=0) as child:
        for query, answer in [(b"gata\npa", b"gata\tgato\n"), (b"ta\r\n", b"pata\tpato\n")]:
            child.stdin.write(query)
            assert select.select([child.stdout], [], [], 60)[0]
            assert child.stdout.readline() == answer


def test_an_empty_query_has_no_results(verbete, write):
    write("short.txt", "a\n")
    assert verbete("near", "-d", "short.txt", "", "b").out == "\nb\ta\n"
    answer = verbete("near", "-d", "short.txt", "--json", stdin="\n").out
    assert json.loads(answer) == {"query": "", "results": []}


def test_a_query_longer_than_any_entry_has_no_results(verbete):
    query = "a" * 3_000_000
    assert verbete(*NEAR, stdin=f"{query}\ngata\n").out == f"{query}\ngata\tgato\n"


def test_a_bad_query_names_its_line_after_the_answers_before_it(verbete):
    queries = "4286\n" * 20_000 + "x\n7286\n"
    result = verbete("keypad", "list", "-d", "w.txt", stdin=queries, status=2)
    assert result.out == "4286\tgato\n" * 20_000
    assert result.err.startswith("verbete: -:20001: ")


def test_queries_that_are_not_utf8_are_answered_with_one_notice(verbete):
    result = verbete(*NEAR, stdin=b"gata\ngat\xf3\n\xe9\n")
    assert result.out == "gata\tgato\ngat\\xf3\tgato\n\\xe9\n"
    assert re.fullmatch(r"verbete: -:2: .*not UTF-8.*\n", result.err)
    assert json.loads(verbete(*NEAR, "--json", stdin=b"\xed\xa0\x80").out)["query"] == "\ufffd" * 3


def test_a_query_stays_one_field(verbete):
    assert verbete(*NEAR, "a\tb\nc\033").out == "a\\tb\\nc\\x1b\n"


def test_json(verbete):
    odd = 'q"\\\t\0\x1b\x7f\u0085é😀'
    lines = verbete(*NEAR, "--json", stdin=f"rato\n{odd}\n").out.split("\n")
    assert [json.loads(line) for line in lines[:-1]] == [
        {"query": "rato", "results": [{"word": "gato", "distance": 1, "count": 9},
                                      {"word": "pato", "distance": 1, "count": 5}]},
        {"query": odd, "results": []}]


def test_threads_do_not_change_the_output(verbete):
    queries = "".join(f"{'gpxa'[n % 4]}ato{n % 1009 if n % 3 else ''}\n" for n in range(30_000))
    alone = verbete(*NEAR, "-j", "1", stdin=queries).out.split("\n")
    assert len(alone) == 30_001
    assert verbete(*NEAR, "-j", "4", stdin=queries).out.split("\n") == alone


# ---- Standard streams that fail ----

@pytest.mark.parametrize("line", [
    "verbete --help >/dev/full", "verbete near -d w.txt gato >&-",
    "yes gato | verbete near -d w.txt >/dev/full",
    pytest.param("ulimit -f 1; yes gato | verbete near -d w.txt >out",
                 marks=pytest.mark.unsanitized)])
def test_a_failed_write_is_one_error(verbete, line):
    message = verbete.shell(line, status=2).err
    assert message.startswith("verbete: standard output: ") and message.count("\n") == 1


@pytest.mark.parametrize("redirection", ["<.", "<&-"])
def test_a_failed_read_is_an_error(verbete, redirection):
    assert "standard input" in verbete.shell(f"verbete near -d w.txt {redirection}", status=2).err


@pytest.mark.parametrize("default_signal, status", [(True, -signal.SIGPIPE), (False, 2)])
def test_a_closed_pipe_ends_quietly(verbete, default_signal, status):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([verbete.path, *NEAR, "gato"], stdout=writing, stderr=subprocess.PIPE,
                          restore_signals=default_signal)
    os.close(writing)
    assert (done.returncode, done.stderr) == (status, b"")


# ---- Dictionaries ----

def test_dictionaries_unite(verbete, write):
    write("more.txt", "rato\n")
    assert verbete(*NEAR, "-d", "more.txt", "mato").out == "mato\tgato\tpato\trato\n"


def test_the_environment_names_the_default_dictionary(verbete):
    assert verbete("near", "-k1", "gata", env={"VERBETE_DICT": "w.txt"}).out == "gata\tgato\n"


@pytest.mark.parametrize("hidden, left", [
    ("gato\n", "\tpato"), ("\ufeffpato\r\ngato", ""), ("gato\t9\n", "\tpato"),
    ("", "\tgato\tpato"), ("\ufeff\n# none yet\n", "\tgato\tpato"),
    ("iPhone 14\niPhone 15\n", "\tgato\tpato")])
def test_exclude(verbete, write, hidden, left):
    write("hidden.txt", hidden)
    assert verbete(*NEAR, "--exclude", "hidden.txt", "mato").out == f"mato{left}\n"


def test_exclude_repeats_and_reads_pipes(verbete):
    line = "verbete near -d w.txt -k1 --exclude <(echo gato) --exclude <(echo pato) mato"
    assert verbete.shell(line).out == "mato\n"


def test_a_missing_exclude_file_is_named(verbete):
    assert "gone.txt" in verbete(*NEAR, "--exclude", "gone.txt", "mato", status=2).err


def test_a_source_is_described_by_options(verbete, write):
    write("phones.txt", "iPhone 14\niPhone 15\n")
    assert "--dict-format" in verbete("near", "-d", "phones.txt", "x", status=2).err
    found = verbete("near", "-d", "phones.txt", "--dict-format", "words", "iPhone 1").out
    assert found == "iPhone 1\tiPhone 14\tiPhone 15\n"
    write("ru.txt", "мост\n".encode("koi8-r"))
    assert verbete("near", "-d", "ru.txt", "--dict-encoding", "KOI8-R", "мос").out == "мос\tмост\n"
    write("twice.tsv", "sol\tsun\nsol\tsunshine\n")
    verbete("translate", "-d", "twice.tsv", stdin="sol", status=2)
    assert verbete("translate", "-d", "twice.tsv", "--duplicates=first", stdin="sol").out == "sun"


# ---- info and verify ----

def test_info(verbete, tmp_path):
    verbete("build", "w.txt", "--only", "spelling", "--lang", "pt_BR", "-o", "w.vbt")
    info = json.loads(verbete("info", "--json", "w.vbt").out)
    assert re.fullmatch(r"\d+\.\d+\.\d+", info.pop("unicode_version"))
    assert info == {"file": "w.vbt", "language": "pt_BR", "jobs": ["spelling"], "entries": 3,
                    "counted": 3, "total_count": 16, "translated": 0, "pairs": 0, "letters": 7,
                    "bytes": (tmp_path / "w.vbt").stat().st_size, "format_version": 1}
    plain = dict(re.split(": +", line) for line in verbete("info", "w.vbt").out.splitlines())
    assert plain.items() >= {(key, str(info[key])) for key in info if key != "jobs"}
    assert plain["jobs"] == "spelling"


def test_info_finds_a_language_by_its_tag(verbete, tmp_path):
    verbete("build", "w.txt", "-o", "pt_BR.vbt")
    found = verbete("info", "--json", "pt-br", env={"VERBETE_PATH": str(tmp_path)}).out
    assert json.loads(found)["entries"] == 3


def test_verify_goes_on_after_a_damaged_file(verbete, write, tmp_path):
    verbete("build", "w.txt", "-o", "w.vbt")
    whole = (tmp_path / "w.vbt").read_bytes()
    write("bad.vbt", whole[:-1] + bytes([whole[-1] ^ 1]))
    result = verbete("verify", "bad.vbt", "w.txt", "w.vbt", status=2)
    assert result.out == "w.vbt: ok\n"
    assert re.findall("^verbete: (.*?):", result.err, re.MULTILINE) == ["bad.vbt", "w.txt"]
