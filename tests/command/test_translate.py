"""FreeDict glossaries on real prose, against a matcher that tries every length at every edge."""
import unicodedata

import pytest

UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC")


def joins(character):
    return (unicodedata.category(character)[0] in "LNM"
            and not unicodedata.name(character, "").startswith(UNSPACED))


def translate_naively(glossary, text):
    def is_edge(at):
        return at in (0, len(text)) or not (joins(text[at - 1]) and joins(text[at]))

    longest = max(map(len, glossary))
    out, at = [], 0
    while at < len(text):
        ends = range(min(at + longest, len(text)), at, -1) if is_edge(at) else ()
        end = next((end for end in ends if text[at:end] in glossary and is_edge(end)), None)
        out.append(glossary[text[at:end]] if end else text[at])
        at = end or at + 1
    return "".join(out)


def compile_freedict(verbete, fetch, pair):
    index = fetch(f"dict-freedict-{pair}") / f"usr/share/dictd/freedict-{pair}.index"
    verbete("build", str(index), "--only", "translation", "-o", "g.vbt")
    return dict(line.split("\t") for line in verbete("dump", "g.vbt").out.splitlines())


def prose(fetch, name, length):
    path = fetch("dasher-data") / f"usr/share/dasher/training_{name}.txt"
    return " ".join(path.read_text("utf-8").replace(">", "")[:length].split())


@pytest.mark.parametrize("pair, name, length", [("por-eng", "portuguese_BR", 40_000),
                                                ("jpn-eng", "canna_JP", 10_000)])
def test_real_prose_agrees_with_a_naive_matcher(verbete, fetch, pair, name, length):
    glossary = compile_freedict(verbete, fetch, pair)
    text = prose(fetch, name, length)
    expected = translate_naively(glossary, text)
    assert expected != text
    for cpu in ("", "portable"):
        result = verbete("translate", "-d", "g.vbt", "--exact-case", stdin=text,
                         env={"VERBETE_CPU": cpu})
        assert result.out == expected


def test_portuguese_gives_the_same_words_in_any_case_and_normal_form(verbete, fetch):
    house = compile_freedict(verbete, fetch, "por-eng")["casa"]
    text = prose(fetch, "portuguese_BR", 300_000)

    def translate(text):
        return verbete("translate", "-d", "g.vbt", stdin=text).out

    decomposed = unicodedata.normalize("NFD", text)
    assert unicodedata.normalize("NFC", translate(decomposed)) == translate(text) != text
    assert translate("Casa; CASA; casa") == f"{house.capitalize()}; {house.upper()}; {house}"


def test_japanese_sentences_are_parted_into_words(verbete, fetch):
    glossary = compile_freedict(verbete, fetch, "jpn-eng")
    words = ["東京", "図書館", "猫", "コンピューター"]
    result = verbete("translate", "-d", "g.vbt", "--spaced", stdin="".join(words) + "5")
    assert result.out == " ".join(glossary[word] for word in words) + " 5"
