"""How well and how fast real rulebooks are imported.

python benchmarks/importing.py FOLDER [--build]

For each BOOK.pdf in FOLDER, it uses what lies beside it: BOOK.rules.tsv (id, page and first line of
each dotted rule), or BOOK.txt (the same book as text). OLD.txt and NEW.txt are compared with
PREFIX-OLD-NEW.json, a published diff of the two. Words are counted with pdftotext, and
pictures as in pictures.py. --build also builds each book, and gives the sizes.
"""

import csv
import json
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections import Counter
from pathlib import Path

import pypdfium2
from pictures import score_pictures
from rapidfuzz.distance import LCSseq

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "src"))

from livingrules import Project  # noqa: E402
from livingrules.importer.book import import_book  # noqa: E402
from livingrules.importer.editions import essence  # noqa: E402
from livingrules.prose.words import plain_text  # noqa: E402
from livingrules.readers.files import read_document  # noqa: E402

PICTURE = re.compile(r"!\[((?:\\.|[^\]\\])*)\]\([^)]*\)\{[^}]*\}|\[![A-Z]+\]")
COMMAND = [sys.executable, "-m", "livingrules"]
PEAK = (
    "import sys; sys.path.insert(0, sys.argv[1]); from livingrules import Project;"
    "Project(sys.argv[2]).import_book(sys.argv[3], 'book', force=True);"
    "print(next(l.split()[1] for l in open('/proc/self/status') if 'VmHWM' in l))"
)


def letters(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).lower()))


def words_of(rule):
    return plain_text(rule.title, False) + " " + plain_text(rule.text)


def printed(rule, labels=False):
    """With the numbers of its lists, which `plain_text` takes for markup."""
    return PICTURE.sub(r" \1 " if labels else " ", f"{rule.number} {rule.title} {rule.text}")


def pages_of(pdf, *options):
    """Each page's lines, as pdftotext reads them."""
    call = ["pdftotext", *options, pdf, "-"]
    text = subprocess.run(call, capture_output=True, text=True, check=True).stdout
    return [list(filter(letters, page.splitlines())) for page in text.split("\f")]


def starts_with(text, line):
    """The lists come from another reader, which loses a character here and there."""
    return LCSseq.similarity(text[: len(line) + 3], line) >= 0.95 * len(line)


def against_list(book, listing):
    with listing.open(encoding="utf-8") as file:
        wanted = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    found = [rule for rule in book.rules if "." in rule.number and rule.id == rule.number]
    first_lines = {row["id"]: letters(row["first_line"]) for row in wanted}
    good = [r.id for r in found if starts_with(letters(printed(r)), first_lines.get(r.id, "?"))]
    right = LCSseq.similarity(good, [row["id"] for row in wanted])
    false = [rule.id for rule in found if rule.id not in first_lines]
    print(f"  right: {right} of {len(wanted)}; false: {len(false)} {false or ''}")
    if missed := [row["id"] for row in wanted if row["id"] not in good]:
        print(f"  missed: {missed}")


def words_kept(book, pdf):
    """Runs of three words that pdftotext finds within a line: kept, and in that order."""
    ours = letters(" ".join(printed(rule, labels) for labels in (0, 1) for rule in book.rules))
    total = kept = 0
    for number, page in enumerate(pages_of(pdf), 1):
        reported = letters(" ".join(one.text for one in book.left_out if one.where == number))
        for line in page:
            words = [word for word in map(letters, line.split()) if word]
            if len(words) < 3 or letters(line) in reported:
                continue
            runs = [n for n in range(len(words) - 2) if "".join(words[n : n + 3]) in ours]
            total += len(words)
            kept += len({n + step for n in runs for step in range(3)})
    print(f"  words in pdftotext's order: {kept / max(total, 1):.2%} of {total}")


def running_heads(book, pdf):
    """Lines that begin or end a third of the pages, and are in the rules oftener than they should be."""
    pages = pages_of(pdf, "-layout")

    def bare(text):
        return re.sub(r"\d", "", letters(text))

    edges = Counter(line for page in pages for line in set(map(bare, page[:1] + page[-1:])))
    heads = [
        line for line, count in edges.items() if len(line) > 8 and 3 <= count >= len(pages) / 3
    ]
    ours = bare(" ".join(map(printed, book.rules)))
    whole = bare(" ".join(line for page in pages for line in page))
    # One of them may be the cover's title.
    extra = {head: ours.count(head) - (whole.count(head) - edges[head]) - 1 for head in heads}
    print(f"  running heads: {len(heads)}; in the rules: {dict(+Counter(extra)) or 0}")


def built_sizes(project, pdf):
    start = time.perf_counter()
    call = [*COMMAND, "-C", project, "build"]
    subprocess.run(call, cwd=ROOT / "src", capture_output=True, check=True)
    (ours,) = Path(project).glob("output/book/*/rulebook.pdf")
    print(
        f"  built in {time.perf_counter() - start:.0f} s: PDF {ours.stat().st_size / 1e6:.1f} MB,"
        f" {ours.stat().st_size / pdf.stat().st_size:.2f} of the original's size;"
        f" web page {ours.with_name('index.html').stat().st_size / 1e6:.1f} MB"
    )


def against_text(book, text_file):
    ours, theirs = (
        {rule.id: essence(words_of(rule)) for rule in one.rules if rule.number}
        for one in (book, import_book(read_document(text_file)))
    )
    differing = [number for number, words in theirs.items() if ours.get(number) != words]
    print(f"  same as its text file: {len(theirs) - len(differing)} of {len(theirs)} {differing}")


def against_published_diff(old, new, published):
    start = time.perf_counter()
    call = [*COMMAND, "diff", old.resolve(), new.resolve(), "--json"]
    ours = json.loads(
        subprocess.run(call, cwd=ROOT / "src", capture_output=True, check=True).stdout
    )
    seconds = time.perf_counter() - start
    status = {(one["old"], one["new"]): one["status"] for one in ours["rules"]}
    olds, news = (
        {r.id: essence(words_of(r)) for r in import_book(read_document(path)).rules if r.number}
        for path in (old, new)
    )
    counts = Counter([*olds.values(), *news.values()])
    numbers = {words: number for number, words in news.items()}
    moves = [(n, numbers[w]) for n, w in olds.items() if counts[w] == 2 and numbers.get(w, n) != n]
    found = sum(status.get(move) == "moved" for move in moves)
    print(f"{old.name} to {new.name}: {seconds:.1f} s\n  moved unchanged: {found} of {len(moves)}")
    pairs = [
        tuple(entry[side]["ruleNum"].rstrip(".") for side in ("old", "new"))
        for entry in json.loads(published.read_text("utf-8"))
        if entry.get("old") and entry.get("new")
    ]
    missed = [pair for pair in pairs if pair not in status]
    print(f"  published pairs: {len(pairs) - len(missed)} of {len(pairs)}")
    closer = {old: new for old, new in status if old and new}

    def likeness(old, new):
        return LCSseq.normalized_similarity(olds.get(old, ""), news.get(new, ""))

    rest = [(a, b) for a, b in missed if likeness(a, closer.get(a)) <= likeness(a, b)]
    print(f"  of the others, paired with a closer rule: {len(missed) - len(rest)}; left: {rest}")


def peak_memory(pdf):
    with tempfile.TemporaryDirectory() as folder:
        for copies in (1, 4):
            with pypdfium2.PdfDocument.new() as longer, pypdfium2.PdfDocument(pdf) as once:
                for _ in range(copies):
                    longer.import_pages(once)
                longer.save(f"{folder}/book.pdf")
                call = [sys.executable, "-c", PEAK, ROOT / "src", folder, f"{folder}/book.pdf"]
                peak = int(subprocess.run(call, capture_output=True, check=True).stdout)
                print(f"  {len(longer)} pages: {peak // 1024} MB")


def main(folder, builds):
    for pdf in sorted(folder.glob("*.pdf")):
        with pypdfium2.PdfDocument(pdf) as document, tempfile.TemporaryDirectory() as project:
            pages, start = len(document), time.perf_counter()
            report = Project(project).import_book(pdf, "book")
            speed = pages / (time.perf_counter() - start)
            print(f"{pdf.name}: {pages} pages, {speed:.1f} a second\n  words: {report['words']}")
            if builds:
                built_sizes(project, pdf)
        document = read_document(pdf)
        book = import_book(document)
        words_kept(book, pdf)
        running_heads(book, pdf)
        score_pictures(pdf, document, pdf.with_suffix(".pictures.tsv"))
        if (listing := pdf.with_suffix(".rules.tsv")).exists():
            against_list(book, listing)
        if (text_file := pdf.with_suffix(".txt")).exists():
            against_text(book, text_file)
            peak_memory(pdf)
    for published in folder.glob("*-*-*.json"):
        prefix, *names = published.stem.rsplit("-", 2)
        against_published_diff(*(folder / f"{prefix}-{name}.txt" for name in names), published)


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--build"]):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), len(sys.argv) > 2)
