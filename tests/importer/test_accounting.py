"""The count of where a file's words went."""

import pytest

from livingrules.importer.accounting import count_words
from livingrules.readers.blocks import Document


def counted(file_text, **destinations):
    found = count_words(Document((), "page", file_text=file_text), destinations)
    return found.counts, [(one.where, one.text) for one in found.lost]


def test_each_word_is_counted_where_it_went():
    counts, lost = counted("Rules 1\fMove one hex.", rules="Move **one** hex.", left_out="Rules 1")
    assert (counts, lost) == ({"rules": 3, "left_out": 2, "unaccounted": 0}, [])


def test_lost_words_are_named_with_their_page_though_like_words_were_kept():
    counts, lost = counted(
        "Stop in a town.\fStop in a swamp.\fA swamp is wet.",
        rules="Stop in a swamp. A swamp is wet.",
    )
    assert (counts["unaccounted"], lost) == (4, [(1, "stop in a town")])


@pytest.mark.parametrize(
    ("in_file", "written"),
    [
        ("rein- force in time", "reinforce in time"),
        ("M O V E now", "Move now"),
        ("the 10th ﬂeet", "the 10 th fleet"),
        ("1 1/2 hexes", "1½ hexes"),
    ],
)
def test_words_that_were_joined_or_divided_are_not_lost(in_file, written):
    assert counted(in_file, rules=written)[1] == []


def test_a_word_accounts_for_only_one():
    assert counted("no no", rules="no")[0] == {"rules": 1, "unaccounted": 1}


def test_half_a_word_does_not_take_letters_from_another_place():
    counts, lost = counted("pub- lic re- public", rules="republic", left_out="public")
    assert (counts, lost) == ({"rules": 2, "left_out": 2, "unaccounted": 0}, [])
    counts, lost = counted("b- ack to- p", rules="back top", left_out="b")
    assert (counts, lost) == ({"rules": 4, "left_out": 0, "unaccounted": 0}, [])
