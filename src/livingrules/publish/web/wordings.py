"""Each part's distinct wordings, and which one each choice of variants and baseline shows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from livingrules.compare.marks import marked_since
from livingrules.model.diagnostics import LivingRulesError
from livingrules.model.edition import Edition
from livingrules.publish.compose.notices import as_book
from livingrules.publish.web.composer import PageContext, WebComposer
from livingrules.publish.web.parts import Part, authors_of, content_of, numbers_in, sources_of
from livingrules.publish.web.variants import Choice, Group, Variants


@dataclass(frozen=True)
class Baseline:
    """A copy that a reader may own. `key` names it in the page's address."""

    key: str
    label: str
    is_printing: bool
    edition: Edition


@dataclass
class Wordings:
    """The wordings that one part of the page can have.

    `shown` has, for each choice, a wording for each baseline and a last one without marks.
    """

    group: Group
    shown: dict[Choice, list[Markup]] = field(default_factory=dict)


@dataclass(frozen=True)
class Library:
    """The wordings of all the page's parts.

    `refusals` say why a choice does not compile. `samples` have, between them, every part.
    """

    parts: Mapping[Part, Wordings]
    refusals: Mapping[Choice, str]
    samples: Sequence[Edition]


def gather(variants: Variants, baselines: Sequence[Baseline], context: PageContext) -> Library:
    """Raises only at faults of the edition that was asked for; other choices are just refused."""
    official = _composers(variants.official, baselines, context)
    # What is withdrawn has a place only while the marks are those of a copy that has it.
    marked = [one.edition for one in official if _size(one.edition) > _size(variants.official)]
    parts = {part: Wordings(group) for part, group in variants.groups(marked).items()}
    choices = {group: variants.choices(group) for group in {one.group for one in parts.values()}}
    wanted: dict[Choice, list[Part]] = defaultdict(list)
    for part, wordings in parts.items():
        for choice in choices[wordings.group]:
            wanted[choice].append(part)
    refusals = dict(variants.refusals)
    for choice, its_parts in wanted.items():
        try:
            edition = variants.edition(choice)
            composers = _composers(edition, baselines, context) if choice else official
        except LivingRulesError as fault:
            refusals[choice] = fault.diagnostics[0].message
            continue
        for part in its_parts:
            try:
                parts[part].shown[choice] = list(_by_baseline(part, composers))
            except LivingRulesError as fault:
                if choice == variants.built & parts[part].group:
                    raise
                refusals[choice] = fault.diagnostics[0].message
    # Variants that fit only all together still have to give the page that was asked for.
    if unfit := [p for p, one in parts.items() if variants.built & one.group not in one.shown]:
        composers = _composers(variants.edition(variants.built), baselines, context)
        for part in unfit:
            own = variants.built & parts[part].group
            parts[part].shown[own] = list(_by_baseline(part, composers))
    return Library(parts, refusals, [*variants.samples, *marked])


def _size(edition: Edition) -> int:
    return sum(map(len, (edition.rules, edition.tables, edition.components, edition.game.sheets)))


def _composers(
    edition: Edition, baselines: Sequence[Baseline], context: PageContext
) -> list[WebComposer]:
    marked = [as_book(marked_since(edition, one.edition, one.label)) for one in baselines]
    return [WebComposer(one, context) for one in (*marked, edition)]


def _by_baseline(part: Part, composers: Sequence[WebComposer]) -> Iterator[Markup]:
    """Baselines that mark the same changes in the same sources share one composing."""
    sources = sources_of(composers[-1].edition, part)
    last_contents, authors = None, set[str | None]()
    composed: dict[tuple[frozenset[str], tuple[str, ...] | None], Markup] = {}
    for composer in composers:
        edition = composer.edition
        contents = [content_of(edition, source) for source in sources]
        if contents != last_contents:  # marks rewrite a text whose change was withdrawn
            last_contents, composed = contents, {}
            authors = {author for content in contents for author in authors_of(content)}
        marked = edition.marks.changes & authors if edition.marks else frozenset()
        cited = (number for content in contents for number in numbers_in(content))
        has_more = len(edition.rules) > len(composers[-1].edition.rules)
        key = marked, tuple(filter(edition.rule, cited)) if has_more else None
        if key not in composed:
            composer.faults = []
            composed[key] = composer.part(contents[0])
            if composer.faults:
                raise LivingRulesError(*composer.faults)
        yield composed[key]
