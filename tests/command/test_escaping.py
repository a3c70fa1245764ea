"""Text from files, their names and queries stays text in JSON, in fields and in messages."""
import json
import re

import pytest

# A colour, a title, a bell, the one-byte CSI and DEL, then what would break JSON.
CONTROLS = "\x1b[31m\x1b]0;t\x07\x9b2J\x7f"
QUOTES = 'a"b\\c'
NAME = f"n{CONTROLS}\t\n{QUOTES}"


def assert_harmless(text):
    """No control character but tab and LF, and no byte that is not UTF-8."""
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\udc80-\udcff]", text), ascii(text)


@pytest.fixture(autouse=True)
def sources(write):
    write("w.txt", f"sol\n{QUOTES}\n")
    write("g.jsonl", json.dumps({"text": "sol", "translation": f"{CONTROLS}\t\n{QUOTES}"}) + "\n")


@pytest.mark.parametrize("command", ["near", "near --fold", "suggest", "complete -k 1"])
def test_queries_and_results(verbete, command):
    queries = [QUOTES, f"sol{CONTROLS}", "s\tl", "s\nl"]
    plain = verbete(*command.split(), "-d", "w.txt", *queries, "s\udcffl").out
    assert_harmless(plain)
    rows = [line.split("\t") for line in plain.split("\n")[:-1]]
    assert rows[0][:2] == [QUOTES, QUOTES] and [row[0] for row in rows[2:]] == [
        "s\\tl", "s\\nl", "s\\xffl"]
    lines = verbete(*command.split(), "-d", "w.txt", "--json", *queries, "s\udcffl").out
    assert_harmless(lines)
    answers = [json.loads(line) for line in lines.split("\n")[:-1]]
    assert [answer["query"] for answer in answers] == [*queries, "s\ufffdl"]
    assert answers[0]["results"][0]["word"] == QUOTES


def test_a_translation_in_a_dump_and_in_json(verbete):
    verbete("build", "g.jsonl", "-o", "g.vbt")
    plain = verbete("dump", "g.vbt").out
    assert_harmless(plain)
    assert plain.count("\t") == plain.count("\n") == 1
    for lines in (verbete("dump", "--json", "g.vbt").out,
                  verbete("translate", "-d", "g.vbt", "--json", stdin="sol").out):
        assert_harmless(lines)
        assert f"{CONTROLS}\t\n{QUOTES}" in json.loads(lines.split("\n")[-2]).values()


@pytest.mark.parametrize("command", ["check", "check --list", "check --json", "-a", "-l",
                                     "translate --unknown", "translate --unknown --json"])
def test_words_of_a_text(verbete, command):
    text = f"sal{CONTROLS}sal\x00 s\udc9bl\udcff {QUOTES}\n"
    result = verbete(*command.split(), "-d", "g.jsonl", stdin=text, status=None)
    assert result.status < 2 and "sal" in result.out
    assert_harmless(result.out + result.err)
    if "--json" in command:
        assert all(json.loads(line) for line in result.out.split("\n")[:-1])


@pytest.mark.parametrize("command", ["check -d w.txt", "translate -d g.jsonl", "info"])
def test_a_file_name_in_json(verbete, write, command):
    if command == "info":
        verbete("build", "w.txt", "-o", NAME)
    else:
        write(NAME, "sol sal\n")
    out = verbete(*command.split(), "--json", NAME, status=None).out
    assert_harmless(out)
    assert json.loads(out)["file"] == NAME


def test_a_file_name_in_a_report(verbete, write):
    verbete("build", "w.txt", "-o", NAME)
    reports = [verbete("verify", NAME).out, verbete("info", NAME).out.split("language")[0]]
    write(NAME, "sal\n")
    reports.append(verbete("check", "-d", "w.txt", NAME, status=1).out)
    for report in reports:
        assert_harmless(report)
        assert report.count("\n") == 1 and "\t" not in report


@pytest.mark.parametrize("line", [
    "build @ -o x.vbt", "build w.txt -o @/x", "build w.txt --counts @ -o x.vbt",
    "build w.txt --format @ -o x.vbt", "build w.txt --encoding @ -o x.vbt",
    "build w.txt --lang @ -o x.vbt", "build w.txt --profile @ -o x.vbt", "dump @", "info @",
    "verify @", "near -d @ a", "near -d w.txt --exclude @ a", "near -d w.txt -k @ a",
    "check -d w.txt @", "correct -d w.txt -i @", "translate -d g.jsonl @",
    "translate -d g.jsonl --markup @", "translate -d g.jsonl --encoding @", "judge @",
    "keypad list -d w.txt @", "keypad list -d w.txt --layout @ 2", "keypad decode -d w.txt @",
    "keypad encode -d w.txt @", "keypad @", "fit -d w.txt @", "-a -d w.txt -i @", "@"])
def test_an_argument_in_a_message(verbete, line):
    message = verbete(*(word.replace("@", NAME) for word in line.split()), status=2).err
    assert_harmless(message)
    assert message.startswith("verbete: ") and message.count("\n") == 1


@pytest.mark.parametrize("line, content", [
    ("build f -o x.vbt", "sol\n@\n"),
    ("build f --format counts -o x.vbt", "sol\t@\n"),
    ("build f -o x.vbt", "sol\tsun\nsol\t@\n"),
    ("build f --format json -o x.vbt", '{"@":1}\n'),
    ("build f --format ngrams -o x.vbt", "\\data\\\n\\1-grams:\n@ sol\n"),
    ("build w.txt --profile f -o x.vbt", "@\n"),
    ("keypad list -d w.txt --layout f 2", "2 a@\n"),
    ("-a -d w.txt -p f", "sol\t@\n"),
    ("judge inteligencia <f", "1\n@\n"),
    ("judge ortografia <f", "@\n"),
    ("judge jaspion <f", "1\n@ 1\n")])
def test_a_files_contents_in_a_message(verbete, write, line, content):
    write("f", content.replace("@", CONTROLS))
    message = verbete.shell(f"verbete {line}", status=2).err
    assert_harmless(message)
    assert re.search(r"verbete: [^:]+:\d+: ", message)
