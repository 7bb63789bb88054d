"""Two rulebook files as editions that differ only where their words do."""

import re
from dataclasses import replace
from pathlib import PurePath

from livingrules.compare.pairing import Candidate, pair_rules
from livingrules.compare.words import differences
from livingrules.intake.importing.book import ImportedBook, import_book
from livingrules.intake.importing.files import title_of
from livingrules.intake.importing.markdown import paragraph_markdown
from livingrules.intake.importing.outline import ImportedRule
from livingrules.intake.reading.blocks import Document, Run
from livingrules.model.book import Rule
from livingrules.model.diagnostics import Place
from livingrules.model.edition import Edition
from livingrules.model.game import BASE, Game
from livingrules.model.tracked import Tracked
from livingrules.prose.readable import readable
from livingrules.prose.words import fold

_TYPED_SIGNS = {"…": "...", "®": "(R)", "™": "(TM)", "©": "(C)", "×": "x", "½": "1/2", '"': "'"}
# A hyphen between letters is hyphenation; any other dash may be a minus sign or a range.
_LAYOUT = re.compile(r"(?<=[^\W\d])-\s*(?=[^\W\d])|-(?=-)|[\s•|]")
_EDGE = re.compile(r"\S*")


def comparable_editions(
    old: Document, new: Document, names: tuple[str, str]
) -> tuple[Edition, Edition]:
    """A rule and its counterpart have the same uid."""
    books = import_book(old, new.blocks), import_book(new, old.blocks)
    olds, news = (list(book.rules) for book in books)
    pairs = pair_rules(*([Candidate(r.id, r.title, r.text) for r in side] for side in (olds, news)))
    for before, after in pairs.items():
        olds[before], news[after] = _laid_out_alike(olds[before], news[after])
    old_uids = [str(pairs.get(n, f"old {n}")) for n in range(len(olds))]
    return (
        _edition(books[0], names[0], olds, old_uids),
        _edition(books[1], names[1], news, [str(n) for n in range(len(news))]),
    )


def laid_out_like(old: str, new: str) -> str:
    """`new` with the words of `old`, wherever more than layout and typography differ. Plain text."""
    if essence(old) == essence(new):
        return new
    parts, position = [], 0
    for (first, last), (start, end) in differences(old, new):
        if essence(_whole_words(old, first, last)) == essence(_whole_words(new, start, end)):
            continue
        if (first, last) != (start, end) and not essence(old[first:last] + new[start:end]):
            continue
        words = old[first:last]
        before = " " * bool(words and old[first - 1 : first].isspace())
        after = " " * bool(words and old[last : last + 1].isspace())
        parts += [new[position:start], before, words, after]
        position = end
    return "".join([*parts, new[position:]])


def essence(text: str) -> str:
    text = fold(text)
    for sign, typed in _TYPED_SIGNS.items():
        text = text.replace(sign, typed)
    return _LAYOUT.sub("", text)


def _whole_words(text: str, start: int, end: int) -> str:
    before, after = _EDGE.match(text[max(start - 40, 0) : start][::-1]), _EDGE.match(text, end)
    return (before[0][::-1] if before else "") + text[start:end] + (after[0] if after else "")


def _laid_out_alike(old: ImportedRule, new: ImportedRule) -> tuple[ImportedRule, ImportedRule]:
    if (old.title, old.text) == (new.title, new.text):
        return old, new
    was, now = readable(old.text, True), readable(new.text, True)
    if bool(old.title) != bool(new.title) and was and now:  # one book's type tells a title apart
        was, now = (f"{r.title}. {text}".removeprefix(". ") for r, text in ((old, was), (new, now)))
        old, new = replace(old, title=""), replace(new, title="")
    is_recased = essence(old.title).casefold() == essence(new.title).casefold()
    title = new.title if is_recased else laid_out_like(old.title, new.title)
    return (
        replace(old, title=title, text=_as_markdown(laid_out_like(was, now))),
        replace(new, text=_as_markdown(now)),
    )


def _as_markdown(text: str) -> str:
    return "\n\n".join(
        paragraph_markdown((Run(line),)) for line in text.splitlines() if line.strip()
    )


def _edition(book: ImportedBook, name: str, rules: list[ImportedRule], uids: list[str]) -> Edition:
    place = Place(name)
    held = tuple(
        Rule(rule.id, uid, Tracked.of(rule.title), Tracked.of(rule.text), place)
        for rule, uid in zip(rules, uids, strict=True)
    )
    stem = PurePath(name).stem
    game = Game(stem, title_of(book, stem), place, numbering=book.numbering, rules=held)
    return Edition(game, BASE, held, {})
