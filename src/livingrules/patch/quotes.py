"""Finding an edit's quoted words exactly, or saying why they are not there."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice

from livingrules.model.errata import Occurrence, Target
from livingrules.patch.miss import Miss, miss, quoted
from livingrules.patch.targets import Context, Passage, reads
from livingrules.prose.markdown import Span
from livingrules.prose.pictures import find_pictures, without_pictures
from livingrules.prose.placeholders import find_placeholders
from livingrules.prose.rewording import ahead_of_marks, past_marks
from livingrules.prose.structure import holding, overlapping, structure_of, structure_within
from livingrules.prose.words import find_in_pairs, find_words, plain_text, words_of

Match = tuple[Passage, Span]
_MOST_SHOWN = 4
_MOST_COMPARED = 400


def find_all(quote: str, passages: Sequence[Passage]) -> list[Match]:
    return [
        (passage, span)
        for passage in passages
        for span in find_words(
            quote, passage.source, passage.selection.span, passage.slot.is_markdown
        )
        if _is_a_phrase(passage, span, quote)
    ]


def locate(
    context: Context,
    target: Target,
    passages: Sequence[Passage],
    key: str,
    quote: str,
    occurrence: Occurrence,
    new: str = "",
) -> list[Match]:
    """The matches that the edit means. `key` is the YAML key of the quote."""
    matches = find_all(quote, passages)
    label = passages[0].label if len(passages) == 1 else str(target)
    if not matches:
        raise not_found(context, target, passages, key, quote, new)
    if occurrence is not None:
        _refuse_doubtful_count(quote, passages, matches, occurrence, label)
    if occurrence == "all":
        return _apart(matches)
    if occurrence == "last":
        return matches[-1:]
    if occurrence is None and len(matches) == 1:
        return matches
    if occurrence is not None and occurrence <= len(matches):
        return [matches[occurrence - 1]]
    shown = [f"{n}: {_in_context(*match)}" for n, match in enumerate(matches[:_MOST_SHOWN], 1)]
    times = "only once" if len(matches) == 1 else f"{len(matches)} times"
    if occurrence:
        message = f"{quoted(quote)} is in {label} {times}, so there is no occurrence {occurrence}"
        raise miss("occurrence", message, "count only whole words within the scope", *shown)
    narrow = '"at:"' if len(passages) == 1 else '"row:" and "column:"'
    hint = f'quote more words, narrow it with {narrow}, or add "occurrence:" with a number, last or all'
    raise miss(key, f"{quoted(quote)} is in {label} {times}", hint, *shown)


def _refuse_doubtful_count(
    quote: str,
    passages: Sequence[Passage],
    matches: list[Match],
    occurrence: Occurrence,
    label: str,
) -> None:
    """Where it matters to the count whether 2,5 is one number or two."""
    order = {passage.slot: index for index, passage in enumerate(passages)}
    chosen, at = matches[min(occurrence, len(matches)) - 1 if isinstance(occurrence, int) else -1]
    for passage in passages:
        markdown = passage.slot.is_markdown
        for span in find_in_pairs(quote, passage.source, passage.selection.span, markdown):
            is_later = (order[passage.slot], span) > (order[chosen.slot], at)
            if occurrence == "all" or is_later == (occurrence == "last"):
                message = (
                    f"a number with a comma in {label} may or may not count as {quoted(quote)}"
                )
                hint = 'quote more words, or narrow it with "at:"'
                raise miss("occurrence", message, hint, _in_context(passage, span))


def not_found(
    context: Context, target: Target, passages: Sequence[Passage], key: str, quote: str, new: str
) -> Miss:
    label = passages[0].label if len(passages) == 1 else str(target)
    hint = next(_hints(context, passages, quote, new))
    nearest = reads(target.name, _nearest_sentence(passages, quote, new))
    return miss(key, f"{quoted(quote)} is not in {label}", hint, nearest)


def _hints(context: Context, passages: Sequence[Passage], quote: str, new: str) -> Iterator[str]:
    """Likely reasons, best first."""
    folded = words_of(quote).text
    for passage, (start, end) in find_all(new, passages) if new else ():
        if writer := next(filter(None, map(passage.text.writer_at, range(start, end))), None):
            yield f"{quoted(new)} is already there; {_named(context, writer)} made this change"
    for passage in passages:
        for piece in passage.text.pieces:
            if piece.removed and find_words(quote, piece.text, (0, len(piece.text))):
                yield f"{_named(context, piece.removed)} took those words out"
    for passage in passages:
        source, markdown = passage.source, passage.slot.is_markdown
        if passage.selection.unit != "text" and find_words(
            quote, source, (0, len(source)), markdown
        ):
            yield 'the words are there, but outside the part that "at:" picks'
    for passage in passages:
        source, markdown = passage.source, passage.slot.is_markdown
        pictures, bare = find_pictures(source, markdown), without_pictures(source, markdown)
        if pictures and find_words(quote, bare, (0, len(bare)), markdown):
            yield "a picture stands among those words; quote the words on one side of it"
        if any(folded in words_of(picture.labels, False).text for picture in pictures):
            yield 'those words are in a picture; replace it with "picture:", or add a "note:"'
    for passage in passages:
        seen = words_of(passage.source[slice(*passage.selection.span)]).text
        if folded in seen:
            yield "it is only part of a longer word, number or placeholder; quote that whole"
        if folded.lower() in seen.lower():
            yield "letter case counts; quote the words as they are written"
    if new and find_all(new, passages):
        yield f"{quoted(new)} is already there: this printing may not need the change"
    for passage in passages:
        for found in find_placeholders(passage.source[slice(*passage.selection.span)]):
            if found.kind in ("rule", "cell", "table"):
                yield f"if the words come from {found}, correct them there and this text follows"
    yield "quote the words as they stood before this sheet"


def _named(context: Context, change: str) -> str:
    return f"{change} (line {context.game.changes[change].place.line})"


def _nearest_sentence(passages: Sequence[Passage], quote: str, new: str) -> str:
    sentences = (
        plain_text(passage.source[start:end], passage.slot.is_markdown)
        for passage in passages
        for start, end in passage.structure.sentences
    )

    def likeness(sentence: str) -> int:
        matchers = (
            SequenceMatcher(None, words[:200].lower(), sentence[:1000].lower(), False)
            for words in (quote, new)
        )
        return max(sum(b.size**2 for b in matcher.get_matching_blocks()) for matcher in matchers)

    return max(islice(sentences, _MOST_COMPARED), key=likeness, default="")


def _in_context(passage: Passage, span: Span) -> str:
    if passage.slot.field == "cell":
        return f"{passage.where}: {passage.source}"
    before = passage.source[: span[0]].rsplit(" ", 5)[-5:]
    after = passage.source[span[1] :].split(" ", 5)[:5]
    words = f"…{' '.join(before)}[{passage.source[slice(*span)]}]{' '.join(after)}…"
    return " ".join(words.split())


def _apart(matches: list[Match]) -> list[Match]:
    kept: list[Match] = []
    for passage, span in matches:
        if not kept or kept[-1][0] is not passage or kept[-1][1][1] <= span[0]:
            kept.append((passage, span))
    return kept


def _is_a_phrase(passage: Passage, span: Span, quote: str) -> bool:
    """Words that follow one another across blocks are a phrase only if they were meant that way.

    That is so for whole sentences, or a quote of several lines; but never across a table's cells.
    """
    source, markdown = passage.source, passage.slot.is_markdown
    structure = structure_of(source, markdown)
    if holding(structure.runs, span):
        return True
    if overlapping(structure.solids, span):
        return False
    first, last = ahead_of_marks(source, span[0], markdown), past_marks(source, span[1], markdown)
    sentences = structure_within(source, (first, last), markdown).sentences
    is_whole = bool(sentences) and (sentences[0][0], sentences[-1][1]) == (first, last)
    return "\n" in quote or is_whole
