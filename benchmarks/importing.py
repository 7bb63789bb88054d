"""How well and how fast real rulebooks are imported.

python benchmarks/importing.py FOLDER

For each BOOK.pdf in FOLDER, it uses what lies beside it: BOOK.rules.tsv (id, page and first line of
each dotted rule), or BOOK.txt (the same book as text). OLD.txt and NEW.txt are compared with
PREFIX-OLD-NEW.json, a published diff of the two. Words are counted with pdftotext.
"""

import csv
import json
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections import Counter
from pathlib import Path

import pypdfium2
from rapidfuzz.distance import LCSseq

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "src"))

from livingrules import Project  # noqa: E402
from livingrules.importer.book import import_book  # noqa: E402
from livingrules.importer.editions import essence  # noqa: E402
from livingrules.prose.words import plain_text  # noqa: E402
from livingrules.readers.files import read_document  # noqa: E402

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


def printed(rule):
    """With the numbers of its lists, which `plain_text` takes for markup."""
    return f"{rule.number} {rule.title} {rule.text}"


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
    text = subprocess.run(
        ["pdftotext", pdf, "-"], capture_output=True, text=True, check=True
    ).stdout
    ours = letters(" ".join(map(printed, book.rules)))
    contents = {one.where for one in book.left_out if one.what == "table of contents"}
    heads = {one.where: one.text for one in book.left_out if one.what.startswith("running")}
    total = kept = 0
    for number, page in enumerate(text.split("\f"), 1):
        for line in page.splitlines() if number not in contents else ():
            words = [word for word in map(letters, line.split()) if word]
            if len(words) < 3 or letters(line) in letters(heads.get(number, "")):
                continue
            runs = [n for n in range(len(words) - 2) if "".join(words[n : n + 3]) in ours]
            total += len(words)
            kept += len({n + step for n in runs for step in range(3)})
    bodies = letters(" ".join(printed(rule) for rule in book.rules if rule.number))
    inside = sum(len(letters(head)) > 20 and letters(head) in bodies for head in heads.values())
    print(f"  words kept: {kept / total:.2%} of {total}; running heads inside a rule: {inside}")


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


def main(folder):
    for pdf in sorted(folder.glob("*.pdf")):
        with pypdfium2.PdfDocument(pdf) as document, tempfile.TemporaryDirectory() as project:
            pages, start = len(document), time.perf_counter()
            Project(project).import_book(pdf, "book")
            print(f"{pdf.name}: {pages / (time.perf_counter() - start):.0f} pages a second")
        book = import_book(read_document(pdf))
        words_kept(book, pdf)
        if (listing := pdf.with_suffix(".rules.tsv")).exists():
            against_list(book, listing)
        if (text_file := pdf.with_suffix(".txt")).exists():
            against_text(book, text_file)
            peak_memory(pdf)
    for published in folder.glob("*-*-*.json"):
        prefix, *names = published.stem.rsplit("-", 2)
        against_published_diff(*(folder / f"{prefix}-{name}.txt" for name in names), published)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
