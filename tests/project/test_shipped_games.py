"""A test for each correction and variant of the shipped games, in the data and on paper.

The values are those of the published addenda and article, typed here apart from the patches.
"""

import ctypes
import json
import re
import shutil
from bisect import bisect
from functools import cache
from itertools import combinations
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
import pytest
from ruamel.yaml import YAML

from livingrules import Project
from paths import ROOT

SUNSET, EMPIRE = "imperial-sunset", "empire-of-the-sun"
VARIANTS = {
    SUNSET: ("engaged-fighters", "damage-control", "bonus-activations"),
    EMPIRE: ("ict", "ict-cards", "ict-choice", "special-reaction"),
}


class Correction(NamedTuple):
    """What a rule, table or component said and now says. A table's row is its cells in order."""

    change: str
    place: str
    old: str | None
    new: str


class Option(NamedTuple):
    """What a place says only while a variant is on."""

    game: str
    variant: str
    change: str
    place: str
    new: str


JAPANESE_HEXES = {
    "Force A": "3009",
    "Force B": "3009",
    "Force C": "4010",
    "Shima Force": "3410",
    "Reinforcement Force": "2612",
    "Transport Group": "4120",
    "Destroyer Div 21": "2612",
}
OLD_START = "{{gap: start of the second sentence of paragraph 2}}"
SHIPS_IN_COMBAT = (
    "All the active TF's ships, and all those of one detected enemy TF in its hex "
    "(the active player picks which), are"
)

# fmt: off
CORRECTIONS = [Correction(*case) for case in [
    ("rounding", "2.3.4", None, "round down, to a minimum of 1"),
    ("usn-tf-limit", "5.3", "nine Active TFs", "eight Active TFs"),
    ("usn-tf-limit", "5.3", "TG 38.1 is one of them", "TG 38.1 is not in play at the start"),
    ("activation-markers", "5.3", None, "unofficial variant, 14.8"),
    ("aircraft-exhaustion", "6.5.3", "{{gap: first sentence}}", "Skip the first sentence"),
    ("cap-exhaustion", "6.5.4", "in an Exhausted box", "to its Exhausted side"),
    ("air-fleets", "6.5.9", "west of the 2500 hex row", "north of the 2500 hex row"),
    ("ijn-detection", "7.2", None, "1–4 means No Detection, and that TF becomes undetected"),
    ("protection-factor", "sample-unit", None, "(PF) of naval units plays no part"),
    ("protection-factor", "8.0", None, "(PF) of naval units plays no part"),
    ("surface-combat-ships", "8.3", OLD_START, SHIPS_IN_COMBAT),
    ("deployment-facing", "8.3.1", None, "first battle round, turn the US units face up"),
    ("moved-markers", "8.3.2", "“Moved” marker", "rotate it by 90 or 180 degrees"),
    ("fired-markers", "8.3.3", "“Fired” marker", "flip it to its Fired Mode side"),
    ("torpedo-range", "8.3.6", "beyond seven takes 1 off", "beyond six takes 1 off"),
    ("submarine-deployment", "10.2", "{{gap: first paragraph}}", "the DR made under 10.1"),
    ("submarine-attack", "10.4", "DR by −2", "DR by −1"),
    ("pt-boat-hex", "11.2", "3308", "3521"),
    ("pt-boat-hex", "setup", "PT Boat 11.2 3308", "PT Boat 11.2 3521"),
    ("damaged-ship", "12.1", None, "damaged once 50% or more"),
    *[("japanese-setup", "13.1.1", f"{force}: ?", f"{force}: {start}")
      for force, start in JAPANESE_HEXES.items()],
    *[("japanese-setup", "setup", f"{force} 13.1.1 ?", f"{force} 13.1.1 {start}")
      for force, start in JAPANESE_HEXES.items()],
    ("ozawa-entry", "13.1.2", "1023 to 1030", "1015 to 1028"),
    ("ozawa-entry", "reinforcements", "1023 1030", "1015 1028"),
    ("second-air-fleet", "13.3.1", "seven F units", "six F units"),
    ("second-air-fleet", "13.3.1", "four start in its Ready Box", "three start in its Ready Box"),
    ("us-reinforcement-turn", "13.3.4", "turn 10", "turn 14"),
    ("us-reinforcement-turn", "reinforcements", "TG 38.1 13.3.4 10", "TG 38.1 13.3.4 14"),
    ("surface-combat-aid", "surface-combat", OLD_START, SHIPS_IN_COMBAT),
    ("surface-combat-aid", "surface-combat", None, "change the start of the first sentence"),
    ("shoals", "Map", None, "block movement across it, for example from 3722 to 3723"),
    ("st-lo", "counter-names", "St. Louis USN", "St. Lo USN"),
    ("gambier-bay", "counter-names", "Gambler Bay USN", "Gambier Bay USN"),
    ("intrepid", "counter-names", "Entrepid USN", "Intrepid USN"),
    ("south-dakota", "counter-names", None, "South Dakota"),
    ("ryuho-mf", "counter-factors", "Ryuho CVL ? 4/5", "Ryuho CVL ? 3/4"),
    ("haruna-mf", "counter-factors", "Haruna BB Fired 4/6", "Haruna BB Fired 3/4"),
    *[("taffy-mf", "counter-factors", f"Taffy {name} CVE Fired 3/4", f"Taffy {name} CVE Fired 2/3")
      for name in ("1/2", "2/2", "3/2")],
    ("damage-logs", "Ship Damage Logs", None, "IJN and USN logs both contain errors"),
]]

OPTIONS = [Option(game, variant, *case) for (game, variant), cases in {
    (SUNSET, "engaged-fighters"): [
        ("engaged-fighters", "6.2.3", "engaged by CAP do not count toward those 4 air units"),
    ],
    (SUNSET, "damage-control"): [
        ("damage-control", "14.7", "compares the total with the ship's Protection Factor"),
        ("damage-control", "14.7", "exactly half the PF has no result"),
    ],
    (SUNSET, "bonus-activations"): [
        ("bonus-activations", "14.8", "takes the place of rule 4.3"),
        ("usn-am", "14.8.1", "a DR of 1 through 8"),
        ("usn-am", "14.8.1", "no effect if it is the first or the last marker"),
        ("ijn-am", "14.8.2", "IJN Fanaticism Rule (13.1.5.2)"),
        ("ijn-am", "14.8.2", "must include a BB or CA, and must not include a CV or CVL"),
    ],
    (EMPIRE, "ict"): [
        ("table", "ict", "A roll of 9 does not fail automatically"),
        ("table", "ict", "Each dash is a minus sign"),
        ("patrol", "ict-patrol", "a rating of 1 activates one unit"),
        ("first-strike", "8.2D", "applies on a Surprise result, but not on a Patrol"),
        ("use-the-table", "6.25", "Intelligence Condition Table"),
    ],
    (EMPIRE, "ict-cards"): [
        ("card-modifiers", "ict", "On a total of 0 or less with an Ambush card"),
        ("no-certainty", "cards", "modify the ICT roll instead of always succeeding"),
        ("ambush", "ambush-cards", "by −3. The ambush (8.2E) happens only on a total of 0 or less"),
        ("ambush", "ambush-cards", "They total −9"),
        ("intercept", "intercept-cards", "by −3. The offensive card sets the column"),
        ("surprise", "surprise-cards", "by +3, and leave out the −2 for an event"),
        ("counteroffensive", "counteroffensive-cards", "by −3"),
        ("counteroffensive", "counteroffensive-cards", "0 or less, the reacting player may use"),
    ],
    (EMPIRE, "ict-choice"): [
        ("card-by-card", "6.25", "For each offensive card, the reacting player chooses before"),
    ],
    (EMPIRE, "special-reaction"): [
        ("any-hex", "6.27", "−2 if the attacking force entered the reacting side's air ZOI"),
        ("no-base", "special-reaction", "The hex has neither an airfield nor a port"),
        ("any-hex", "6.27", "+2 if the hex has neither an airfield nor a port"),
    ],
}.items() for case in cases]
# fmt: on

ICT = [
    "0 1 2 3",
    "1 1 2 3",
    "2 P 1 2",
    "3 P 1 2",
    "4 P P 1",
    "5 Surprise P 1",
    "6 Surprise Surprise P",
    "7 Surprise Surprise Surprise",
    "8 Surprise Surprise Surprise",
    "9 Surprise Surprise Surprise",
]

MARGIN = 45  # points; running heads and footers lie outside it


def holds(text, words):
    """Whether the words stand whole in the text, whatever its line breaks, emphasis and quotes."""

    def plain(prose):
        return prose.translate(str.maketrans("‘’“”", "''\"\"", "*\\"))

    # A line may break after a dash or slash, and PDF text shows a hyphen there as \x02 or \ufffe.
    letters = [r"[-\x02\ufffe]" if it == "-" else re.escape(it) for it in plain(words) if it != " "]
    pattern = r"[\s\x02\ufffe\u2010\u00ad]*".join(letters)
    return re.search(rf"(?<!\w){pattern}(?!\w)", plain(text)) is not None


@cache
def data(game, at="latest", variants=()):
    return Project(ROOT).data(game, at=at, variants=variants)


def entry(document, kind, name):
    return next((it for it in document[kind] if name in (it.get("id"), it.get("name"))), None)


def rows(document, table):
    found = entry(document, "tables", table)
    return [" ".join(row[column] for column in found["columns"]) for row in found["rows"]]


def wording(document, place):
    """All that a rule, table or component says, with what stands beside it."""
    entries = (entry(document, kind, place) for kind in ("rules", "tables", "components"))
    lists = ("notes", "rulings", "instructions", "modifiers", "overrides")
    texts = []
    for found in filter(None, entries):
        texts += [found.get("text", ""), *(rows(document, place) if found.get("rows") else [])]
        texts += [it["text"] for name in lists for it in found.get(name, ())]
    return "\n".join(texts)


def destinations(pdf):
    """Each named anchor of a PDF: (name, page, x, y)."""
    for index in range(pdfium.FPDF_CountNamedDests(pdf)):
        name, size = ctypes.create_string_buffer(1024), ctypes.c_long(1024)
        anchor = pdfium.FPDF_GetNamedDest(pdf, index, name, size)
        flag, x, y, zoom = ctypes.c_int(), ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
        pdfium.FPDFDest_GetLocationInPage(anchor, flag, flag, flag, x, y, zoom)
        page = pdfium.FPDFDest_GetDestPageIndex(pdf, anchor)
        yield name.raw[: size.value - 2].decode("utf-16-le"), page, x.value, y.value


def characters(pdf):
    """Each character between the margins, in the order drawn: (character, page, x, y)."""
    for number, page in enumerate(pdf):
        text = page.get_textpage()
        for index in range(text.count_chars()):
            character = chr(pdfium.FPDFText_GetUnicode(text, index))
            x, y, _, _ = text.get_charbox(index)
            if character.isspace() or MARGIN < y < page.get_height() - MARGIN:
                yield character, number, x, y


@cache
def sections(path):
    """The text under each anchor of a rulebook. A rule runs on through the tables in it."""
    with pypdfium2.PdfDocument(path) as pdf:
        middle = pdf[0].get_width() / 2

        def reading_order(spot):
            _, page, x, y = spot
            return page, x > middle, -y

        anchors = sorted(destinations(pdf), key=reading_order)
        starts = [reading_order(anchor) for anchor in anchors]
        _, first_page, _, title_foot = next(it for it in anchors if it[0].startswith("rule-"))
        texts = [""] * len(anchors)
        current = 0
        for spot in characters(pdf):
            character, page, _, y = spot
            if page == first_page and y > title_foot and not character.isspace():
                continue
            if not character.isspace():
                current = bisect(starts, reading_order(spot)) - 1
            texts[current] += character
    found, rule = {}, None
    for (name, *_), text in zip(anchors, texts, strict=True):
        found[name] = text
        if not name.startswith("table-"):
            rule = name if name.startswith("rule-") else None
        elif rule:
            found[rule] += text
    return found


@cache
def cards(path):
    """The text of each page of player aids."""
    with pypdfium2.PdfDocument(path) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


def card(folder, title):
    (page,) = [page for page in cards(folder / "aids.pdf") if holds(page, f"Player Aid {title}")]
    return page


def printed(folder, place):
    """What an edition prints at one rule, table or component, and nowhere else."""
    if place == "surface-combat":
        return card(folder, "Surface Combat")
    found = sections(folder / "rulebook.pdf")
    names = (f"{kind}-{place.replace(' ', '_20_')}" for kind in ("rule", "table", "component"))
    return next(found[name] for name in names if name in found)


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    """Every edition of both games, and Imperial Sunset without marks as `custom`."""
    folder = tmp_path_factory.mktemp("shipped")
    for part in ("rules", "tables", "errata"):
        shutil.copytree(ROOT / part, folder / part)
    Project(folder).build()
    Project(folder).build(SUNSET, marks="none")
    return folder / "output"


def case_name(case):
    return f"{case.change}@{case.place}"


@pytest.mark.parametrize("game", VARIANTS)
def test_the_game_has_no_errors_or_warnings(game):
    assert [str(it) for it in Project(ROOT).check(game) if it.severity != "remark"] == []


def test_every_shipped_change_has_a_case():
    shipped = [
        (path.parent.name, change.get("variant", sheet.get("variant")), change["id"])
        for path in (ROOT / "errata").glob("*/*.yaml")
        for sheet in [YAML(typ="base").load(path)]
        for change in sheet["changes"]
    ]
    covered = {(SUNSET, None, case.change) for case in CORRECTIONS}
    covered |= {(case.game, case.variant, case.change) for case in OPTIONS}
    assert set(shipped) == covered
    assert len(shipped) == len(covered)


@pytest.mark.parametrize("case", CORRECTIONS, ids=case_name)
def test_a_correction_lands_in_the_text(case):
    base, latest = (wording(data(SUNSET, at), case.place) for at in ("base", "latest"))
    assert not holds(base, case.new)
    assert holds(latest, case.new)
    if case.old:
        assert holds(base, case.old)
        assert not holds(latest, case.old)


@pytest.mark.slow
@pytest.mark.parametrize("case", CORRECTIONS, ids=case_name)
def test_a_correction_reaches_the_paper(case, output):
    for edition in ("official", "all-variants", "custom"):
        assert holds(printed(output / SUNSET / edition, case.place), case.new), edition
    if case.old:
        old = re.sub(r"\{\{gap: (.*)\}\}", r"[\1", case.old)  # a gap prints in brackets
        assert not holds(printed(output / SUNSET / "custom", case.place), old)


@pytest.mark.slow
@pytest.mark.parametrize(
    "case",
    [case for case in CORRECTIONS if case.place in ("setup", "reinforcements", "13.3.1")],
    ids=case_name,
)
def test_a_correction_reaches_the_set_up_card(case, output):
    page = card(output / SUNSET / "custom", "Set-up and Reinforcements")
    assert holds(page, case.new)
    assert not holds(page, case.old)


@pytest.mark.slow
@pytest.mark.parametrize("case", OPTIONS, ids=case_name)
def test_a_variant_applies_only_when_it_is_on(case, output):
    assert not holds(wording(data(case.game), case.place), case.new)
    assert holds(wording(data(case.game, variants=(case.variant,)), case.place), case.new)
    assert holds(printed(output / case.game / "all-variants", case.place), case.new)


@pytest.mark.slow
@pytest.mark.parametrize("game", VARIANTS)
def test_the_editions_hold_no_variant_and_every_variant(game, output):
    official, everything = (
        json.loads((output / game / edition / "rules.json").read_text(encoding="utf-8"))
        for edition in ("official", "all-variants")
    )
    assert official["variants"] == []
    assert sorted(everything["variants"]) == sorted(VARIANTS[game])
    assert official["open"] == everything["open"] == []


@pytest.mark.parametrize("variant", ["ict-cards", "ict-choice"])
def test_the_ict_comes_with_the_variants_that_need_it(variant):
    assert data(EMPIRE, variants=(variant,))["variants"] == ["ict", variant]


def test_bonus_activations_supersede_4_3():
    with_variant = data(SUNSET, variants=("bonus-activations",))
    assert entry(with_variant, "rules", "4.3")["superseded_by"] == "14.8"
    assert entry(data(SUNSET), "rules", "4.3")["superseded_by"] is None


def test_special_reaction_drops_only_the_kind_of_hex():
    with_variant = wording(data(EMPIRE, variants=("special-reaction",)), "6.27")
    assert holds(wording(data(EMPIRE), "6.27"), "city, resource, port or airfield")
    assert not holds(with_variant, "city, resource, port or airfield")
    assert holds(with_variant, "is within HQ range")


@pytest.mark.slow
def test_all_thirty_cells_of_the_ict(output):
    assert entry(data(EMPIRE), "tables", "ict") is None
    assert rows(data(EMPIRE, variants=("ict",)), "ict") == ICT
    edition = output / EMPIRE / "all-variants"
    assert holds(printed(edition, "ict"), " ".join(ICT))
    assert holds(card(edition, "Reaction with the ICT"), " ".join(ICT))


@pytest.mark.slow
def test_the_damage_control_card(output):
    page = card(output / SUNSET / "all-variants", "Damage Control")
    assert holds(page, "+2 Enemy naval unit 5 or fewer columns away")
    assert holds(page, "6 ≤2 20% 4–5 20% 6–10 50% ≥11 0% 3 10%")
    assert holds(page, "beats its PF by 3 or more")
    assert holds(page, "no result for exactly half the PF")


@pytest.mark.slow
def test_verify_finds_every_shipped_change(output):
    found = Project(output.parent).verify()
    assert found["errors"] == []
    assert len(found["changes"]) == len(
        {(case.change,) for case in CORRECTIONS} | {(*case[:3],) for case in OPTIONS}
    )
    files = {
        it["change"]: {place["file"].rpartition("/")[2] for place in it["places"]}
        for it in found["changes"]
    }
    # ict-choice rewrites the one sentence of that change.
    assert files.pop("ict/use-the-table") == {"errata.pdf"}
    assert [change for change, seen in files.items() if "rulebook.pdf" not in seen] == []


@pytest.mark.slow
def test_no_letters_are_printed_over_each_other(output):
    for path in output.glob("*/*/*.pdf"):
        with pypdfium2.PdfDocument(path) as pdf:
            for page in pdf:
                text = page.get_textpage()
                runs = [text.get_rect(index) for index in range(text.count_rects())]
                clashes = [
                    text.get_text_bounded(*a)
                    for a, b in combinations(runs, 2)
                    if min(a[2], b[2]) - max(a[0], b[0]) > 6
                    and min(a[3], b[3]) - max(a[1], b[1]) > 2
                ]
                assert clashes == [], path
