"""Running heads, footers, page numbers and thumb tabs go, and nothing else does."""

import pytest

from laid_out import FILLER, Sheet, read

UP = "0 1 -1 0"
NAMES = ["Locks", "Tolls", "Horses", "Ports", "Races", "Cargo"]


def book(pages, decorate, width=612):
    sheets = [Sheet(width) for _ in range(pages)]
    for number, page in enumerate(sheets, 1):
        for x in range(60, width, 612):
            page.rule(x, 130, f"{number}.{x // 612 + 1} {NAMES[number - 1]}", FILLER, 100)
        decorate(page, number)
    return read(*sheets)


def extras(document):
    """What the blocks hold besides the rules."""
    return [b.text for b in document.blocks if b.text != FILLER and b.text[1:2] != "."]


def large_number(page, n):
    page.line(60, 760, "© Towpath Games", "B", 9)
    page.line(300, 760, str(n), "B", 16)


def large_head(page, n):
    page.line(200, 50, "Canal Kings", "B", 16)
    page.line(60 if n % 2 else 540, 50, str(n), "B", 16)


def alternating(page, n):
    page.line(60, 50, f"Canal Kings {n}" if n % 2 else f"{n} Rules of Play", "I")


def by_chapter(page, n):
    page.line(60, 50, f"About {NAMES[(n - 1) // 2]}", "I", 8)


def sideways_tab(page, n):
    page.line(598 if n % 2 else 20, 400, "Basic Game", "B", turn=UP)


def upright_tab(page, n):
    page.line(590, 300, "IV", "B", 14)


def number_at_the_side(page, n):
    page.line(590 if n % 2 else 16, 400, str(n + 10))


def watermark(page, n):
    page.line(200, 500, "DRAFT", "B", 60, turn="0.7 0.7 -0.7 0.7")


@pytest.mark.parametrize("pages", [3, 6])
@pytest.mark.parametrize(
    "decorate",
    [
        *(large_number, large_head, alternating, by_chapter),
        *(sideways_tab, upright_tab, number_at_the_side, watermark),
    ],
)
def test_furniture_is_left_out_and_reported(pages, decorate):
    document = book(pages, decorate)
    assert extras(document) == []
    assert [one.where for one in document.left_out if one.text] == list(range(1, pages + 1))


def test_a_spread_has_two_page_numbers():
    def numbers(page, n):
        page.line(300, 760, str(2 * n))
        page.line(912, 760, str(2 * n + 1))

    document = book(3, numbers, 1224)
    assert extras(document) == []
    assert document.page_names == {1: "2–3", 2: "4–5", 3: "6–7"}


def test_a_large_head_that_names_its_chapter_is_kept_once():
    document = book(6, lambda page, n: page.line(60, 50, f"On {NAMES[n // 4]}", "B", 18))
    assert extras(document) == ["On Locks", "On Tolls"]


@pytest.mark.parametrize(
    ("text", "y", "size"),
    [("Scenario {n}", 60, 18), ("* See the notes on {name} for more.", 750, 8)],
)
def test_what_only_looks_like_furniture_is_kept(text, y, size):
    lines = [text.format(n=n, name=NAMES[n - 1]) for n in (1, 2, 3, 4)]
    assert extras(book(4, lambda page, n: page.line(60, y, lines[n - 1], size=size))) == lines


def test_other_sideways_words_are_kept():
    def credit(page, n):
        page.line(560, 600, f"Drawn at the {NAMES[n - 1]}", turn=UP)

    assert extras(book(2, credit)) == ["Drawn at the Locks", "Drawn at the Tolls"]


def test_a_tab_that_repeats_the_number_beside_it_goes_with_its_shape():
    def tab(page, n):
        page.picture(525, 125, 40, 30)
        page.line(533, 145, f"{n}.1", "B")

    assert extras(book(2, tab)) == []


@pytest.mark.parametrize("size", [11, 16])
def test_chapters_of_a_page_each_keep_their_headings(size):
    def heading(page, n):
        page.line(60, 70, str(n), "B", size)
        page.line(100, 70, NAMES[n - 1], "B", size)

    assert extras(book(4, heading)) == ["1 Locks", "2 Tolls", "3 Horses", "4 Ports"]


def test_a_sideways_head_within_the_text_is_kept_on_every_page():
    document = book(4, lambda page, n: page.line(46, 190, "Die roll", turn=UP))
    assert extras(document) == ["Die roll"] * 4
