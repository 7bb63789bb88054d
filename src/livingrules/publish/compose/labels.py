"""The short phrases that say what a variant, a note or a changed rule is."""

from collections.abc import Iterable
from dataclasses import dataclass

from livingrules.model.book import Note, Rule, Table
from livingrules.model.edition import Edition, Site
from livingrules.model.errata import Position, Variant
from livingrules.prose.markdown import Span
from livingrules.prose.pictures import find_pictures
from livingrules.prose.structure import structure_of
from livingrules.publish.compose.marks import Mark, mark_of
from livingrules.publish.compose.naming import shown_number

ROLES = {"ruling": "Editorial ruling", "instruction": "Instruction", "open": "Open erratum"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_KINDS = {"question": "Question and answer", "optional": "Optional rule", "typo": "Correction"}


@dataclass(frozen=True)
class Label:
    """The tag that names a change's sheet or variant."""

    text: str
    mark: Mark


def variant_name(variant: Variant) -> str:
    return f"{variant.title} ({variant.status})" if variant.status else variant.title


def date_of(edition: Edition, change: str) -> str:
    sheet = edition.game.sheet_named[edition.game.changes[change].sheet]
    return sheet.date.in_words if sheet.date else ""


def note_kind(edition: Edition, note: Note) -> str:
    change = edition.game.changes[note.change]
    if change.variant and change.kind == "optional" and note.role == "note":
        return "Note"  # its variant's label says that it is optional
    return ROLES.get(note.role) or _KINDS.get(change.kind, change.kind.capitalize())


def labels_of(edition: Edition, owner: Rule | Table, within: Variant | None = None) -> list[Label]:
    """What happened to a rule or table as a whole, and the variants that had a hand in it.

    `within` is the variant of what it stands in, which goes without saying.
    """
    labels = []
    origin = variant_origin(edition, owner)
    if origin and origin is not within:
        labels.append(Label(f"Optional: {variant_name(origin)}", "variant"))
    elif not origin and owner.added_by and edition.is_marked(owner.added_by):
        words = ", ".join(filter(None, ("New", date_of(edition, owner.added_by))))
        labels.append(Label(words, "change"))
    if isinstance(owner, Rule) and owner.former_ids and edition.is_marked(owner.moved_by):
        former = shown_number(owner, owner.former_ids[-1])
        words = f"formerly {former}" if former else "moved"
        labels.append(Label(words, mark_of(edition, owner.moved_by)))
    others = [
        v for v in _variants_of(edition, (*owner.changes, owner.deleted_by)) if v is not origin
    ]
    if others:
        names = "; ".join(map(variant_name, others))
        labels.append(Label(f"With optional changes: {names}", "variant"))
    return labels


def variant_origin(edition: Edition, owner: Rule | Table) -> Variant | None:
    """The variant without which it would not exist."""
    if isinstance(owner, Table) and owner.variant:
        return edition.game.variants.get(owner.variant)
    return edition.variant_of(owner.added_by)


def _variants_of(edition: Edition, changes: Iterable[str | None]) -> Iterable[Variant]:
    return dict.fromkeys(filter(None, map(edition.variant_of, changes)))


def counted(unit: str, position: Position | None) -> str:
    """Such as: the second sentence."""
    if position is None:
        return ""
    if position == "last":
        return f"the last {unit}"
    is_low = position <= len(_ORDINALS)
    return f"the {_ORDINALS[position - 1]} {unit}" if is_low else f"{unit} {position}"


def within_quotes(words: str) -> str:
    """Words that will stand in double quotation marks, so that their own become single."""
    return words.replace("“", "‘").replace("”", "’")


def picture_in_words(site: Site | None) -> str:
    """The one that an edit met."""
    return (site and _picture_at(site.text.text, site.is_markdown, site.span[0])) or "the picture"


def apart_in_words(text: str, span: Span) -> str:
    """A paragraph that a reader does not count, such as: the second picture."""
    role = structure_of(text).asides.get(span)
    return _picture_at(text, True, span[0]) or f"the {role or 'table'}"


def _picture_at(text: str, markdown: bool, at: int) -> str:
    held = find_pictures(text, markdown)
    own = next((one for one in held if one.span[0] == at), None)
    if own is None:
        return ""
    alike = [one for one in held if one.is_icon == own.is_icon]
    noun = "icon" if own.is_icon else "picture"
    return counted(noun, alike.index(own) + 1) if alike[1:] else f"the {noun}"
