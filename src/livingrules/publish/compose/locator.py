"""Where an edit stands, in the fewest words that lead a reader there and nowhere else.

The words come from the text that the edit met, and not from those that its patch quotes.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from livingrules.model.edition import Edition, Effect, Site
from livingrules.model.errata import Insert
from livingrules.patch.expand import fill
from livingrules.prose import entries
from livingrules.prose.entries import (
    BREAK,
    CLOSERS,
    SEPARATORS,
    UNQUOTABLE,
    Entry,
    EntryWord,
    length,
    spelt,
)
from livingrules.prose.grids import cell_at
from livingrules.prose.markdown import Span
from livingrules.prose.placeholders import find_placeholders
from livingrules.prose.running_text import set_apart
from livingrules.prose.structure import inside, structure_of
from livingrules.prose.words import fold
from livingrules.publish.compose import news
from livingrules.publish.compose.labels import apart_in_words, counted, within_quotes

_SHORT_TEXT = 40  # words; in more, a reader cannot count sentences or find one word at a glance
_LONG_TEXT = 150  # words; in more, a quote needs its paragraph
_FEW_WORDS = 3
_MOST_CONTEXT = 6  # words on each side
_WIDEST = 16  # words and signs on each side, where other entries are quoted too
_REACH = 60  # words on each side, among which a repeated phrase can shift an edit


@dataclass(frozen=True)
class Location:
    """An edit as a reader finds it: the words to look for, and what they become.

    `old` or `new` is empty where words only come or go. `where` is the part to look in.
    `beside` places new words, and `which` names the occurrence of words that are repeated.
    """

    old: str
    new: str
    where: str = ""
    beside: str = ""
    which: str = ""

    @property
    def position(self) -> str:
        """The words that end a phrase about it, each part with a space before it."""
        return f" {self.beside}".rstrip() + (f" at {self.which}" if self.which else "")


@dataclass(frozen=True)
class _Swap:
    """The words from `start` to `end` give way to `new`."""

    start: int
    end: int
    new: tuple[EntryWord, ...]


class Locator:
    """A finder of the quotes that lead a reader to each edit of an edition.

    It finds none where the project does not hold the printed words, as in a digest.
    """

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._texts: dict[int, _Text] = {}
        # The edits of one sheet all meet the same text.
        met: dict[object, _Text] = {}
        in_force = {applied.change.ref for applied in edition.log}
        for applied in (*(edition.marks.copy.log if edition.marks else ()), *edition.log):
            for effect in applied.effects:
                site, change = effect.site, applied.change
                if site is None or edition.game.is_digest:
                    continue
                key = (change.sheet, change.variant, effect.name, site.cell, site.text.text)
                text = met.setdefault(key, _Text(edition, effect, site))
                if change.ref in in_force and effect.action not in ("note", "review"):
                    text.sites[change.ref, site.span] = site
                self._texts[id(site)] = text

    def of(self, site: Site | None, as_typed: bool = False) -> Location | None:
        """`as_typed` keeps the old words whole, for new ones that are printed as a block."""
        text = self._texts.get(id(site))
        return text.location(site, as_typed) if site and text and not text.has_gaps else None

    def scope(self, site: Site | None) -> str:
        """Such as: the sentence “Roll a die … is lost.” Empty where counting will do."""
        text = self._texts.get(id(site))
        return text.scope(site) if site and text and not text.has_gaps else ""


class _Text:
    """One text as a sheet found it, with all of that sheet's edits to it."""

    def __init__(self, edition: Edition, effect: Effect, site: Site) -> None:
        self.sites: dict[tuple[str, Span], Site] = {}
        self._edition, self._effect, self._text = edition, effect, site.text
        self._source, self._markdown = site.text.text, site.is_markdown
        self.has_gaps = any(found.kind == "gap" for found in find_placeholders(self._source))

    def location(self, site: Site, as_typed: bool) -> Location | None:
        words = self._words
        if not words:
            return None
        swap = _Swap(*self._positions(site.span), ()) if as_typed else self._swap(site)
        touched = (*words[swap.start : swap.end], *swap.new)
        if not (touched or as_typed) or any(w.text == UNQUOTABLE for w in touched):
            return None
        if not touched:  # a block that comes: its place is quoted like that of any new word
            swap = _Swap(swap.start, swap.end, (EntryWord("", 0, False),))
        operation = site.edit.operation
        leans_back = not (isinstance(operation, Insert) and operation.side == "before")
        near, far = self._quotes(swap, leans_back)
        if not near:
            return None
        quote, where, which = self._chosen(near, far)
        old = spelt(words[slice(*quote)])
        gone = words[swap.start : min(swap.end, quote[1])]
        if gone and not swap.new and (as_typed or old.count(spelt(gone)) == 1):
            around = f"in “{within_quotes(old)}”" if spelt(gone) != old else ""
            return Location(spelt(gone), "", where, around, which)
        if swap.start == swap.end and not quote[0] < swap.start < quote[1]:
            side = "after" if swap.start >= quote[1] else "before"
            return Location("", spelt(swap.new), where, f"{side} “{within_quotes(old)}”", which)
        return Location(old, spelt(self._corrected(quote, swap)), where, "", which)

    def scope(self, site: Site) -> str:
        is_as_printed = not self._unsettled and all(one == site for one in self.sites.values())
        apart = set_apart(self._source) if self._markdown else []  # a reader would count otherwise
        if site.unit == "text" or (self._length <= _SHORT_TEXT and is_as_printed and not apart):
            return ""
        if site.scope in apart and site.scope not in structure_of(self._source).asides:
            return apart_in_words(self._source, site.scope)
        if cell := self._cell(site.scope[0]):
            is_all = any(span == site.scope for span in structure_of(self._source).columns)
            if is_all:
                return cell
        start, end = self._positions(site.scope)
        opening = self._opening(start, end)
        if opening is None:
            return ""
        closing = end - 1
        while closing > opening and length(self._words[closing:end]) < _FEW_WORDS - 1:
            closing -= 1
        if length(self._words[opening:closing]) < _FEW_WORDS:
            return f"the {site.unit} “{self._spelt(start, end)}”"
        return f"the {site.unit} “{self._spelt(start, opening)} … {self._spelt(closing, end)}”"

    @cached_property
    def _words(self) -> list[EntryWord]:
        return entries.words_in(entries.characters(self._source, self._markdown))

    @cached_property
    def _length(self) -> int:
        return length(self._words)

    @cached_property
    def _offsets(self) -> list[int]:
        return [word.at for word in self._words]

    @cached_property
    def _sentences(self) -> list[Span]:
        return [self._positions(s) for s in structure_of(self._source, self._markdown).sentences]

    @cached_property
    def _openings(self) -> list[tuple[int, str]]:
        return [(at, _folded(self._words[at : at + _REACH])) for at, _ in self._sentences]

    @cached_property
    def _swaps(self) -> list[_Swap]:
        return [self._swap(site) for site in self.sites.values()]

    @cached_property
    def _unsettled(self) -> set[int]:
        """Positions where the reader's copy has other words, as an earlier sheet changed them."""
        found: set[int] = set()
        for start, end, piece in self._text.located():
            if news.is_in_copy(self._edition, piece) == bool(piece.removed):
                first, last = self._positions((start, end))
                found.update(range(first, max(last, first + 1)))
        return found

    @cached_property
    def _wordings(self) -> list[str]:
        """All that a reader may search: the text as the edit met it and as the copy prints it."""
        edition, effect = self._edition, self._effect
        wordings = [_folded(self._words), self._searchable(news.old_wording(edition, self._text))]
        copy = edition.marks.copy if edition.marks else edition
        rule = copy.rule_by_uid.get(effect.name or "") if effect.kind == "rule" else None
        if rule and self._markdown:
            wordings.append(self._searchable(news.old_wording(edition, fill(rule.text, copy))))
        return wordings

    @cached_property
    def _title(self) -> str:
        """That of the rule whose text this is."""
        is_rule = self._effect.kind == "rule" and self._markdown
        rule = self._edition.rule_by_uid.get(self._effect.name or "") if is_rule else None
        return news.old_wording(self._edition, rule.title) if rule else ""

    def _searchable(self, source: str) -> str:
        return _folded(entries.words_in(entries.characters(source, self._markdown)))

    def _positions(self, span: Span) -> Span:
        return bisect_left(self._offsets, span[0]), bisect_left(self._offsets, span[1])

    def _spelt(self, start: int, end: int) -> str:
        return within_quotes(spelt(self._words[start:end]).replace(UNQUOTABLE, "[…]"))

    def _swap(self, site: Site) -> _Swap:
        """What the edit really alters."""
        shown, (start, end) = entries.characters(self._source, self._markdown), site.span
        # Within a line, "2. " or "- " starts no list.
        lead = "" if "\n" in site.new else "x "
        typed = entries.words_in(entries.characters(lead + site.new, self._markdown))[
            bool(lead) : -1
        ]
        text = "".join(" " * (w.is_spaced and n > 0) + w.text for n, w in enumerate(typed))
        if start == end:
            text = " " * (text[:1] not in ",;:.!?)") + text + " "
        first, last = self._positions(site.span)
        skipped, words = max(first - _REACH, 0), self._words
        skipped += words[skipped].text == BREAK  # no text starts with one
        left = bisect_left(shown, (words[skipped].at, "")) if skipped else 0
        right = (
            bisect_left(shown, (words[last + _REACH].at, "")) if words[last + _REACH :] else None
        )
        ahead, behind = (bisect_left(shown, (at, "")) for at in (start, end))
        old = entries.words_in(shown[left:right])
        new = entries.words_in(
            [*shown[left:ahead], *((start, c) for c in text), *shown[behind:right]]
        )
        head = _shared(old, new)
        tail = _shared(old[head:][::-1], new[head:][::-1])
        size, longer = abs(len(new) - len(old)), max(old, new, key=len)
        if head + tail == min(len(old), len(new)) and size:
            # Words that only come or go can be cut out at several places; one may start an entry.
            first = head
            while first and longer[first - 1].text == longer[first - 1 + size].text:
                first -= 1
            starts = (n for n in range(head, first - 1, -1) if _starts_entry(longer, n))
            best = next(starts, head)
            head, tail = best, tail + head - best
        return _Swap(skipped + head, skipped + len(old) - tail, tuple(new[head : len(new) - tail]))

    def _quotes(self, swap: _Swap, leans_back: bool) -> tuple[list[Span], list[Span]]:
        """What could be quoted, best first: within the edit's own entries, then with others."""
        words, is_insertion = self._words, swap.start == swap.end
        (start, end), leans_back = self._core(swap, leans_back)
        first = start - (is_insertion and leans_back)
        last = max(first, end - 1)
        before, after = self._entries(first), self._entries(last)
        left = next((e for e in reversed(before) if e.start <= first), before[0])
        right = next((e for e in reversed(after) if e.start <= last), after[0])
        low, high = min(left.start, start), max(right.end, end)
        starts = [n for n in range(low, start) if not words[n].is_sign][-_MOST_CONTEXT:]
        ends = [n + 1 for n in range(end, high) if not words[n].is_sign][:_MOST_CONTEXT]
        starts = [low] if left.is_listed else [*starts, start]
        ends = [high] if right.is_listed else [end, *ends]
        enough = _FEW_WORDS if self._length > _SHORT_TEXT else 1

        def cost(quote: Span) -> tuple[bool, bool, float]:
            size, (a, b) = length(words[slice(*quote)]), quote
            dangles = end < b < high and len(words[b - 1].text) <= _FEW_WORDS
            is_awry = is_insertion and (b > end if leans_back else a < start)
            is_unpaired = sum((w.text == "(") - (w.text == ")") for w in words[a:b]) != 0
            penalty = 1.5 * dangles + 2 * is_awry + 2 * is_unpaired + 0.1 * (a < start)
            is_scant = size < enough and quote != (low, high)
            return self._is_disturbed(quote, swap), is_scant, size + penalty

        def usable(starts: Iterable[int], ends: Iterable[int]) -> list[Span]:
            fit = (q for q in product(starts, ends) if length(words[slice(*q)]))
            kept = (q for q in fit if all(w.text != UNQUOTABLE for w in words[slice(*q)]))
            return sorted(dict.fromkeys(kept), key=cost)

        far = usable(
            (n for n in (low, *(e.start for e in before)) if start - _WIDEST <= n <= low),
            (n for n in (high, *(e.end for e in after)) if high <= n <= end + _WIDEST),
        )
        return usable(starts, ends) or far or usable([start], [end]), far

    def _core(self, swap: _Swap, leans_back: bool) -> tuple[Span, bool]:
        """The words that any quote holds, and whether new ones are placed by those before them."""
        words, start, end = self._words, swap.start, swap.end
        if start < end:
            # The comma or the break goes with its entry, unsaid.
            while not swap.new and length(words[start:end]) and words[end - 1].text in SEPARATORS:
                end -= 1
            return (start, end), leans_back
        if start == len(words):
            return (start - 1, start - 1), True
        opens, closes = start == 0 or words[start - 1].text == BREAK, words[start].text == BREAK
        return (start, end), closes or (leans_back and not opens)

    def _entries(self, at: int) -> list[Entry]:
        """Those of the sentence that holds that word, or that it ends."""
        index = max(bisect_right(self._sentences, (at, len(self._words))) - 1, 0)
        structure = structure_of(self._source, self._markdown)
        start, end = structure.sentences[index]
        holders = (*(item.words for item in structure.items), *structure.columns)
        return entries.entries_of(self._words, self._sentences[index], at, (start, end) in holders)

    def _is_disturbed(self, quote: Span, own: _Swap) -> bool:
        """Whether other changes alter the words that it quotes around the edit's own."""
        around = {*range(quote[0], own.start), *range(own.end, quote[1])}
        return bool(around & self._unsettled) or any(self._others(quote, own))

    def _others(self, quote: Span, own: _Swap) -> Iterator[_Swap]:
        return (s for s in self._swaps if s != own and s.start < quote[1] and quote[0] < s.end)

    def _corrected(self, quote: Span, own: _Swap) -> list[EntryWord]:
        """The quoted words with all of the sheet's edits, so that two entries never disagree."""
        swaps = [own, *(s for s in self._others(quote, own) if inside((s.start, s.end), quote))]
        words, at = [], quote[0]
        for swap in sorted(swaps, key=lambda swap: (swap.start, swap.end)):
            words += [*self._words[at : swap.start], *swap.new]
            at = swap.end
        return words + self._words[at : quote[1]]

    def _chosen(self, near: list[Span], far: list[Span]) -> tuple[Span, str, str]:
        """The quote, the part to look in, and which occurrence it is."""
        words = self._words
        first, last = near[0]
        start = next((n for n in range(first, 0, -1) if words[n - 1].text == BREAK), 0)
        end = next(n for n in range(last - 1, len(words)) if words[n].text == BREAK)
        cell = self._cell(words[start].at)
        block = cell or self._block(start, end)
        # Where to look, and what a reader searches there; the widest part that will do is named.
        parts = [(block, [_folded(words[start:end])])] if block else []
        if not (cell or (block and self._length > _LONG_TEXT)):
            parts.insert(0, ("", self._wordings))
        for opens, closes in () if cell else self._sentences:
            if opens <= first and last <= closes and (opening := self._opening(opens, closes)):
                where = f"the sentence that starts “{self._spelt(opens, opening)}”"
                parts.append((where, [_folded(words[opens:closes])]))
        for quotes in (near, far):
            for where, wordings in parts:
                if quote := next((q for q in quotes if self._is_alone(q, wordings, where)), None):
                    return quote, where, ""
        count = _count(words[first:last], _folded(words[start if block else 0 : last]))
        return near[0], block, counted("occurrence", count) + " in the text" * (not block)

    def _is_alone(self, quote: Span, wordings: Sequence[str], where: str) -> bool:
        words = self._words[slice(*quote)]
        is_in_title = not where and f" {spelt(words)} " in f" {self._title} "
        return not is_in_title and all(_count(words, wording) <= 1 for wording in wordings)

    def _cell(self, offset: int) -> str:
        cell = cell_at(self._source, offset) if self._markdown else None
        if cell is None:
            return ""
        rows, table = cell.grid.rows, "the table"
        if cell.others:
            is_clear = rows[0][0] and all(one.rows[0][0] != rows[0][0] for one in cell.others)
            headed = f"the table that starts “{within_quotes(rows[0][0])}”"
            table = headed if is_clear else counted("table", cell.table + 1)
        column = _named("column", rows[0], cell.column)
        if not cell.row:
            return f"the heading of {counted('column', cell.column + 1)} of {table}"
        return f"{_named('row', [row[0] for row in rows[1:]], cell.row - 1)}, {column} of {table}"

    def _block(self, start: int, end: int) -> str:
        """The paragraph or item by its first words; empty if it is the only one, or has a twin."""
        opening = self._opening(start, end)
        if opening is None or (start, end) == (0, len(self._words) - 1):
            return ""
        at = self._words[start].at
        is_item = any(inside((at, at), item.words) for item in structure_of(self._source).items)
        noun = "item" if is_item else "paragraph"
        return f"the {noun} that starts “{self._spelt(start, opening)}”"

    def _opening(self, start: int, end: int) -> int | None:
        """The end of the first words that no other sentence starts with."""
        words = self._words
        rivals = [wording for first, wording in self._openings if first != start]
        for stop in range(start + 1, min(end, start + _WIDEST) + 1):
            quote, size = _folded(words[start:stop]), length(words[start:stop])
            following = words[min(stop, end - 1)]
            is_phrase = size > 1 and following.text in SEPARATORS
            is_enough = size >= _FEW_WORDS and len(words[stop - 1].text) > _FEW_WORDS
            is_cut_well = following.is_spaced and not following.text[0].isdigit()
            if (stop == end or is_phrase or (is_enough and is_cut_well)) and all(
                not f"{rival} ".startswith(f"{quote} ") for rival in rivals
            ):
                return stop
        return None


def _named(noun: str, names: Sequence[str], index: int) -> str:
    name = names[index]
    is_clear = name and names.count(name) == 1
    return f"{noun} “{within_quotes(name)}”" if is_clear else counted(noun, index + 1)


def _starts_entry(words: Sequence[EntryWord], at: int) -> bool:
    return at == 0 or words[at - 1].text in SEPARATORS | CLOSERS | {".", "!", "?"}


def _shared(old: Sequence[EntryWord], new: Sequence[EntryWord]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((n for n, (a, b) in pairs if a.text != b.text), min(len(old), len(new)))


def _folded(words: Sequence[EntryWord]) -> str:
    """Without letter case and punctuation, which a reader passes over."""
    kept = (word.text for word in words if word.text == BREAK or not word.is_sign)
    return fold(" ".join(kept)).casefold()


def _count(quote: Sequence[EntryWord], wording: str) -> int:
    """As a reader would find it: in any letter case, as a plural, and within a hyphenated word."""
    words = _folded(quote)
    ending = r"(?![0-9]|[.,][0-9])" if words[-1:].isdigit() else r"(?:e?s)?(?![a-z])"
    return len(re.findall(rf"(?<![a-z0-9])(?<![0-9][.,])(?={re.escape(words)}{ending})", wording))
