"""keypad list, decode and encode, their layouts, and complete."""
import json

import pytest

LAYOUT = "# mine\n2 aeç\n3 sol\n"


def listed(verbete, *arguments):
    return verbete("keypad", "list", "-d", "w.txt", *arguments).out.rstrip("\n").split("\t")[1:]


@pytest.fixture
def with_pairs(verbete, write):
    write("words.txt", "casa\t900\ncara\t50\ncapa\t5\nlivro\t1\nde\t1\nBrasil\t1\n")
    write("text.txt", "De capa. " * 3 + "de livro. " * 5 + "Brasil cara.\n" * 2)
    verbete("build", "words.txt", "--corpus", "text.txt", "-o", "p.vbt")
    return lambda *arguments: verbete("keypad", *arguments, "-d", "p.vbt").out


@pytest.mark.parametrize("previous, first", [
    ("de", "capa"), ("DE", "capa"), ("brasil", "cara"), ("livro", "casa"), ("nada", "casa")])
def test_the_previous_word_decides(with_pairs, previous, first):
    assert with_pairs("list", "-n", "1", "--after", previous, "2272") == f"2272\t{first}\n"
    assert with_pairs("list", "-n", "1", "--complete", "--after", previous, "22") == (
        f"22\t{first}\n")


def test_no_digits_predict_the_next_word(with_pairs):
    assert with_pairs("list", "--complete", "--after", "de", "") == "\tlivro\tcapa\n"
    assert with_pairs("list", "--after", "de", "") == "\n"


def test_encode_counts_candidates_after_the_previous_word(with_pairs):
    assert with_pairs("encode", "de casa capa") == "3312272112272111\n"
    assert with_pairs("decode", "3312272112272111") == "de casa capa.\n"


def test_guesses_follow_exact_words_and_default_to_ten(verbete, write):
    write("w.txt", "lua\t1\nrua\t99\n" + "".join(f"lua{c}\t5\n" for c in "abcdefghijkl"))
    assert len(listed(verbete, "--complete", "582")) == 10
    everything = listed(verbete, "--complete", "-k", "1", "-n", "99", "582")
    assert (everything[0], everything[-1], len(everything)) == ("lua", "rua", 14)


def test_json_has_distances_and_counts(verbete, write):
    write("w.txt", "lua\t1\nrua\t99\n")
    assert json.loads(verbete("keypad", "list", "-d", "w.txt", "-k1", "--json", "582").out) == {
        "query": "582", "results": [{"word": "lua", "distance": 0, "count": 1},
                                    {"word": "rua", "distance": 1, "count": 99}]}


@pytest.mark.parametrize("entry, digits", [
    ("pão de ló", "726033056"), ("mp3", "673"), ("guarda-sol", "482732765"), ("etc.", "3821"),
    ("Straße", "787273"), ("cœur", "2687"), ("søn", "766"), ("d’água", "312482"), ("ẹ́kọ́", "356")])
def test_every_kind_of_character_has_a_key(verbete, write, entry, digits):
    write("w.txt", entry + "\n")
    assert listed(verbete, digits) == [entry]


def test_names_run_on_across_words(verbete, write):
    write("w.txt", "Zé Maria\nMariana\nAna-Maria Luz\nRosamaria\n")
    assert listed(verbete, "--names", "62742") == ["Ana-Maria Luz", "Mariana", "Zé Maria"]
    assert listed(verbete, "--names", "9362") == ["Zé Maria"]
    assert listed(verbete, "--names", "93062") == ["Zé Maria"]


@pytest.mark.parametrize("message, words", [
    ("1", "'1' at column 1"), ("7650", "'0' at column 4"), ("7651-1", "'-' at column 5"),
    ("76 5", "' ' at column 3")])
def test_a_malformed_message_is_located(verbete, write, message, words):
    write("w.txt", "sol\n")
    result = verbete("keypad", "decode", "-d", "w.txt", stdin=f"7651\n{message}\n", status=2)
    assert result.out == "sol.\n"
    assert ":2: " + words in result.err


@pytest.mark.parametrize("text, message", [
    ("ab", "2-221"), ("pmj", "765-1"), ("ok", "666551"), ("  Sol   OK. ", "7651666551"),
    ("d’água", "324821")])
def test_encode_pauses_only_where_needed(verbete, write, text, message):
    write("w.txt", "sol\nd'água\n")
    assert verbete("keypad", "encode", "-d", "w.txt", text).out == message + "\n"


@pytest.mark.parametrize("text, character", [("maçã", "ç"), ("sol, lua", ","), ("b2", "2")])
def test_encode_names_what_it_cannot_type(verbete, write, text, character):
    write("w.txt", "sol\n")
    assert f"type '{character}'" in verbete("keypad", "encode", "-d", "w.txt", text, status=2).err


@pytest.mark.parametrize("layout, text", [
    ("e161", "the quick brown fox jumps over lazy dogs"), ("pt", "çáâãàéêíóôõúü"),
    ("es", "áéíñóúü"), ("fr", "àâçæéèêëîïôœùûüÿ"), ("de", "äöüß"), ("pl", "zażółć gęślą jaźń"),
    ("ru", "абвгдежзийклмнопрстуфхцчшщъыьэюя"), ("el", "αβγδεζηθικλμνξοπρσςτυφχψω άέήίόύώϊϋ")])
def test_each_layout_spells_its_language(verbete, write, layout, text):
    write("w.txt", "sol\n")
    options = ("-d", "w.txt", "--layout", layout)
    message = verbete("keypad", "encode", *options, text).out
    assert verbete("keypad", "decode", *options, stdin=message).out == text + ".\n"


def test_marks_that_make_another_letter_keep_their_key(verbete, write):
    write("w.txt", "Ёж\nмой\n")
    assert listed(verbete, "--layout", "ru", "33") == ["Ёж"]
    assert listed(verbete, "--layout", "ru", "554") == ["мой"]


@pytest.mark.parametrize("saved", [
    LAYOUT, "\ufeff" + LAYOUT.replace("\n", "\r\n"), LAYOUT.replace("\n", "\r"), LAYOUT.upper(),
    LAYOUT.encode("utf-16"), ("\ufeff" + LAYOUT).encode("utf-16-be"),
    LAYOUT.replace("ç", "c\u0327"), "\n 3:\ts o l  # a note\n2=aeç"])
def test_a_layout_file_reads_however_it_was_saved(verbete, write, saved):
    write("w.txt", "sol\nlua\n")
    write("mine.txt", saved)
    result = verbete("keypad", "decode", "-d", "w.txt", "--layout", "mine.txt", "33312221")
    assert result.out == "sol ç.\n"


@pytest.mark.parametrize("line, words", [
    ("3 dea", "'a' is already on key 2 (line 1)"), ("2 def", "key 2 is already on line 1"),
    ("3", "no letters"), ("1 def", "key from 2 to 9"), ("def", "key from 2 to 9"),
    ("34 def", "key from 2 to 9"), ("3 d\x1b", r"'\x1b'"), ("3 d\udce9", "UTF-8"),
    ("3 " + "".join(map(chr, range(0x430, 0x450))), "room for 24")])
def test_a_layout_error_names_its_line(verbete, write, line, words):
    write("w.txt", "sol\n")
    write("mine.txt", f"2 abc\n\n{line}\n")
    result = verbete("keypad", "list", "-d", "w.txt", "--layout", "mine.txt", "2", status=2)
    assert result.err.startswith("verbete: mine.txt:3: ")
    assert words in result.err


def test_an_unknown_or_empty_layout_is_explained(verbete, write):
    write("w.txt", "sol\n")
    write("empty.txt", "# nothing\n")
    command = ("keypad", "list", "-d", "w.txt", "2", "--layout")
    assert "e161" in verbete(*command, "xx", status=2).err
    assert "empty.txt: the layout has no keys" in verbete(*command, "empty.txt", status=2).err


def test_complete_unites_dictionaries_by_share(verbete, write):
    write("big.txt", "casa\t9000\ncarro\t1000\nde\t90000\n")
    write("shop.txt", "Câmera digital\t3\ntênis\t3\n")
    write("no.txt", "carro\n")
    result = verbete("complete", "-d", "big.txt", "-d", "shop.txt", "--exclude", "no.txt",
                     stdin="CA\n\ncamera d\n")
    assert result.out == "CA\tCâmera digital\tcasa\n\ncamera d\tCâmera digital\n"


@pytest.mark.parametrize("job", ["keypad", "spelling"])
def test_complete_needs_only_one_index(verbete, write, job):
    write("w.txt", "sol\n")
    verbete("build", "w.txt", "--only", job, "-o", "w.vbt")
    assert verbete("complete", "-d", "w.vbt", "s").out == "s\tsol\n"
