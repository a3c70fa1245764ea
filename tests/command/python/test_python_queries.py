"""Queries with odd text and arguments, from several threads, and without leaks."""
import gc
import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

ODDITIES = ["\ufeff", "\0", "\ud800", "\udcff", "\ud83d\ude00", "😀", "e\u0301", "日本", "\r\n", "ç"]


@pytest.mark.parametrize("odd", ODDITIES, ids=ascii)
def test_offsets_are_indices_and_other_text_is_kept(words, glossary, odd):
    text = f"{odd} sol {odd} janlea {odd}"
    sol, janlea = text.index("sol"), text.index("janlea")
    assert glossary.extract(text) == [("sol", sol, sol + 3, "sun")]
    assert ("janlea", janlea, janlea + 6, ("janela",)) in words.check(text, 1)
    assert glossary.translate(text) == text.replace("sol", "sun")
    assert words.correct(f"{odd} sol, janlea") == f"{odd} sol, janela"


def test_any_str_gives_an_answer_or_an_input_error(vb, words):
    chance = random.Random(1)
    pieces = [*ODDITIES, "casa", "janela", "a", " ", "2", "1", "-"]
    for _ in range(300):
        text = "".join(chance.choices(pieces, k=chance.randrange(5)))
        for lookup in (words.near, words.suggest, words.complete):
            assert all(match.word for match in lookup(text))
        assert all(found.text == text[found.start:found.end] for found in words.check(text))
        assert words.translate(text) == text
        for lookup in (words.keypad_list, words.keypad_encode, words.keypad_decode):
            try:
                lookup(text)
            except vb.InputError as error:
                assert str(error).encode()


@pytest.mark.parametrize("options", [{}, {"spaced": True}, {"case": "ignore"}], ids=str)
def test_a_batch_translates_as_its_texts_do_alone(vb, options):
    lexicon = vb.build({"a": "x\ny", "bom dia": "hello", "dia": "", "日本": "Japan", ".": "!",
                        "\u0301": "mark", "\ufeffa": "marked"})
    chance = random.Random(2)
    pieces = [*ODDITIES, "a", "A", "bom", "dia", " ", "\n", "\r", ".", "\u0301", "www.", "@"]
    for _ in range(2000):
        texts = ["".join(chance.choices(pieces, k=chance.randrange(4))) for _ in range(3)]
        assert lexicon.translate_many(texts, **options) == \
            [lexicon.translate(text, **options) for text in texts]
    texts = ["bom dia\n" * (number % 9) for number in range(5000)] + ["dia " * 20_000, "a", "bom"]
    assert lexicon.translate_many(texts, **options) == \
        [lexicon.translate(text, **options) for text in texts]


def test_options_do_not_linger_between_calls(vb, glossary):
    assert [glossary.translate("Sol <sol>", **options) for options in
            ({}, {"case": "exact"}, {"markup": "html"}, {})] == \
        ["Sun <sun>", "Sol <sun>", "Sun <sol>", "Sun <sun>"]
    assert glossary.translate_many(["<a ", "sol", "", "bom", "dia"], markup="html") == \
        ["<a ", "sun", "", "bom", "dia"]
    assert vb.build({"猫": "cat"}).translate("猫が", spaced=True) == "cat が"
    assert vb.build({"né": ""}).extract("é, né") == [("né", 3, 5, "")]


def test_limits_names_and_neighbours(vb, words, write):
    assert words.near("casa", limit=2) == words.near("casa")[:2]
    assert words.check("csaa", 0) == [("csaa", 0, 4, ())]
    assert vb.build(["Ana Lima"]).keypad_list("5462", names=True)[0].word == "Ana Lima"
    paired = vb.build(write("text", "gato preto. rato branco. " * 50), format="text")
    assert [paired.suggest("zato", next=word)[0].word for word in ("preto", "branco")] == \
        ["gato", "rato"]


@pytest.mark.parametrize("call, failure", [
    (lambda words: words.near(b"casa"), TypeError),
    (lambda words: words.near("casa", 1.0), TypeError),
    (lambda words: words.near("casa", 2**32), ValueError),
    (lambda words: words.near("casa", limit=0), ValueError),
    (lambda words: words.near("a" * 10**6), ValueError),
    (lambda words: words.complete("ca", edits=2), ValueError),
    (lambda words: words.suggest("casa", -1), ValueError),
    (lambda words: words.near_many("casa"), TypeError),
    (lambda words: words.near_many(["casa"], threads=0), ValueError),
    (lambda words: words.near_many(["casa", "a" * 10**6]), ValueError),
    (lambda words: words.correct_many(["casa", None]), TypeError),
    (lambda words: words.translate("casa", markup="xml"), ValueError),
    (lambda words: words.keypad_decode("abc"), ValueError),
    (lambda words: type(words)(), TypeError)])
def test_bad_arguments(words, call, failure):
    with pytest.raises(failure):
        call(words)
    assert words.correct("janlea") == "janela"


def test_threads_share_a_lexicon(vb, portuguese):
    words, glossary, lines = portuguese
    lexicon = vb.open(words, glossary)

    def work(start):
        some = lines[start:start + 8]
        text = " ".join(some)
        return (lexicon.translate(text), lexicon.correct_many(some), lexicon.check(text, start % 2),
                lexicon.near_many(some[0].split(), 1), lexicon.suggest(text.split()[0]))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(60))) == list(map(work, range(60)))


@pytest.mark.parametrize("method", ["near_many", "suggest_many", "check_many", "correct_many",
                                    "translate_many"])
def test_a_batch_lets_another_thread_run_and_close_the_lexicon(words, method):
    call, texts = getattr(words, method), ["janlea"] * 2000
    expected = call(texts)
    asked = threading.Event()
    closer = threading.Thread(target=lambda: asked.wait() and words.close())
    interval = sys.getswitchinterval()
    # The other thread can now run only if this one gives up the GIL of its own accord.
    sys.setswitchinterval(1000)
    try:
        closer.start()
        asked.set()
        for _ in range(5000):
            assert call(texts) == expected
            if "closed" in repr(words):
                break
        assert "closed" in repr(words)
    finally:
        sys.setswitchinterval(interval)
        closer.join()


def test_calls_leak_no_objects(vb):
    def use():
        lexicon = vb.open(vb.build({"casa": 1000}, {"sol": "sun"}), exclude=["lua"])
        lexicon.near_many(["casa", "sal"]), lexicon.suggest("csa"), lexicon.get("sol")
        lexicon.check("x" * 300 + " csa"), lexicon.extract("sol"), lexicon.translate("sol")
        lexicon.keypad_list("2272", layout="pt"), list(lexicon), lexicon.__getstate__()
        for bad in (lambda: lexicon.near_many(["a", 1]), lambda: vb.build(["a", ""]),
                    lambda: lexicon.keypad_decode("x"), lambda: vb.open("none.vbt")):
            with pytest.raises((TypeError, vb.Error)):
                bad()

    def blocks_after(rounds):
        for _ in range(rounds):
            use()
        gc.collect()
        sys._clear_type_cache()
        return sys.getallocatedblocks()

    warm = blocks_after(200)
    assert blocks_after(400) - warm < 200
