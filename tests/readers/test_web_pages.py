"""Web pages and Markdown: pictures, boxes, tables, positioned lines, and what is left out."""

import base64

import pytest

from livingrules.importer.markdown import blocks_markdown
from livingrules.importer.pictures import file_name, pictures_in
from livingrules.readers.blocks import ICON
from livingrules.readers.files import read_document
from office import asides, figures, image, omitted, outline, read_whole, remarked

DATA = "data:image/png;base64," + base64.b64encode(image(200, 100)).decode()


def page(markup, **options):
    return read_whole(f"<html>{markup}", **options)


def test_pictures_and_their_captions():
    document = page(
        f"<p>1.1 Go <img src={DATA} alt=Tug height=10> and <img src={DATA} style='width:2in'>on."
        f"<figure><figcaption>The quay</figcaption><img src={DATA}></figure>"
        f"<p><img src={DATA} width=80 align=left>1.2 Stop.<img src={DATA} width=1 height=1>"
    )
    assert outline(document) == [
        f"p0 1.1 Go {ICON} and on.",
        "f0 ",
        "f0 The quay",
        "f0 ",
        "p0 1.2 Stop.",
    ]
    assert figures(document) == [
        ("inline", 15, "Tug"), ("column", 144, ""), ("column", 150, ""), ("beside", 60, ""),
    ]  # fmt: skip


def test_only_pictures_in_the_page_s_own_folder_are_opened(tmp_path):
    folder = tmp_path / "site"
    (folder / "my art").mkdir(parents=True)
    for path in (folder / "my art" / "a.png", tmp_path / "b.png"):
        path.write_bytes(image())
    (folder / "link.png").symlink_to(tmp_path / "b.png")
    (folder / "notes.png").write_text("No picture.")
    sources = [
        "my%20art/a.png?2",
        "../b.png",
        "link.png",
        tmp_path / "b.png",
        "gone.png",
        "notes.png",
    ]
    sources += ["https://example.invalid/a.png"]
    (folder / "a.html").write_text("<p>Go." + "".join(f'<img src="{one}">' for one in sources))
    document = read_document(folder / "a.html")
    assert [picture.data for picture in pictures_in(document.blocks)] == [image()]
    assert [left.what for left in document.left_out] == [
        *["picture outside the file's folder"] * 3,
        "picture whose file is missing",
        "picture in a format that cannot be printed",
        "picture on the internet",
    ]


def test_a_drawing_is_kept_without_what_could_run_or_fetch():
    document = page(
        "<p>Go.<svg hidden><path id=hex d='M0 0h9'/></svg><svg viewBox='0 0 200 100' onload='go()'>"
        "<script>go()</script><a href='next.html'><text fill='url(b.svg#c)'>Hex A</text></a>"
        "<use href='#hex'/></svg>"
    )
    assert figures(document) == [("column", 150, "Hex A")]
    assert document.blocks[1].picture.data == (
        b'<svg viewBox="0 0 200 100" xmlns="http://www.w3.org/2000/svg"><g><text>Hex A</text></g>'
        b'<use href="#hex" /><defs><path id="hex" d="M0 0h9" /></defs></svg>'
    )


@pytest.mark.parametrize(
    "inner",
    ["<style>@import 'a.css';</style>", "<use href='a.svg#b'/>", "<g id=a><use href='#a'/></g>"],
)
def test_a_drawing_that_is_not_whole_is_reported(inner):
    document = page(f"<p>Go.<svg>{inner}<text>Hex</text></svg>")
    assert omitted(document) == [("drawing that needs another file", "Hex")]


def test_asides():
    document = page(
        "<style>.t{background:#eee}</style><div class=t><p>1.1 Go.<aside>Tides.</aside>"
        "<blockquote>Example: A goes.</blockquote><div class=design-note><p>Why.<p>So.</div>"
        "<p style='border:1px solid'>Boxed.<blockquote>1.2 Indented.</blockquote></div>"
    )
    assert asides(document) == [
        *("1.1 Go.", "sidebar1 Tides.", "example2 Example: A goes.", "note3 Why.", "note3 So."),
        *("box4 Boxed.", "1.2 Indented."),
    ]


def test_a_book_that_is_all_boxes_has_none():
    document = page(f"<div style='border:1px solid'>{'Go on. ' * 40}</div>" * 10)
    assert {block.aside for block in document.blocks} == {None}


def test_a_table_s_caption_head_and_merged_cells():
    [block] = page(
        "<table><caption>Fire</caption><thead><tr><td rowspan=2>Die<td colspan=2>Range"
        "<tr><td>Near<td>Far<tbody><tr><td><td><td><tr><th>1<td colspan=2>Hit</table>"
    ).blocks
    assert (block.table.title, block.table.head_rows, len(block.rows)) == ("Fire", 2, 3)
    assert block.table.spans == ((0, 0, 2, 1), (0, 1, 1, 2), (2, 1, 1, 2))


def test_what_does_not_show_is_reported_whole():
    document = page(
        "<style>.old{text-decoration-line:line-through}</style><nav>Home page</nav>"
        "<p>Move <del>four <b>long</b></del> <font color=red>five</font> <a href=a style='color:blue'>hexes</a>"
        "<span style='display:none'>or six</span> in a turn.<p class=old>Not at night."
        "<p style='visibility:hidden'>Draft.<pre>a <s>b</s></pre><div class=toc>Tugs on call go first.</div>"
    )
    assert outline(document) == [
        "p0 Move five hexes in a turn.",
        "v0 a",
        "p0 Tugs on call go first.",
    ]
    assert omitted(document) == [
        *(("menu", "Home page"), ("hidden text", "or six"), ("struck-out text", "four long")),
        *(
            ("struck-out text", "Not at night."),
            ("hidden text", "Draft."),
            ("struck-out text", "b"),
        ),
    ]
    assert remarked(document) == [("coloured text", "five")]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("1<sup>1</sup>/<sub>2</sub> 2d6<sub>3</sub> 4<sup>th</sup>", "1½ 2d6₃ 4th"),
        ("<math><mfrac><mi>a</mi><msup><mn>3</mn><mn>2</mn></msup></mfrac></math>", "a/3²"),
        ("roll <font face=Symbol>£</font> 2", "roll ≤ 2"),
    ],
)
def test_signs_keep_their_meaning(markup, text):
    assert outline(page(markup)) == [f"p0 {text}"]


def test_the_charset_of_an_xml_declaration_counts():
    data = '<?xml version="1.0" encoding="windows-1251"?><html>Ход'.encode("cp1251")
    assert outline(read_whole(data)) == ["p0 Ход"]


PAGES = [
    ["<b>1.1</b>|A ferry that enters the rapids must", "stop there, and may not move again in", "that turn."],
    ["<b>1.2</b>|A tug may tow one barge, as long as", "it has the coal that it needs for the"],
    ["whole way.", "", "Barges do not move alone."],
]  # fmt: skip


def positioned(style):
    def lines(number, rows):
        for index, row in enumerate(["River Rules", "", *rows, "", f"Page {number}"]):
            for left, piece in enumerate(filter(None, row.split("|"))):
                yield f"<div class=t style='left:{30 * left}px;{style(20 * index)}'>{piece}</div>"

    pages = (f"<div class=p>{''.join(lines(n, rows))}</div>" for n, rows in enumerate(PAGES, 4))
    return "<style>.t{position:absolute} .p{position:relative}</style>" + "".join(pages)


@pytest.mark.parametrize(
    "style", [lambda y: f"top:{y + 9}px", lambda y: f"bottom:{900 - y}px"], ids=["top", "bottom"]
)
def test_positioned_lines_are_joined_and_lose_their_running_heads(style):
    document = page(positioned(style))
    assert outline(document) == [
        "p0 **1.1** A ferry that enters the rapids must|stop there, and may not move again in|that turn.",
        "p0 **1.2** A tug may tow one barge, as long as|it has the coal that it needs for the|whole way.",
        "p0 Barges do not move alone.",
    ]
    assert omitted(document)[:2] == [("running head", "River Rules"), ("running head", "Page 4")]
    assert (document.unit, document.page_names) == ("page", {1: "4", 2: "5", 3: "6"})


def test_positioned_columns_are_read_one_after_the_other():
    lines = [f"and so the ferry goes on to hex {number}" for number in range(12)]
    markup = "".join(
        f"<p style='position:absolute;top:{20 * row}px;left:{300 * side}px'>{lines[6 * side + row]}"
        for row in range(6)
        for side in (0, 1)
    )
    assert outline(page(markup)) == ["p0 " + "|".join(lines)]


def test_short_lines_beside_a_picture_are_joined_where_they_plainly_go_on():
    lines = "Ferries call at the<br>Quay, at Saint-<br>Anne."
    document = page(
        f"<meta name=generator content=pdftohtml><p style='position:absolute;top:0'>{lines}"
    )
    assert outline(document) == ["p0 " + lines.replace("<br>", "|")]


def test_pdftohtml_s_plain_pages_lose_their_running_heads():
    pages = "<hr>".join("<br>".join(["River Rules", *rows]).replace("|", " ") for rows in PAGES)
    document = page(f'<meta name=generator content="pdftohtml 0.36">{pages}')
    assert document.blocks[1].text.endswith("that it needs for the whole way.")
    assert omitted(document) == [("running head", "River Rules")] * 3


def test_our_own_markdown_is_read_back(tmp_path):
    (tmp_path / "pictures").mkdir()
    [picture] = pictures_in(page(f"Go<img src={DATA}>").blocks)
    (tmp_path / file_name(picture)).write_bytes(picture.data)
    name = file_name(picture)
    text = (
        f"![]({name}){{width=200pt place=beside}}\n\nPay ![coin]({name}){{width=9pt place=inline}} now.\n\n"
        f"![Hex A]({name}){{width=20pt}}\nThe *quay*\n\n> [!EXAMPLE]\n> 1.1 goes.\n>\n> So does B."
    )
    document = read_whole(text, "book.md", folder=tmp_path)
    assert blocks_markdown((block, block.lines[0].runs) for block in document.blocks) == text


def test_markdown_s_footnotes_and_bracketed_lines_are_kept():
    text = (
        f"Stack [three](a.html).[^1]\n\nFire [once][b]. ![Map]({DATA})\n\n[^1]: Except.\n[^2]: Uncited.\n\n"
        "[Note]: Twice.\n\n[b]: https://example.invalid/b\n"
    )
    document = read_whole(text, "book.md")
    assert asides(document) == [
        *(
            "Stack three.[1]",
            "note1 [1] Except.",
            "Fire once.",
            "",
            "[Note]: Twice.",
            "[2] Uncited.",
        )
    ]
    assert figures(document) == [("column", 150, "Map")]


def test_plain_text_gives_the_words_of_the_chosen_pages():
    assert read_whole("One.\fTwo.\fThree.", pages=range(2, 3)).file_text == "\fTwo.\f"
