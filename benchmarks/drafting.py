"""Drafts the real Imperial Sunset addenda against the digest, and compares with the shipped patches.

    python benchmarks/drafting.py ADDENDA.txt

The addenda are the publisher's, so the project holds no copy. Exits 1 if a value lands otherwise
than in the shipped patches, a word of the file is lost, or a resaved copy gives other patches.
"""

import re
import shutil
import sys
import tempfile
import textwrap
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "src"))

from livingrules import Project  # noqa: E402
from livingrules.authoring.draft.report import draft_lines  # noqa: E402
from livingrules.jobs.draft import draft_errata  # noqa: E402
from livingrules.jobs.new_sheet import NewSheet  # noqa: E402
from livingrules.prose.words import fold  # noqa: E402
from livingrules.readers.files import read_bytes  # noqa: E402

GAME = "imperial-sunset"
# The rules whose erratum is a plain "new (not old)". All cells are compared.
PLAIN = ("6.5.9", "8.3.6", "10.4", "11.2", "13.1.1", "13.1.2", "13.3.1", "13.3.4", "5.3")


def wrapped(text, width):
    fill = textwrap.TextWrapper(width, break_on_hyphens=False, break_long_words=False).fill
    return "\n".join(map(fill, text.splitlines()))


RESAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    **{f"wrapped at {n}": lambda text, n=n: wrapped(text, n).encode() for n in (40, 60, 72, 80)},
    "wrapped, no blank lines": lambda text: wrapped(re.sub(r"\n+", "\n", text), 72).encode(),
    "no blank lines": lambda text: re.sub(r"\n+", "\n", text).encode(),
    "straight quotes": lambda text: fold(text).encode(),
    "no emphasis marks": lambda text: text.replace("*", "").encode(),
}


def drafted(data):
    """The draft, and the game with it. The shipped variant's tables are left out with its sheet."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(ROOT / "rules" / GAME, folder / "rules" / GAME)
        skipped = shutil.ignore_patterns("*damage-control*")
        shutil.copytree(ROOT / "tables" / GAME, folder / "tables" / GAME, ignore=skipped)
        header = folder / "rules" / GAME / "game.yaml"
        header.write_text(header.read_text("utf-8").partition("editions:")[0], "utf-8")
        document = read_bytes(data, "addenda.txt")
        draft, _ = draft_errata(folder, GAME, document, "addenda.txt", NewSheet("2009-03-10"))
        return draft, Project(folder).data(GAME)


def patches(draft):
    """Without the emphasis and the style of quote, which a resaved copy has lost."""
    changes = [
        {key: value for key, value in change.items() if key != "source_text"}
        for reading in draft.readings
        for change in reading.changes
    ]
    return [re.sub(r"[*\\]", "", fold(str(change))).replace('"', "'") for change in changes]


def values(data):
    rules = {rule["id"]: " ".join(rule["text"].split()) for rule in data["rules"]}
    tables = {table["id"]: table.get("rows") for table in data["tables"] if table.get("rows")}
    return {number: rules[number] for number in PLAIN} | tables


def main(path):
    text = Path(path).read_text("utf-8")
    draft, data = drafted(text.encode())
    print("\n".join(line[:150] for line in draft_lines(draft, False)))
    kept = [*draft.other, *(reading.item.words.text for reading in draft.readings)]
    lost = Counter(re.findall(r"\w+", text)) - Counter(re.findall(r"\w+", " ".join(kept)))
    print(f"words lost: {lost.total()}")
    ours, shipped = values(data), values(Project(ROOT).data(GAME))
    differing = [name for name in shipped if ours[name] != shipped[name]]
    print(
        f"as in the shipped patches: {len(shipped) - len(differing)} of {len(shipped)}", differing
    )
    failed = bool(lost or differing)
    for name, resave in RESAVED.items():
        other = patches(drafted(resave(text))[0])
        odd = [one for one in other if one not in patches(draft)]
        print(f"{name}: {'the same patches' if other == patches(draft) else odd}")
        failed |= other != patches(draft)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
