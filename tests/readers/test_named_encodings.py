"""A text file's encoding: named by the user, or assumed and reported."""

import pytest

from livingrules.model.diagnostics import LivingRulesError, Place
from livingrules.readers.files import read_bytes
from livingrules.store.files import Decoding, decode


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
@pytest.mark.parametrize(
    ("text", "saved", "named", "notes"),
    [("Ход", "cp1251", "windows-1251", 0), ("Café", "cp1252", None, 1), ("£5", "utf-8", None, 0)],
)
def test_only_an_assumed_windows_1252_is_reported(name, text, saved, named, notes):
    seen = []
    data = (f"<p>{text}</p>" if name == "a.html" else text).encode(saved)
    document = read_bytes(data, name, decoding=Decoding(named, lambda: seen.append(name)))
    assert text in repr(document.blocks)
    assert len(seen) == notes


@pytest.mark.parametrize(
    ("named", "message"),
    [("polish", "no encoding"), ("hex", "no encoding"), ("utf-8", "not in the encoding")],
)
def test_an_unknown_or_wrong_encoding_is_an_error(named, message):
    with pytest.raises(LivingRulesError, match=message):
        read_bytes("Ход".encode("cp1251"), "a.txt", decoding=Decoding(named))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "é", "a: £5\n ", "x: 1½\n", "×××× ½½ ††", "a: \x1b[0m b"])
def test_a_short_text_of_signs_reads_rightly(text, encoding):
    assert decode(text.encode(encoding), Place("a.txt")) == text


def test_an_encoding_that_we_do_not_take_is_refused():
    with pytest.raises(LivingRulesError, match="unknown encoding"):
        decode("移動は、二回。".encode("shift-jis"), Place("a.txt"))
