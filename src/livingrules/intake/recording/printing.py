"""A new printing as wanted rules: ours, with only the words that it really changes."""

from dataclasses import dataclass

from livingrules.compare.pairing import Candidate, pair_rules
from livingrules.intake.anchoring import Keys
from livingrules.intake.importing.book import import_book
from livingrules.intake.importing.editions import essence, picture_labels
from livingrules.intake.importing.markdown import inline_markdown
from livingrules.intake.importing.outline import FRONT_MATTER, ImportedRule
from livingrules.intake.reading.blocks import Document, Run
from livingrules.intake.recording.hunks import Token, hunks
from livingrules.intake.recording.wanted import Wanted, WantedRule
from livingrules.model.book import Rule
from livingrules.model.diagnostics import Place, failure, warning
from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked
from livingrules.patch.expand import fill
from livingrules.prose.markdown import Span
from livingrules.prose.placeholders import find_placeholders
from livingrules.prose.splicing import Splice, splice
from livingrules.prose.structure import structure_of
from livingrules.prose.words import TOKEN, plain_text, words_of

_LEAST_SHARE = 0.3  # of our rules that a printing of this game has


@dataclass(frozen=True)
class _Text:
    source: str
    tokens: list[Token]

    def span(self, which: range) -> Span:
        return self.tokens[which[0]].span[0], self.tokens[which[-1]].span[1]

    def keys(self, which: range, margin: int = 0) -> str:
        return "".join(
            token.key for token in self.tokens[max(which.start - margin, 0) : which.stop + margin]
        )


def read_printing(document: Document, file: str, edition: Edition) -> Wanted:
    place = Place(file)
    if edition.game.is_digest:
        hint = "import that file as a game of its own, or edit what `show` prints"
        raise failure(place, "a digest is not in the words of any printing", hint)
    ours = [rule for rule in edition.rules if not rule.deleted_by]
    theirs = [r for r in import_book(document).rules if r.id != FRONT_MATTER or edition.rule(r.id)]
    pairs = pair_rules(
        [Candidate(r.id, r.title.text, plain_text(fill(r.text, edition).text)) for r in ours],
        [Candidate(r.id, r.title, plain_text(r.text)) for r in theirs],
    )
    if len(pairs) < _LEAST_SHARE * len(ours):
        message = f"it has only {len(pairs)} of the game's {len(ours)} rules"
        raise failure(place, message, "check that it is a whole printing of this game")
    wanted, counterpart = Wanted(is_whole=True), {new: ours[old] for old, new in pairs.items()}
    numbers = {rule.id for rule in theirs}
    labels = picture_labels(r.text.text for r in ours) & picture_labels(r.text for r in theirs)
    for position, new in enumerate(theirs):
        rule = counterpart.get(position)
        if rule is None:
            wanted.rules.append(WantedRule(new.id, new.title, new.text, place, new.parent))
            continue
        # An id that the importer made of a heading is no printed number, and can stay.
        number = new.id if new.number or rule.id in numbers else rule.id
        wanted.rules.append(
            WantedRule(number, *_words(rule, new, edition, labels, wanted, place), place)
        )
    return wanted


def _words(
    rule: Rule, new: ImportedRule, edition: Edition, labels: set[str], wanted: Wanted, place: Place
) -> tuple[str, str]:
    title, text = rule.title.text, new.text
    if essence(title + plain_text(rule.text.text)) == essence(new.title + plain_text(text)):
        return title, rule.text.text
    if essence(fill(rule.title, edition, False).text).casefold() != essence(new.title).casefold():
        title = new.title
    ours, theirs = _tokens(rule.text.text, edition), _tokens(text, None)
    splices = []
    for gone, added in hunks(ours.tokens, theirs.tokens, near=1):
        if essence(ours.keys(gone, 1)) == essence(theirs.keys(added, 1)):
            continue
        sides = ((ours, gone), (theirs, added))
        typed = (one.source[slice(*one.span(which))] for one, which in sides if which)
        if all(line in labels for words in typed for line in words.split("\n\n")):
            continue
        held = _placeholder_in(ours, gone)
        if held is None:
            splices.append(_splice(ours, gone, theirs, added))
        elif cell := _cell_edit(ours, gone, theirs, added, edition):
            wanted.edits += [cell] * (cell not in wanted.edits)
        else:
            message = f"rule {rule.id} may differ in this printing at or beside {held}"
            wanted.warnings.append(
                warning(place, message, "that is not recorded; compare it by eye")
            )
    result = splice(Tracked.of(rule.text.text), splices)
    return title, text if result.misprint and "{{" not in rule.text.text else result.text.text


def _tokens(source: str, edition: Edition | None) -> _Text:
    """The words that a placeholder prints all have its span."""
    words, tokens = words_of(source), []
    starts = {start for start, _ in structure_of(source).sentences}
    for found in TOKEN.finditer(words.signs):
        span = words.source_span(*found.span(), source)
        keys = [words.text[slice(*found.span())]]
        if edition and found[0].startswith("{{"):
            printed = words_of(fill(Tracked.of(source[slice(*span)]), edition).text)
            keys = [printed.text[slice(*one.span())] for one in TOKEN.finditer(printed.signs)]
        leads = any(
            span[0] - marks in starts
            for marks in range(4)
            if not source[span[0] - marks : span[0]].strip("*_")
        )
        tokens += [Token(key, span, leads) for key in keys]
    return _Text(source, tokens)


def _placeholder_in(ours: _Text, gone: range) -> str | None:
    spans = [ours.tokens[n].span for n in gone]
    if not gone and 0 < gone.start < len(ours.tokens):
        before, after = ours.tokens[gone.start - 1].span, ours.tokens[gone.start].span
        spans = [before] if before == after else []
    typed = (ours.source[slice(*span)] for span in spans)
    return next((words for words in typed if words.startswith("{{")), None)


def _cell_edit(
    ours: _Text, gone: range, theirs: _Text, added: range, edition: Edition
) -> Keys | None:
    typed = ours.source[slice(*ours.span(gone))] if gone and added else ""
    found = list(find_placeholders(typed))
    if len(found) != 1 or found[0].kind != "cell" or found[0].end - found[0].start != len(typed):
        return None
    if sum(token.span == ours.span(gone) for token in ours.tokens) != len(gone):
        return None
    table, row, column = found[0].arguments
    was = fill(Tracked.of(typed), edition, markdown=False).text
    return {
        "table": table,
        "row": row,
        "column": column,
        "was": was,
        "set": _plain(theirs, theirs.span(added)),
    }


def _plain(text: _Text, span: Span) -> str:
    structure = structure_of(text.source)
    hidden = {at for mark in structure.marks + structure.hidden for at in range(*mark)}
    return "".join(text.source[at] for at in range(*span) if at not in hidden)


def _splice(ours: _Text, gone: range, theirs: _Text, added: range) -> Splice:
    at = (
        ours.tokens[gone.start - 1].span[1]
        if gone.start
        else ours.tokens[0].span[0]
        if ours.tokens
        else 0
    )
    span = ours.span(gone) if gone else (at, at)
    if not added:
        return Splice(span, "", "new")
    start, end = theirs.span(added)
    runs = [run for run in structure_of(theirs.source).runs if run[0] < end and start < run[1]]
    is_whole = not theirs.source[runs[0][0] : start].strip("*_") and not theirs.source[
        end : runs[-1][1]
    ].strip("*_")
    own = next((run for run in structure_of(ours.source).runs if run[0] <= at <= run[1]), None)
    if is_whole and not gone and gone.start and own and not ours.source[at : own[1]].strip("*_"):
        previous = max(
            (run[1] for run in structure_of(theirs.source).runs if run[1] <= start), default=0
        )
        return Splice((own[1], own[1]), theirs.source[previous : runs[-1][1]], "new", "block")
    words = inline_markdown((Run(_plain(theirs, (max(start, runs[0][0]), min(end, runs[0][1])))),))
    if len(runs) > 1:
        last = inline_markdown((Run(_plain(theirs, (runs[-1][0], end))),))
        words += theirs.source[runs[0][1] : runs[-1][0]] + last
    is_spaced = theirs.source[:start].rstrip("*_")[-1:].isspace()
    was_spaced = ours.source[: span[0]].rstrip("*_")[-1:].isspace()
    return Splice(span, words, "new", "kept" if gone and is_spaced == was_spaced else "prose")
