"""Files other than PDFs, read into blocks."""

import gzip
import random

import pytest

from livingrules.model.diagnostics import LivingRulesError
from livingrules.readers.files import read_document
from office import (
    field,
    item,
    level,
    omitted,
    outline,
    para,
    read,
    run,
    styled,
    word,
    zipped,
)

REFUSED = {
    "is empty": b"",
    "holds no text": b" \r\n\n",
    "old Word": b"\xd0\xcf\x11\xe0" + bytes(600),
    "protected by a password": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "an RTF file": rb"{\rtf1 Go.}",
    "OpenDocument": zipped({"content.xml": ""}),
    "EPUB": zipped({"META-INF/container.xml": ""}),
    "a ZIP archive": zipped({"rules.txt": "Go."}),
    "is an archive, which": gzip.compress(b"Go."),
    "a picture.*\n.*OCRmyPDF": b"\x89PNG\r\n\x1a\n",
    "no text\n.*OCRmyPDF": b"<html><img src=page1.png>",
    "unknown type": random.Random(1).randbytes(3000),
    "cut off": word(para("Go."))[:-30],
    "or damaged": zipped({"word/document.xml": '<!DOCTYPE d [<!ENTITY a "b">]><d><body/></d>'}),
    "more than 10,000 files": zipped({str(n): "" for n in range(10_001)}),
    "unpacks to more than 64 MB": zipped({"word/document.xml": b" " * (2**26 + 1)}),
    "larger than 16 MB": b"Go. " * (2**22 + 1),
    "more than 200,000 lines": b"Go.\n" * 200_001,
    "more than 500,000 tags": b"<html>" + b"<p>" * 500_000,
    "more than 1,000 attributes": b"<html><p" + b" a=1" * 1001 + b">Go.",
    "more than 100,000 paragraphs": word("<p/>" * 100_001),
    "more than 16,000,000 characters": word(para("Go. " * 4_000_001)),
    "more than 2,000,000 characters": b"# a\n\n# b\n\n" + b"Go. " * 500_000,
    "nested more than 200": b"<html>" + b"<div>" * 100_000,
    "is nested more than 200": word("<sdt>" * 500 + "</sdt>" * 500),
    "nested more than 64": b"# a\n\n# b\n\n" + b">" * 5000 + b" c",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(LivingRulesError, match=cause):
        read(REFUSED[cause], "book")


def test_what_is_no_file_or_has_no_pages(tmp_path):
    with pytest.raises(LivingRulesError, match="is a folder"):
        read_document(tmp_path)
    with pytest.raises(LivingRulesError, match="there is no file"):
        read_document(tmp_path / "book.txt")
    with pytest.raises(LivingRulesError, match="has no pages"):
        read("Go.", pages=range(1, 3))


def test_content_tells_the_type_before_the_name(tmp_path):
    contents = {"a.doc": "<!-- x --><html><p>Go.".encode("utf-16"), "b.txt": word(para("Go."))}
    for name, content in (contents | {"c.pdf": b"Go."}).items():
        (tmp_path / name).write_bytes(content)
        assert outline(read_document(tmp_path / name)) == ["p0 Go."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman"])
def test_text_in_any_usual_encoding(encoding):
    data = "“Café” – go.\rStop.".encode(encoding)
    assert outline(read(data)) == ["p0 “Café” – go.", "p0 Stop."]


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [("windows-1251", "cp1251", "Ход"), ("latin1", "utf-8", "“é”"), ("utf-8", "cp1252", "“é”")],
)
def test_a_page_s_charset_counts_unless_it_is_plainly_wrong(label, encoding, text):
    assert outline(read(f"<meta charset={label}>{text}".encode(encoding))) == [f"p0 {text}"]


WRAPPED = """\
Movement
========
1.1 A ferry that enters a rapids hex must stop
there and then, as is explained at length in
2.3 below. It may not move again in that turn.
1.2 Tugs may tow one barge each, but they may
not enter rapids.
TOWING
  - Barges carry four steps, or two steps and
    any number of leaders.
      • Leaders are free.
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1.1 Go.\nExample: Went.\n\n1.2\tStop.", ["p0 1.1 Go.", "p0 Example: Went.", "p0 1.2 Stop."]),
        ("- 2 for Allies\n-1 if dark\n> 6 *a* _b_", ["p0 - 2 for Allies", "p0 -1 if dark", "p0 > 6 *a* _b_"]),
        ("\x1b[32mGo.\x1b[0m", ["p0 Go."]),
        ("Die\tResult\n1\tHit\n2\t", [[["Die", "Result"], ["1", "Hit"], ["2", ""]]]),
        ("Unit   Hex  Cost\n----   ---  ----\nA Tug       2", [[["Unit", "Hex", "Cost"], ["A Tug", "", "2"]]]),
        ("| a | b |\n+---+---+\n| 1 | 2 |", [[["a", "b"], ["1", "2"]]]),
        ("1.1\tGo.\n1.2\tStop.\n1.3\tWait.", ["p0 1.1 Go.", "p0 1.2 Stop.", "p0 1.3 Wait."]),
        (
            WRAPPED,
            [
                "h1 Movement",
                "p0 1.1 A ferry that enters a rapids hex must stop|there and then, as is explained at length in"
                "|2.3 below. It may not move again in that turn.",
                "p0 1.2 Tugs may tow one barge each, but they may|not enter rapids.",
                "h2 TOWING",
                "b0 Barges carry four steps, or two steps and|any number of leaders.",
                "b1 Leaders are free.",
            ],
        ),
    ],
)  # fmt: skip
def test_plain_text(text, expected):
    assert outline(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "italics"),
    [
        ("Play _River: The Game_(R), or (_Tug_).", ["River: The Game", "Tug"]),
        ("By Quay_(R) _River_'s makers", ["River"]),
        ("A ferry that enters the rapids, as in _The Long\nriver of ice_, stops.", ["The Long", "river of ice"]),
        ("Die\tResult\n1\t_Hit_", ["Hit"]),
        ("Name: ____ Turn: __ of __, _ or _, __a__", []),
        ("move_rate and max_move_rate, _a_b, a_ b_, x.org/_a_/b", []),
        ("Tick (_) or (_), _-_", []),
        ("_One.\n\nTwo._", []),
    ],
)  # fmt: skip
def test_underscores_around_words_are_italics_and_others_stay(text, italics):
    lines = [line for block in read(text).blocks for line in block.lines]
    assert [run.text for line in lines for run in line.runs if run.italic] == italics
    assert " ".join(styled(line.runs) for line in lines).replace("_ _", " ").split() == (
        text.replace("_ _", " ").split()
    )


def test_form_feeds_make_pages_without_their_heads_and_numbers():
    bodies = ["1.1 A ferry that enters rapids must", "stop there.", "1.2 Tugs tow."]
    text = "".join(f"River Rules\n\n{body}\n\n- {n} -\n\f" for n, body in enumerate(bodies, 7))
    document = read(text)
    assert outline(document) == [f"p0 {bodies[0]}|{bodies[1]}", f"p0 {bodies[2]}"]
    assert document.page_names == {1: "7", 2: "8", 3: "9"}
    assert omitted(document)[:2] == [("running head", "River Rules"), ("page number", "- 7 -")]
    assert outline(read(text, pages=range(3, 9))) == [f"p0 {bodies[2]}"]


def test_columns_side_by_side_are_read_one_after_the_other():
    lines = [f"and so the ferry goes on to hex {number}" for number in range(14)]
    page = "".join(f"{left:40}{right}\n" for left, right in zip(lines[:7], lines[7:], strict=True))
    assert outline(read(page + "\f")) == ["p0 " + "|".join(lines)]


def test_markdown():
    text = (
        "---\ntitle: River\n---\n# Go {#go}\n\n1.1 **A** <unit name>\n*b*.\n1.2 C ![map](m.png)\n\n"
        "3) three\n   - inner\n7) seven\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n> Said.\n\n```\nx  y\n```\n"
    )
    document = read(text, "book.md")
    assert outline(document) == [
        *("h1 Go", "p0 1.1 **A** <unit name>|_b_.", "p0 1.2 C"),
        *("p0 3) three", "b1 inner", "p0 7) seven"),
        *([["a", "b"], ["1", "2"]], "p0 Said.", "v0 x  y"),
    ]
    assert [block.where for block in document.blocks] == [4, 6, 8, 10, 11, 12, 14, 18, 20]
    assert (document.title, omitted(document)) == (
        "River",
        [("picture whose file is missing", "map m.png"), ("file's settings", "title: River")],
    )


def test_markdown_loses_control_characters_and_its_pictures_do_not_count_as_text():
    text = f"Go\0 on. ![map][1]\n\n[1]: <data:image/png;base64,{'A' * 2_000_000}>"
    document = read(text, "book.md")
    assert (outline(document), omitted(document)) == (
        ["p0 Go on."],
        [("picture in a format that cannot be printed", "map")],
    )


def test_cells_that_span_without_end_stay_a_table():
    rows = "<tr><td colspan=999 rowspan=999>a<td>b<tr><td>c<td>d"
    assert outline(read(f"<table>{rows}")) == [[["a", "b", ""], ["", "c", "d"]]]


GOOGLE_DOCS = """<style>.c1{font-weight:700} ol{list-style-type:none}
.lst-kix_a-0>li{counter-increment:a0} .lst-kix_a-1>li{counter-increment:a1}
ol.lst-kix_a-0.start{counter-reset:a0 3} ol.lst-kix_a-1.start{counter-reset:a1 0}
.lst-kix_a-0>li:before{content:"" counter(a0,decimal) ". "}
.lst-kix_a-1>li:before{content:"" counter(a0,decimal) "." counter(a1,decimal) ". "}</style>
<ol class="lst-kix_a-0 start"><li><span class=c1>A</span></ol><ol class="lst-kix_a-1 start"><li>B</ol>
<p>C<ol class=lst-kix_a-1><li>D</ol>"""
WORD = """<p class=MsoToc1>Go 1<p style='mso-list:l0 level2 lfo1'><![if !supportLists]><span
style='mso-list:Ignore'>o<span>&nbsp; </span></span><![endif]>A<o:p></o:p><p><o:p>&nbsp;</o:p>"""


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<h2>A<br>B</h2><p>a <b>b <i>c<p>d", ["h2 A|B", "p0 a **b ****_c_**", "p0 **_d_**"]),
        ("<b style='font-weight:normal'>a<span style='font-style:italic'>b", ["p0 a_b_"]),
        ("A<!-- x -->.<br>B goes<br>on 5<sup>2</sup>", ["p0 A.", "p0 B goes|on 5²"]),
        ("<nav>A</nav><script>B</script><p hidden>C<p>D <s>E</s>", ["p0 D"]),
        ("<ol type=a start=2><li>A<li value=27><p>B<p>C</ol>", ["p0 b. A", "p0 aa. B", "p1 C"]),
        ("<ol><li>A</li><ol type=I><li>B</ol><li>C</ol>", ["p0 1. A", "p1 I. B", "p0 2. C"]),
        ("<dl><dt>Term<dd>Its meaning</dl><pre>a\n  b</pre>", ["p0 **Term**", "p0 Its meaning", "v0 a|  b"]),
        ("<pre>RULES\n\n1.1 Go.</pre>", ["h1 RULES", "p0 1.1 Go."]),
        ("<table><tr><td rowspan=2>a<td colspan=2>b<tr><td>c<td>d</table>", [[["a", "b", ""], ["", "c", "d"]]]),
        ("<table><tr><td><h1>A</h1><td>B<tr><td>C<td>D</table>", ["h1 A", "p0 B", "p0 C", "p0 D"]),
        ("<table><tr><td>1.1<td>Go on.<tr><td>1.2<td>Do not.</table>", ["p0 1.1 Go on.", "p0 1.2 Do not."]),
        (GOOGLE_DOCS, ["p0 4. **A**", "p1 4.1. B", "p0 C", "p1 4.2. D"]),
        (WORD, ["b1 A"]),
    ],
)  # fmt: skip
def test_html(markup, expected):
    assert outline(read(f"<html>{markup}")) == expected


def test_word_s_automatic_numbers():
    levels = (
        level(0, "%1.", "upperRoman", '<pStyle val="Chapter"/>')
        + level(1, "%1.%2", more="<isLgl/>")
        + level(2, "(%3)", "lowerLetter", '<lvlRestart val="1"/>')
        + level(3, "o", "bullet")
    )
    numbering = (
        f'<abstractNum abstractNumId="0">{levels}</abstractNum>'
        '<num numId="1"><abstractNumId val="0"/></num><num numId="2"><abstractNumId val="0"/>'
        '<lvlOverride ilvl="1"><startOverride val="7"/></lvlOverride></num>'
    )
    styles = (
        '<style styleId="Top"><name val="heading 1"/></style><style styleId="Chapter">'
        '<basedOn val="Top"/><pPr><numPr><numId val="1"/></numPr></pPr></style>'
    )
    chapter = para("x", '<pStyle val="Chapter"/>')
    items = [(1, 1), (1, 2), (1, 1), (1, 2), (1, 3), (2, 1), (2, 1), (0, 0)]
    body = chapter + "".join(item(*one) for one in items) + chapter + item(1, 1) + item(1, 2)
    assert outline(read(word(body, numbering=numbering, styles=styles))) == [
        *("h1 I. x", "p1 1.1 x", "p2 (a) x", "p1 1.2 x", "p2 (b) x", "b3 x", "p1 1.7 x"),
        *("p1 1.8 x", "p0 x", "h1 II. x", "p1 2.1 x", "p2 (a) x"),
    ]


def test_word_s_styles():
    styles = (
        '<style styleId="Note"><basedOn val="Note"/><rPr><i/><sz val="30"/></rPr></style>'
        '<style styleId="Stress"><rPr><i/></rPr></style>'
    )
    runs = run("a") + run("b", '<rStyle val="Stress"/>') + run("c", '<b/><i val="0"/>')
    document = read(word(para(runs, '<pStyle val="Note"/>') + para("The body."), styles=styles))
    assert outline(document) == ["p0 _a_b**c**", "p0 The body."]
    assert [block.lines[0].size for block in document.blocks] == [1.5, 1]


BOX = f"<txbxContent>{para('Box')}</txbxContent>"
CELLS = (
    f'<tr><tc><tcPr><gridSpan val="2"/></tcPr>{para("a")}</tc><tc>{para("b")}</tc></tr><tr>'
    + "".join(f"<tc>{para(text)}</tc>" for text in "cde")
    + f"</tr><tr><trPr><del/></trPr><tc>{para('f')}</tc></tr>"
)


@pytest.mark.parametrize(
    ("body", "expected", "left_out"),
    [
        (para(run("See ") + field("REF a", run("2.1"))), ["p0 See 2.1"], []),
        (para(field("TOC", run("Go 1") + "</p><p>" + run("Stop 2"))) + para("A"), ["p0 A"], ["contents"]),
        (f"<sdt><sdtContent><p><hyperlink>{run('A')}</hyperlink></p></sdtContent></sdt>", ["p0 A"], []),
        (para(f"<ins>{run('A')}</ins><del>{run('B')}</del>", "<rPr><del/></rPr>") + para("C"), ["p0 AC"], ["deleted text"]),
        (para(run("A") + run("B", "<vanish/>") + run("C", "<strike/>")), ["p0 A"], ["hidden text", "struck-out text"]),
        (
            para(f"<r><AlternateContent><Choice>{BOX}</Choice><Fallback>{BOX}</Fallback></AlternateContent></r>{run('A')}"),
            ["p0 A", "p0 Box"],
            [],
        ),
        (para(run("A") + '<r><footnoteReference id="5"/></r>'), ["p0 A[1]", "p0 [1] Note"], []),
        (para('<r><sym font="Symbol" char="F0B3"/><t>2</t><noBreakHyphen/><t>1</t></r>'), ["p0 ≥2-1"], []),
        (f"<tbl>{CELLS}</tbl>", [[["a", "", "b"], ["c", "d", "e"]]], ["deleted text"]),
    ],
)  # fmt: skip
def test_word(body, expected, left_out):
    note = f'<footnote id="5">{para("Note")}</footnote>' * ("footnoteReference" in body)
    document = read(word(body, footnotes=note))
    assert outline(document) == expected
    assert [left.what for left in document.left_out] == left_out
