"""Whole sheets: how they are cut, reissued and written."""

import re

import pytest
from click.testing import CliRunner

from drafts import SALTMARSH, draft, outcomes
from livingrules import Project
from livingrules.cli import main
from tiny import game, rules_of, run, texts_of, write

ITEMS = [
    '3.1 Marching (correction). Change "six hexes" to "seven hexes".',
    "3.2 Forced March (clarification). Leaders never straggle (see 3.1). Wagons always do.",
    "[4.2] (Correction) Delete the last sentence.",
    "5.2 Reinforcements (correction). The Pikemen arrive on turn 9 (not 8)",
    "5.3 Victory (correction). The bridge counts too.",
]
OUTCOMES = ["edit", "note", "edit", "edit", "review"]
SHEET = "errata/g/2025-01-01-errata.yaml"
MAIL = "From: the designer\nSubject: Saltmarsh errata\nDate: 1 Jan 2025\n\n"


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(ITEMS),
        "\n".join(ITEMS),
        " ".join(ITEMS),
        "SALTMARSH ERRATA as of January 2025 " + " ".join(ITEMS),
        "\n".join(f"{n}. {item}" for n, item in enumerate(ITEMS, 1)),
        "\n".join(f"- {item}" for item in ITEMS),
        MAIL + "\n\n".join(ITEMS) + "\n\nHappy gaming!\n",
        "RULES\n=====\n\n3.0 Movement\n\n"
        + "\n\n".join(ITEMS[:2])
        + "\n\n*****\n\nCOMBAT\n\n"
        + "\n\n".join(ITEMS[2:]),
        "<h1>Errata</h1>" + "".join(f"<p><b>{item.replace(' ', '</b> ', 1)}</p>" for item in ITEMS),
    ],
)
def test_every_layout_gives_the_same_items(tmp_path, text):
    project = game(tmp_path, SALTMARSH)
    drafted = draft(tmp_path, text)
    assert outcomes(drafted) == OUTCOMES
    for item, typed in zip(drafted["items"], ITEMS, strict=True):
        assert item["source_text"].replace("*", "").endswith(typed)
    assert texts_of(project)["5.2"].endswith("on turn 9.")
    written = (tmp_path / SHEET).read_text("utf-8")
    assert set(re.findall(r"\w+", re.sub("<.*?>", " ", text))) <= set(re.findall(r"\w+", written))


def test_with_no_book_to_go_by_heads_are_known_by_their_shape(tmp_path):
    text = """A. Player, 3 May

        Errata as of May. Send more!

        [1.1] (Omission) One. Case [1.2] (Correction) See case (1.1). Rule 1.3 (Note): Three.

        Sample Unit and 2.0 (clarification). Four.

        CHARTS

        Terrain Effects

        (addition) Orchards are woods.
    """
    summaries = [item["summary"] for item in draft(tmp_path, re.sub(r"(?m)^ +", "", text))["items"]]
    places = ["1.1", "1.2", "1.3", "2.0, Sample Unit", "Charts, Terrain Effects"]
    assert [summary.partition(":")[0] for summary in summaries] == places


@pytest.mark.slow
def test_a_pdf_and_pasted_text_are_read(tmp_path):
    game(tmp_path, SALTMARSH)
    page = "<style>body {columns: 2}</style>" + "".join(f"<p>{item}</p>" for item in ITEMS)
    import weasyprint

    assert (
        outcomes(draft(tmp_path, weasyprint.HTML(string=page).write_pdf(), "--dry-run")) == OUTCOMES
    )
    arguments = ["-C", str(tmp_path), "draft", "g", "-", "--date", "2025-01-01", "--dry-run"]
    printed = CliRunner().invoke(main, arguments, input="\n".join(ITEMS)).stdout
    assert "  1  edit     3.1: six hexes → seven hexes\n" in printed
    assert printed.endswith("5 items: 3 edits, 1 note, 1 to review\nwrote nothing\n")
    assert not (tmp_path / "errata").exists()


def test_a_table_of_old_and_new_words_is_read(tmp_path):
    project = game(tmp_path, SALTMARSH)
    rows = [
        ("Rule", "Reads", "Should read"),
        ("3.1", "six hexes", "seven hexes"),
        ("4.2", "in fog", "in rain"),
    ]
    table = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    assert outcomes(draft(tmp_path, f"<table>{table}</table>")) == ["edit", "edit"]
    assert texts_of(project)["4.2"].endswith("in rain.")


def test_headings_address_the_items_under_them(tmp_path):
    project = game(tmp_path, SALTMARSH)
    text = """
        4.2 Guns (corrections):
        - Change "fog" to "rain".
        - Delete "only".

        Forced March
        Q: May wagons do it?
        A: No.
        Q: May leaders?
        A: Yes.

        5.1 (clarification) The Guard wears the crown.
        (addition) The Duke may wait off the map.

        The Map
        Hex 0412 should be clear (not marsh).
        The compass rose is upside down.

        Optional Rules
        5.2 The Pikemen arrive on turn 6 (not 8).
        6.1 Fog. Roll for fog each turn. This rule replaces rule 4.3.
        6.1.1 Lifting. Fog lifts at noon.
    """
    drafted = draft(tmp_path, re.sub(r"(?m)^ +", "", text))
    assert outcomes(drafted) == ["edit"] * 2 + ["note"] * 7 + ["variant"] * 2
    rules = rules_of(project)
    assert rules["4.2"]["text"].endswith("hits on a 6. Guns may not fire in rain.")
    kinds = {
        number: [note["kind"] for note in rule["notes"]]
        for number, rule in rules.items()
        if rule["notes"]
    }
    assert kinds == {
        "3.2": ["question"] * 2,
        "5.1": ["clarification", "addition"],
        "5.2": ["optional"],
    }
    assert [len(part["notes"]) for part in project.data("g")["components"]] == [2]
    foggy = rules_of(project, variants=["fog"])
    assert "6.1" not in rules and foggy["6.1.1"]["text"] == "Fog lifts at noon."
    assert foggy["4.3"]["superseded_by"] == "6.1"


def test_items_that_collide_are_both_left_open_and_a_repeat_is_made_once(tmp_path):
    project = game(tmp_path, SALTMARSH)
    items = [
        '4.2 Change "in fog" to "in rain".',
        "4.2 Delete the last sentence.",
        ITEMS[0],
        'Marching: "six hexes" should be "seven hexes".',
    ]
    assert outcomes(draft(tmp_path, "\n\n".join(items))) == ["review", "review", "edit", "applied"]
    assert texts_of(project)["4.2"] == SALTMARSH["4.2"]["text"]


def test_an_edit_that_a_variant_could_not_follow_is_left_open(tmp_path):
    variant = "variant: mist\nchanges: [{rule: 4.2, replace: in fog, with: in mist}]"
    project = game(tmp_path, SALTMARSH, variant)
    drafted = draft(tmp_path, "\n\n".join(ITEMS))
    assert outcomes(drafted) == ["edit", "note", "review", "edit", "review"]
    assert "errata/g/s1.yaml would fail" in drafted["items"][2]["summary"]
    assert texts_of(project, variants=["mist"])["4.2"].endswith("in mist.")


def test_what_an_earlier_sheet_made_is_known(tmp_path):
    game(
        tmp_path,
        SALTMARSH,
        [
            "id: horse, rule: 3.1, replace: six, with: seven",
            "rule: 4.2, delete: Guns may not fire in fog.",
        ],
    )
    drafted = draft(tmp_path, "\n\n".join(ITEMS))
    assert outcomes(drafted) == ["applied", "note", "applied", "edit", "review"]
    assert drafted["items"][0]["summary"].endswith("(by s1/horse)")
    assert ITEMS[0] in (tmp_path / SHEET).read_text("utf-8")
    again = draft(tmp_path, "\n".join(ITEMS), date="2025-02-01")
    assert set(outcomes(again)) == {"applied"} and not again["files"]


def test_a_reissue_keeps_the_editors_work_and_reports_the_rest(tmp_path):
    project = game(tmp_path, SALTMARSH)
    draft(tmp_path, "\n\n".join(ITEMS))
    typed = (tmp_path / SHEET).read_text("utf-8")
    settled = re.sub(
        r"    review: \|-\n.*\n",
        "    replace: the mill\n    with: the mill or the bridge\n    ruling: Either.\n",
        typed,
    )
    (tmp_path / SHEET).write_text(settled + "  - {rule: 3.4, replace: of of, with: of}\n", "utf-8")
    reissue = [
        ITEMS[0].replace('"six hexes"', "“six\nhexes”"),
        ITEMS[1],
        ITEMS[3].replace("9", "10"),
        ITEMS[4],
        '5.1 Change "0412" to "0413".',
    ]
    drafted = draft(
        tmp_path, "\n\n".join(reissue), "--replaces", "2025-01-01-errata", date="2025-06-01"
    )
    assert [item["reissue"] for item in drafted["items"]] == [
        "unchanged",
        "unchanged",
        "reworded",
        "unchanged",
        "new",
    ]
    assert [change["source_text"] for change in drafted["dropped"]] == [ITEMS[2]]
    texts = texts_of(project)
    assert texts["5.3"] == "The player who holds the mill or the bridge wins."
    assert (
        texts["5.2"].endswith("turn 10.")
        and texts["4.2"].endswith("in fog.")
        and "of of" not in texts["3.4"]
    )
    assert "ruling: Either." in (tmp_path / "errata/g/2025-06-01-errata.yaml").read_text("utf-8")


def test_a_new_item_gives_way_to_the_editors_work(tmp_path):
    game(tmp_path, SALTMARSH)
    draft(tmp_path, ITEMS[0])
    reissue = f"{ITEMS[0]}\n\n3.1 Delete the second sentence."
    assert outcomes(draft(tmp_path, reissue, "--replaces", "2025-01-01-errata", date="2026")) == [
        "kept",
        "review",
    ]


@pytest.mark.slow
def test_with_no_rulebook_the_sheet_becomes_a_booklet(tmp_path):
    drafted = draft(
        tmp_path,
        "\n\n".join(
            [
                *ITEMS[::-1],
                "Map: Hex 0412 is clear.",
                "4.2 (optional) Guns may move.",
                "Have fun with the rules",
            ]
        ),
    )
    assert set(outcomes(drafted)) == {"note"}
    assert list(rules_of(Project(tmp_path))) == ["3.1", "3.2", "4.2", "5.2", "5.3"]
    assert run(tmp_path, "build", "g", "--only", "index,errata").exit_code == 0
    page = (tmp_path / "output/g/official/index.html").read_text("utf-8")
    assert (
        "Leaders never straggle" in page
        and "Optional rule" in page
        and "editor’s words" not in page
    )


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (b"", ["g"], "is empty"),
        (b" \n\n", ["g"], "holds no text"),
        pytest.param(b"3.1 Note.\n" * 10_001, ["g"], "more than 10,000 lines", id="huge"),
        (b"%PDF-1.4 broken", ["g"], "cut off or damaged"),
        (ITEMS[0].encode(), ["g", "--name", "s1"], "there is already a sheet"),
        (ITEMS[0].encode(), ["g", "--name", "../up"], "cannot name a sheet"),
        (ITEMS[0].encode(), ["g", "--replaces", "s9"], 'unknown sheet "s9"'),
        (ITEMS[0].encode(), ["../g"], "cannot name a game"),
    ],
)
def test_bad_input_gets_a_message_and_nothing_is_written(tmp_path, content, arguments, message):
    game(tmp_path, SALTMARSH, ["rule: 3.4, note: Mud."])
    write(tmp_path, {"sheet.txt": content})
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    result = run(tmp_path, "draft", *arguments, str(tmp_path / "sheet.txt"), "--date", "2025")
    assert result.exit_code == 1 and message in result.stderr
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


def test_force_drafts_a_sheet_anew(tmp_path):
    project = game(tmp_path, SALTMARSH, "not: [valid")
    assert outcomes(draft(tmp_path, ITEMS[0], "--name", "s1", "--force")) == ["edit"]
    assert "seven hexes" in texts_of(project)["3.1"]
