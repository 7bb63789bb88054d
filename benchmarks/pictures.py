"""How many of a PDF's pictures an import keeps.

python benchmarks/pictures.py FOLDER [LISTS]

BOOK.pictures.tsv, in LISTS or beside BOOK.pdf, has the page, left, top, right and bottom of each
picture on some pages, in points from the top left; a page with none has a row with no box. With or
without a list, the images that Poppler places are counted too, less those that look like backgrounds.
"""

import csv
import re
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "src"))

from livingrules.importer.pictures import pictures_in
from livingrules.pdf.geometry import Box, around
from livingrules.readers.files import read_document

STEPS = [(step + 0.5) / 10 for step in range(10)]


def share_within(box, others):
    points = [
        (box.left + x * box.width, box.top + y * box.height) for x, y in product(STEPS, STEPS)
    ]
    return sum(any(other.holds(*point) for other in others) for point in points) / len(points)


def listed(listing):
    pages = {}
    with listing.open(encoding="utf-8") as file:
        for page, *sides in list(csv.reader(file, delimiter="\t"))[1:]:
            pages.setdefault(int(page), []).extend([Box(*map(float, sides))] if any(sides) else [])
    return pages


def placed(pdf):
    """Images of 14 points or more that stand neither behind text nor alike on three pages."""
    with tempfile.TemporaryDirectory() as folder:
        call = ["pdftohtml", "-xml", "-zoom", "1", "-nodrm", "-hidden", "-q", pdf, f"{folder}/book"]
        subprocess.run(call, check=True)
        text = Path(folder, "book.xml").read_text("utf-8", "replace")
    pages = {}
    for number, page in enumerate(text.split("<page ")[1:], 1):  # it is not always well-formed
        height, width = re.search(r'height="(\d+)" width="(\d+)"', page).groups()
        whole = Box(0, 0, int(width), int(height))
        lines = [box for box in boxes_of("text", page) if box.height >= 8]
        images = {whole.overlap(box) for box in boxes_of("image", page)} - {None}
        # A thumb tab moves down the margin.
        pages[number] = [
            (
                box,
                (box.left, box.right, 0 if box.left > 0.85 * whole.width else box.top, box.height),
            )
            for box in sorted(images)
            if min(box.width, box.height) >= 14 and share_within(box, lines) < 0.15
        ]
    counts = Counter(place for found in pages.values() for place in {one for _, one in found})
    return {page: [box for box, one in found if counts[one] < 3] for page, found in pages.items()}


def boxes_of(tag, page):
    for sides in re.findall(rf'<{tag} top="(.+?)" left="(.+?)" width="(.+?)" height="(.+?)"', page):
        y, x, width, height = map(int, sides)
        yield around([Box(x, y, x, y), Box(x + width, y + height, x + width, y + height)])


def score_pictures(pdf, document, listing=None):
    """Prints the scores, and returns how many pictures are kept and wanted, by `list` and `poppler`."""
    found = {}
    for picture in {one for one in pictures_in(document.blocks) if one.box}:
        found.setdefault(picture.where, []).append(Box(*picture.box))
    # Poppler's boxes are not cut to an image's clip or to its ink, so less of them must be kept.
    sources = {"poppler": (placed(pdf), 0.5)}
    if listing and listing.exists():
        sources["list"] = listed(listing), 0.7
    scores = {}
    for name, (pages, least) in sources.items():
        wanted = [(page, box) for page, boxes in pages.items() for box in boxes]
        lost = [page for page, box in wanted if share_within(box, found.get(page, ())) < least]
        scores[name] = len(wanted) - len(lost), len(wanted)
        line = "  pictures by {}: {} of {}".format(name, *scores[name])
        line += f"; lost on pages {lost}" if lost else ""
        if name == "list":
            false = [
                page
                for page, boxes in pages.items()
                for box in found.get(page, ())
                if box.height > 20 and not any(map(box.overlap, boxes))
            ]
            line += f"; false on pages {false}" if false else ""
        print(line)
    return scores


def main(folder, lists=None):
    kept, wanted = Counter(), Counter()
    for pdf in sorted(folder.glob("*.pdf")):
        print(pdf.name)
        listing = (lists or folder) / f"{pdf.stem}.pictures.tsv"
        for name, (some, every) in score_pictures(pdf, read_document(pdf), listing).items():
            kept[name] += some
            wanted[name] += every
    for name in +wanted:
        print(f"all, by {name}: {kept[name]} of {wanted[name]}, {kept[name] / wanted[name]:.1%}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
