"""picture: the operation that replaces or removes a picture."""

from urllib.parse import quote

from livingrules.model.edition import Site
from livingrules.model.errata import Remove, ReplacePicture, Set
from livingrules.patch.miss import miss, quoted
from livingrules.patch.operations.rewrites import record
from livingrules.patch.steps import Plan, Rewrite
from livingrules.patch.targets import Context, Passage, find_passages
from livingrules.prose.pictures import TypedPicture, find_pictures
from livingrules.prose.splicing import Splice
from livingrules.prose.structure import holding, inside, structure_of

_Found = tuple[Passage, TypedPicture]
_MOST_SHOWN = 12


def replace_picture(operation: ReplacePicture, context: Context, plan: Plan) -> None:
    passages = find_passages(context, plan.target)
    label = passages[0].label if len(passages) == 1 else str(plan.target)
    found = [
        (passage, picture)
        for passage in passages
        for picture in find_pictures(passage.source, passage.slot.is_markdown)
        if inside(picture.span, passage.selection.span)
    ]
    for passage, picture in _chosen(operation, found, label):
        span, new = picture.span, typed_picture(operation.new, picture)
        if not new and passage.slot.is_markdown:  # its caption goes with it
            span = holding(structure_of(passage.source).figures, span) or span
        rewrite = Rewrite(passage.slot, Splice(span, new, plan.change.ref), span)
        record(plan, passage, rewrite, passage.source[slice(*span)], new)


def typed_picture(new: str, old: TypedPicture | None = None) -> str:
    """What `with:` gives, as Markdown. It has the old picture's width and place, unless it has its own."""
    whole = next((one for one in find_pictures(new) if one.span == (0, len(new))), None)
    braces = old.braces if old else ""
    if whole or not new:
        return new + braces if whole and not whole.braces else new
    # The same name leads to another file from the sheet's folder, and must not read the same.
    path = new.replace("\\", "/")
    return f"![]({'./' * bool(old and old.file == path)}{quote(path)}){braces}"


def lost_pictures(site: Site | None) -> list[TypedPicture]:
    """Those that a `set` or `remove` took out without naming them."""
    if site is None or not isinstance(operation := site.edit.operation, Set | Remove):
        return []
    named = {one.file for one in find_pictures(f"{site.new} {operation.was}")}
    held = find_pictures(site.text.text, site.is_markdown)
    return [one for one in held if inside(one.span, site.span) and one.file not in named]


def _chosen(operation: ReplacePicture, found: list[_Found], label: str) -> list[_Found]:
    which, occurrence = operation.which, operation.occurrence
    if not found:
        raise miss(
            "picture", f"{label} has no picture", 'add one with "append:" and "as: paragraph"'
        )
    counted = [one for one in found if not (one[1].is_icon and one[0].slot.is_markdown)]
    listed = [
        f"{counted.index(one) + 1 if one in counted else 'icon'}: {one[1].name} {one[1].labels:.40}"
        for one in found[:_MOST_SHOWN]
    ]
    if isinstance(which, int) or which == "last":
        if occurrence:
            raise miss("occurrence", '"occurrence" goes only with a file\'s name', "remove it")
        chosen = counted[which - 1 : which] if isinstance(which, int) else counted[-1:]
    else:
        chosen = [one for one in found if which in (one[1].name, one[1].file)]
    if not chosen:
        hint = "give its file's name, or its number; icons within a line are not counted"
        raise miss("picture", f"{label} has no picture {quoted(str(which))}", hint, *listed)
    if occurrence == "all" or (occurrence is None and len(chosen) == 1):
        return chosen
    if occurrence is None or (isinstance(occurrence, int) and occurrence > len(chosen)):
        times = "only once" if len(chosen) == 1 else f"{len(chosen)} times"
        hint = 'say which with "occurrence:" and a number, last or all'
        raise miss("occurrence picture", f"{which} is in {label} {times}", hint)
    return [chosen[occurrence - 1 if isinstance(occurrence, int) else -1]]
