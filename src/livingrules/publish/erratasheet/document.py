"""The errata sheet's entries, set in two columns under its title."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby

from markupsafe import Markup

from livingrules.model.diagnostics import LivingRulesError
from livingrules.model.edition import Edition
from livingrules.model.errata import Sheet
from livingrules.model.tracked import Tracked
from livingrules.patch.timeline import is_official
from livingrules.publish import labels, news
from livingrules.publish.composer import Measure
from livingrules.publish.erratasheet.entries import Entry, errata_entries, sheet_in_words
from livingrules.publish.erratasheet.phrases import Phrase
from livingrules.publish.erratasheet.quoting import unfilled
from livingrules.publish.erratasheet.subjects import GROUPS
from livingrules.publish.press import Press, Setting
from livingrules.publish.typeset.columns import flow
from livingrules.publish.typeset.engine import Page
from livingrules.publish.typeset.layers import Layer

_MEASURE = Measure(column=27.5, page=27.5)  # a wide table shrinks to its column
_LEAST_ROOM_UNDER_TITLE = 240
_GAP = 18


def errata_sheet(edition: Edition, setting: Setting) -> bytes | None:
    entries = errata_entries(edition)
    if not entries:
        return None
    press = Press(edition, setting, "Errata", "errata.css", _MEASURE)
    used = {entry.change.sheet for entry in entries}
    sheets = [sheet for sheet in edition.game.sheets if sheet.name in used]
    official = [sheet for sheet in sheets if is_official(sheet)]
    newest = official[-1] if len(official) > 1 else None
    title = press.render(
        "errata-title.html",
        baseline=news.baseline_of(edition),
        sheets=[(sheet_in_words(sheet), sheet.source) for sheet in sheets],
        newest=sheet_in_words(newest) if newest else "",
        available=[
            labels.variant_name(variant)
            for variant in edition.game.variants.values()
            if variant not in edition.variants
        ],
    )
    pages = _pages(press, press.lay_out(title), list(_blocks(press, entries, newest)))
    sections = {entry.anchor: _section(edition, entry) for entry in entries}
    heads = [_running_head(page, sections) for page in pages]
    return press.finish(pages, heads)


def _pages(press: Press, title: list[Layer], blocks: Sequence[Markup]) -> list[Page]:
    set_columns = partial(press.lay_out, styles=["columns.css"])
    last = title[-1]
    if last.limit - last.bottom >= _LEAST_ROOM_UNDER_TITLE:
        with suppress(LivingRulesError):  # a tall image may need a whole column
            first, *rest = flow(set_columns, blocks, last.bottom + _GAP, level=True)
            return [*([layer] for layer in title[:-1]), [last, *first], *rest]
    return [*([layer] for layer in title), *flow(set_columns, blocks, level=True)]


def _running_head(page: Page, sections: dict[str, str]) -> str:
    shown = [sections[name] for layer in page for name in layer.anchors if name in sections]
    return " – ".join(dict.fromkeys(shown[:1] + shown[-1:]))


def _section(edition: Edition, entry: Entry) -> str:
    variant = edition.variant_of(entry.change.ref)
    return variant.title if variant else GROUPS[entry.subject.group]


def _blocks(press: Press, entries: Sequence[Entry], newest: Sheet | None) -> Iterator[Markup]:
    edition = press.composer.edition
    for (name, group), section in groupby(
        entries, lambda e: (e.change.variant, 0 if e.change.variant else e.subject.group)
    ):
        variant = edition.game.variants[name] if name else None
        yield press.render(
            "errata-section.html",
            title=variant.title if variant else GROUPS[group],
            status=(variant.status or "status not stated") if variant else "",
            summary=variant.summary if variant else "",
        )
        for _, alike in groupby(section, lambda entry: entry.subject):
            for index, entry in enumerate(alike):
                yield _entry_html(press, entry, index == 0, newest)


def _entry_html(press: Press, entry: Entry, has_head: bool, newest: Sheet | None) -> Markup:
    composer, change = press.composer, entry.change
    ruling = Tracked.of(unfilled(composer.edition, change.ruling), change.place)
    return press.render(
        "errata-entry.html",
        anchor=entry.anchor,
        place=str(change.place),
        subject=entry.subject if has_head else None,
        is_optional=bool(change.variant),
        is_newest=bool(newest and newest.name == change.sheet),
        date=labels.date_of(composer.edition, change.ref) if newest else "",
        caveat=entry.caveat,
        phrases=[_phrase_data(press, phrase) for phrase in entry.phrases],
        printed_in=entry.printed_in,
        why=change.why,
        ruling=composer.prose(ruling),
    )


def _phrase_data(press: Press, phrase: Phrase) -> dict[str, object]:
    return {
        "lead": phrase.lead,
        "look": phrase.look,
        "text": press.composer.prose(phrase.text),
        "table": press.composer.table(phrase.table) if phrase.table else "",
    }
