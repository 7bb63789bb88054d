"""The warnings that an editor could not find by eye: where each sounds, and where it must not."""

import pytest

from tiny import SETUP, game, messages, run, sheet

HEX = "rule: 1.1, replace: 3308, with: 3521"
NINE = "rule: 1.1, replace: nine, with: eight"
FERRY = "table: setup, row: Ferry"
RANGES = """
id: ranges
columns: [unit, range, crew]
rows: [{unit: Ferry, range: 2, crew: 2}, {unit: Tug, range: 2, crew: 5}]
"""
AID = "{id: card, kind: aid, text: 'Land at 3308. The Ferry is in {{cell: setup; Ferry; hex}}.'}"


def cases(**named):
    return [pytest.param(*case, id=name) for name, case in named.items()]


def warnings(folder, texts, *sheets, **more):
    """The texts are rules 1.1, 1.2 and so on."""
    project = game(folder, {f"1.{n}": text for n, text in enumerate(texts, 1)}, *sheets, **more)
    assert messages(project, "error") == []
    return messages(project, "warning")


def survives(old, where, new, source="rule 1.1"):
    return f'"{old}" still stands in {where}, though s1/1 corrected it to "{new}" in {source}'


@pytest.mark.parametrize(
    ("texts", "changes", "expected"),
    cases(
        hex=(
            ["Set up in 3308.", "Supply comes from 3308."],
            [HEX],
            ['"3308" still stands in rule 1.2, though s1/1 corrected it to "3521" in rule 1.1'],
        ),
        same_rule=(
            ["Set up in 3308. Return to 3308."],
            [f"{HEX}, occurrence: 1"],
            [survives("3308", "rule 1.1", "3521")],
        ),
        longer_number=(["Set up in 3308.", "Not 13308 or 3308.5 tons."], [HEX], []),
        checked=(["Set up in 3308.", "Supply is in 3308."], [f"{HEX}, checked: [1.2]"], []),
        variant=(["Set up in 3308.", "Supply is in 3308."], [f"{HEX}, variant: fog"], []),
        placeholder=(["Set up in 3308.", "{{rule: 1.1}}"], [HEX], []),
        note=(
            ["Set up in 3308.", "Supply."],
            [HEX, "rule: 1.2, note: Trace it to 3308."],
            [survives("3308", "the note of s1/2 on rule 1.2", "3521")],
        ),
        note_on_purpose=(["Set up in 3308."], [HEX, "rule: 1.1, note: '3521, not 3308.'"], []),
        swap=(
            ["Set up in 3308.", "Exit at 3521."],
            [HEX, "rule: 1.2, replace: 3521, with: 3308"],
            [],
        ),
        set_sentence=(
            ["Set up in 3308.", "Supply comes from 3308."],
            ["rule: 1.1, set: The fleet starts at hex 3521."],
            [survives("3308", "rule 1.2", "3521")],
        ),
        counted_thing=(
            ["A side may have nine Active TFs.", "Keep to nine **Active** TFs. Draw nine cards."],
            [NINE],
            [survives("nine", "rule 1.2", "eight")],
        ),
        small_number=(
            ["Ships move 2 hexes.", "Roll 2 dice. Guns reach 2 hexes. Lose 2 points."],
            ["rule: 1.1, replace: 2, with: 3"],
            [],
        ),
        other_subject=(
            ["The Ferry has a range of 2 hexes.", "The Tug has a range of 2 hexes."],
            ["rule: 1.1, replace: 2, with: 3"],
            [],
        ),
        citation=(
            ["Ships move 2 hexes.", "After its 2 hexes (see 1.1) it stops.", "Roll 2 dice (1.1)."],
            ["rule: 1.1, replace: 2, with: 3"],
            [survives("2", "rule 1.2", "3")],
        ),
        common_word=(
            ["A ship may retreat.", "A ship may fire."],
            ["rule: 1.1, replace: may, with: must"],
            [],
        ),
        misspelling=(
            ["Land at Tacloben.", "Tacloben is a port."],
            ["rule: 1.1, replace: Tacloben, with: Tacloban"],
            [survives("Tacloben", "rule 1.2", "Tacloban")],
        ),
        other_name=(
            ["Land at Manila.", "Manila is a port."],
            ["rule: 1.1, replace: Manila, with: Tacloban"],
            [],
        ),
        year=(
            ["It sailed in 1943.", "Radar came in 1943."],
            ["rule: 1.1, replace: 1943, with: 1944"],
            [],
        ),
        long_phrase=(
            ["Refit before any enemy ship moves.", "Do it before any enemy ship moves."],
            ["rule: 1.1, replace: before any enemy ship moves, with: at dawn"],
            [survives("before any enemy ship moves", "rule 1.2", "at dawn")],
        ),
    ),
)
def test_survivors_of_a_corrected_rule(tmp_path, texts, changes, expected):
    assert warnings(tmp_path, texts, changes) == expected


@pytest.mark.parametrize(
    ("text", "change", "expected"),
    cases(
        hex=(
            "A buoy is at 0712.",
            f"{FERRY}, column: hex, set: 0713",
            [survives("0712", "rule 1.1", "0713", "table setup (row Ferry, hex)")],
        ),
        factors=(
            "The Ferry (3/4) is slow.",
            f"{FERRY}, column: speed, set: 3/5",
            [survives("3/4", "rule 1.1", "3/5", "table setup (row Ferry, speed)")],
        ),
        other_unit=("The Ferry tows the Tug (3/4).", f"{FERRY}, column: speed, set: 3/5", []),
        row_and_column=(
            "The range of a Ferry is 2.",
            "table: ranges, row: Ferry, column: range, set: 3",
            [survives("2", "rule 1.1", "3", "table ranges (row Ferry, range)")],
        ),
        row_alone=("A Ferry holds 2 cars.", "table: ranges, row: Ferry, column: range, set: 3", []),
        key=(
            "Load the Barge.",
            "table: setup, row: Barge, column: unit, set: Lighter",
            [survives("Barge", "rule 1.1", "Lighter", "table setup (row Lighter, unit)")],
        ),
        in_a_cell=(
            "The Tug has a range of 2.",
            "rule: 1.1, replace: 2, with: 3",
            [survives("2", "table ranges (row Tug, range)", "3")],
        ),
    ),
)
def test_survivors_between_tables_and_rules(tmp_path, text, change, expected):
    assert warnings(tmp_path, [text], [change], tables=[SETUP, RANGES]) == expected


def test_a_survivor_in_an_aid_has_its_place_and_can_be_settled(tmp_path):
    changes = [HEX, f"{FERRY}, column: hex, set: 0713"]
    game(tmp_path, {"1.1": "Set up in 3308."}, changes, tables=[SETUP, AID])
    result = run(tmp_path, "check", "--strict")
    assert result.exit_code == 1
    assert result.stderr.splitlines()[:2] == [
        f"tables/g/t2.yaml:1:37: warning: {survives('3308', 'table card', '3521')}",
        '  hint: correct it here too; or, if it is right here, add "checked: [card]" to s1/1',
    ]
    changes[0] += ", checked: card"
    game(tmp_path, {"1.1": "Set up in 3308."}, changes, tables=[SETUP, AID])
    assert run(tmp_path, "check", "--strict").exit_code == 0


@pytest.mark.parametrize(
    "second",
    ["rule: 1.1, replace: 3521, with: 3308", "rule: 1.2, replace: 3308, with: 3522"],
    ids=["turned back", "corrected too"],
)
def test_a_later_sheet_ends_a_survivor(tmp_path, second):
    assert warnings(tmp_path, ["Set up in 3308.", "Exit at 3308."], [HEX], [second]) == []


@pytest.mark.parametrize(
    ("corners", "text", "outside"),
    [
        ("0101-4230", "Hex 4230, hex 0101 and 9999 men.", []),
        ("0101-4230", "Enter at hex 3531.", ["3531"]),
        ("0101-4230", "Hexes 0101, 4301 (a port), and *0100*.", ["4301", "0100"]),
        ("0130-4201", "Hexes 2020 to 2031.", ["2031"]),
        ("0101-4230", "Take hex 0101 and 5000 points; per hex 9000 men; hex B99.", []),
        ("A1-GG10", "Hexes Z10, AA1, HH1 or B11.", ["HH1", "B11"]),
    ],
)
def test_hexes_in_prose(tmp_path, corners, text, outside):
    bounds = corners.replace("-", " to ")
    assert warnings(tmp_path, [text], header=f"map: {corners}") == [
        f"hex {name} in rule 1.1 is off the map, which runs from {bounds}" for name in outside
    ]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("4230", None),
        ("'?'", None),
        (
            "0731",
            "hex 0731 in table setup (row Ferry, hex), from s1/1, is off the map, which runs from 0101 to 4230",
        ),
        ("712", '"712" in table setup, row Ferry, is not of type hex'),
        (
            "O712",
            '"O712" in table setup, row Ferry, is a hex of another form than 0301 in the same column',
        ),
    ],
)
def test_hexes_in_cells(tmp_path, value, message):
    change = f"{FERRY}, column: hex, set: {value}"
    found = warnings(tmp_path, ["Sail."], [change], tables=[SETUP], header="map: 0101-4230")
    assert found == ([message] if message else [])


NOTE = "rule: 1.1, note: Even at night."
ROW_NOTE = f"{FERRY}, note: It is afloat."
STALE = "the note of s1/1 on rule 1.1 is older than the change that s2/1 made there"
STALE_ROW = (
    "the note of s1/1 on table setup, row Ferry, is older than the change that s2/1 made there"
)


@pytest.mark.parametrize(
    ("sheets", "expected"),
    cases(
        later=([[NOTE], [NINE]], [STALE]),
        superseded=([[NOTE], ["rule: 1.1, superseded_by: 1.2"]], [STALE]),
        checked=([[NOTE], [f"{NINE}, checked: 1.1"]], []),
        withdrawn=([[NOTE], [NINE, "withdraw: s1/1"]], []),
        same_sheet=([[NOTE, NINE]], []),
        earlier=([[NINE], [NOTE]], []),
        variant=([[NOTE], [f"{NINE}, variant: fog"]], []),
        renumbered=([[NOTE], ["rule: 1.1, renumber: 1.5", "rule: 1.2, renumber: 1.6"]], []),
        repeated=([[NINE], [NOTE], sheet(NINE, date="2024-03", header="replaces: s1")], []),
        row=([[ROW_NOTE], [f"{FERRY}, column: hex, set: 0713"]], [STALE_ROW]),
        row_removed=([[ROW_NOTE], [f"{FERRY}, remove: true"]], [STALE_ROW]),
        other_row=([[ROW_NOTE], ["table: setup, row: Tug, column: hex, set: 0713"]], []),
    ),
)
def test_stale_notes(tmp_path, sheets, expected):
    texts = ["Move nine hexes (see 1.2).", "Stop."]
    assert warnings(tmp_path, texts, *sheets, tables=[SETUP]) == expected


@pytest.mark.parametrize(
    ("text", "operation", "doubled"),
    [
        ("Sail. Fog stops it.", "append: Fog stops it.", "Fog stops it."),
        ("Sail. Fog *stops* it. Land.", "prepend: Fog stops it.", "Fog stops it."),
        ("Sail. Fog stops it.", "append: Fog stops it., checked: 1.1", None),
        ("Only thick fog stops it.", "append: Fog stops it.", None),
        ("Pay:\n- Fuel\n- Crew", "append: Fuel, as: item", "Fuel"),
        ("Ships may not land.", "insert: not, after: may", "not"),
        ("Ships may land, but not here.", "insert: not, after: may", None),
        ("Use the Ferry and Tug.", "replace: Ferry, with: Ferry and Tug", "Ferry and Tug"),
        ("Use the Ferry, Tug.", "replace: Ferry, with: 'Ferry, Tug'", "Ferry, Tug"),
        ("Use a big red boat.", "replace: red, with: big red boat", "big red boat"),
        ("Use the Ferry. Tugs wait.", "replace: Ferry, with: Ferry and Tugs", None),
        ("Fog stops it. Sail.", "edits: [{delete: Fog stops it.}, {append: Fog stops it.}]", None),
    ],
)
def test_doubled_words(tmp_path, text, operation, doubled):
    message = f's1/1 adds "{doubled}" to rule 1.1, which already has those words'
    assert warnings(tmp_path, [text], [f"rule: 1.1, {operation}"]) == ([message] if doubled else [])


@pytest.mark.parametrize(
    ("text", "operation", "left"),
    [
        ("Go. (Row. Sail.) Stop.", "at: {sentence: 3}, remove: true, was: Sail", "bracket"),
        ("Go. (Row. Sail.) Stop.", "at: {sentence: 2}, set: Steam., was: Row", "bracket"),
        ('Say "Row. Sail." Stop.', "at: {sentence: 2}, remove: true, was: Sail", "quotation mark"),
        (
            "Go. (Row. Sail.) Stop.",
            "at: {sentence: 3}, remove: true, was: Sail, checked: 1.1",
            None,
        ),
        ("Go. (Row. Sail.) Stop.", "delete: Sail.", None),
        ("Go. (Row.) Stop.", "at: {sentence: 2}, remove: true, was: Row", None),
        ("Go (by sea (or land).", "delete: (by sea", None),
        ("Either a) row or b) sail.", "delete: or b) sail", None),
    ],
)
def test_a_bracket_left_without_its_partner(tmp_path, text, operation, left):
    message = f"s1/1 leaves a {left} without its partner in rule 1.1"
    assert warnings(tmp_path, [text], [f"rule: 1.1, {operation}"]) == ([message] if left else [])


FOG = "variant: fog, rule: 1.1, set: Ships may not move in fog."
RAIN = "variant: rain, rule: 1.1, set: Ships drift."
BY_FOG = 's1/1 of variant "fog" overwrites'


def cumulative(*changes):
    return sheet(*changes, date="2024-03", header="replaces: s1")


@pytest.mark.parametrize(
    ("sheets", "expected"),
    cases(
        text=([[FOG], [NINE]], [f'{BY_FOG} "eight" in rule 1.1, from the later correction s2/1']),
        deletion=(
            [[FOG], ["rule: 1.1, delete: not"]],
            [f'{BY_FOG} the deletion of "not" in rule 1.1, from the later correction s2/1'],
        ),
        cell=(
            [
                [f"variant: fog, {FERRY}, column: hex, set: 0101"],
                [f"{FERRY}, column: hex, set: 0713"],
            ],
            [f'{BY_FOG} "0713" in table setup (row Ferry, hex), from the later correction s2/1'],
        ),
        checked=([[f"{FOG}, checked: 1.1"], [NINE]], []),
        earlier=([[NINE], [FOG]], []),
        undated=([sheet(FOG, date=None), [NINE]], []),
        other_words=([["variant: fog, rule: 1.1, replace: Ships, with: Boats"], [NINE]], []),
        kept=([["variant: fog, rule: 1.1, set: Boats move eight hexes."], [NINE]], []),
        repeated=([[NINE], [FOG], cumulative(NINE)], []),
        cumulative_new=(
            [["rule: 1.2, append: Rest."], ["rule: 1.1, set: Ships drift."], cumulative(NINE)],
            [
                's2/1 overwrites "eight" in rule 1.1, from the later s3/1, whose cumulative sheet applies first'
            ],
        ),
        cumulative_repeat=([[NINE], ["rule: 1.1, set: Ships drift."], cumulative(NINE)], []),
        moved=(
            [["rule: 1.2, append: Rest."], ["rule: 1.1, renumber: 1.5"], cumulative(NINE)],
            ["s3/1 takes 1.1 as it was numbered before the older s2/1 made rule 1.1 into 1.5"],
        ),
        moved_repeat=([[NINE], ["rule: 1.1, renumber: 1.5"], cumulative(NINE)], []),
        moved_checked=(
            [
                ["rule: 1.2, append: Rest."],
                ["rule: 1.1, renumber: 1.5"],
                cumulative(f"{NINE}, checked: 1.1"),
            ],
            [],
        ),
    ),
)
def test_overwrites(tmp_path, sheets, expected):
    texts = ["Ships may not move nine hexes.", "Stop."]
    assert warnings(tmp_path, texts, *sheets, tables=[SETUP]) == expected


@pytest.mark.parametrize(
    ("details", "expected"),
    [
        (
            "{}",
            [
                's2/1 of variant "rain" overwrites "Ships may not move in fog." in rule 1.1, from s1/1 of variant "fog"'
            ],
        ),
        ("{requires: fog}", []),
    ],
)
def test_two_variants(tmp_path, details, expected):
    rain = sheet(RAIN, date="2024-02", header=f"variants: {{rain: {details}}}")
    header = "editions: {both: {with: [fog, rain]}}"
    assert warnings(tmp_path, ["Sail."], [FOG], rain, header=header) == expected
