"""Gathers the styled text and the pictures of a file without pages into blocks."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from livingrules.prose.raised import Shift, shifted, with_fractions
from livingrules.readers.asides import labelled_role
from livingrules.readers.blocks import (
    ICON,
    Aside,
    Block,
    BlockKind,
    Document,
    Line,
    Omission,
    Picture,
    Placement,
    Run,
    figure_block,
    merged,
    trimmed,
)
from livingrules.readers.captions import with_captions
from livingrules.readers.images import ImageFile
from livingrules.readers.labels import (
    LABEL,
    RULE_NUMBER,
    TYPED_BULLET,
    ends_sentence,
    stops_midway,
    with_typed_bullet,
)
from livingrules.store.files import without_invisibles

Role = Literal["example", "note", "box", "sidebar"]

STRUCK, HIDDEN, DELETED = "struck-out text", "hidden text", "deleted text"
COLOURED = "coloured text"
_TALLEST_ICON = 2.4  # ems
_WIDEST_BESIDE, _WIDEST_ROW, _WIDEST_IN_COLUMN, _PAGE_WIDTH = 130, 230, 300, 500  # points
_MOST_IN_BOXES = 2000  # characters, in a book that is mostly boxes
_MOST_BLOCKS_IN_BOX = 40
_LONGEST_JOINED = 20_000  # characters, of paragraphs that are left out together
_LONGEST_TITLE = 80


@dataclass(frozen=True, slots=True)
class Look:
    """How text is set. `size` is in points.

    `left_out` is what to call it if it does not show, and `remark` if it needs checking.
    """

    bold: bool = False
    italic: bool = False
    size: float = 12.0
    shift: Shift = ""
    left_out: str = ""
    remark: str = ""


class Flow:
    """The blocks so far. `where` counts paragraphs, unless the reader sets it in another unit."""

    def __init__(self, unit: Literal["page", "line", "paragraph"] = "paragraph") -> None:
        self.blocks: list[Block] = []
        self.where = 1
        self._unit = unit
        self._left_out: list[Omission] = []
        self._remarks: list[Omission] = []
        self._captions: set[Line] = set()
        self._asides = 0
        self._guessed: set[Aside] = set()
        self._all_sizes: Counter[float] = Counter()
        # Of the paragraph that is being read:
        self._lines: list[tuple[Line, bool]] = []
        self._figures: list[tuple[Picture, bool]] = []  # with whether it came before any text
        self._pieces: list[tuple[str, Look]] = []
        self._label: tuple[str, Look] | None = None
        # Of its last line:
        self._runs: list[tuple[Run, Shift]] = []
        self._is_after_break = False
        self._sizes: Counter[float] = Counter()

    def add(self, text: str, look: Look, icon: Picture | None = None) -> None:
        text = re.sub(r"\s+", " ", without_invisibles(text).replace("\N{SOFT HYPHEN}", ""))
        if self._label and text.strip() and not look.left_out:
            label, self._label = self._label, None
            self.add(*label)
        if text and not icon:
            text = text.replace(ICON, "")
            self._pieces.append((text, look))
        if not self._runs or self._runs[-1][0].text.endswith(" "):
            text = text.lstrip()
        if text and not look.left_out:
            self._runs.append((Run(text, look.bold, look.italic, icon), look.shift))
            self._sizes[look.size] += len(text)

    def add_picture(
        self, image: ImageFile, labels: str, look: Look, floats: bool, place: str = ""
    ) -> None:
        """One that is as low as a line stays in it. Any other waits for the paragraph's end.

        `place` is its placement, if the file names one.
        """
        width = max(min(image.width, _PAGE_WIDTH), 1)
        fits: dict[Placement, bool] = {
            "beside": floats and width <= _WIDEST_BESIDE,
            "inline": image.height <= _TALLEST_ICON * look.size and width <= _WIDEST_BESIDE,
            "page": width > _WIDEST_IN_COLUMN,
            "column": True,
        }
        placement = next(one for one in fits if (one == place if place in fits else fits[one]))
        picture = Picture(image.data, image.suffix, width, self.where, placement, labels)
        if placement == "inline":
            self.add(ICON, replace(look, shift=""), picture)
        else:
            self._figures.append((picture, not (self._lines or self._runs)))

    def lead_with(self, label: str, look: Look) -> None:
        """Puts a number before the next text, if any comes. An empty label calls that off."""
        self._label = (f"{label} ", look) if label else None

    def omit(self, what: str, text: str = "") -> None:
        self._left_out.append(Omission(what, self.where, " ".join(text.split())))

    def remark(self, what: str, text: str = "") -> None:
        self._remarks.append(Omission(what, self.where, " ".join(text.split())))

    def end_line(self, is_break: bool = True) -> None:
        """A break is one that readers see; else the source merely wraps here."""
        spelt = (
            replace(run, text=shifted(run.text, shift))
            for shift, group in groupby(self._runs, lambda pair: pair[1])
            for run in merged(run for run, _ in group)
        )
        if runs := trimmed(tuple(replace(r, text=with_fractions(r.text)) for r in merged(spelt))):
            [(size, _)] = self._sizes.most_common(1)
            self._lines.append((Line(runs, self.where, size), self._is_after_break))
        if self._pieces:
            self._pieces.append((" ", self._pieces[-1][1]))
        self._all_sizes.update(self._sizes)
        self._runs, self._sizes, self._is_after_break = [], Counter(), is_break

    def end_paragraph(self, kind: BlockKind = "paragraph", level: int = 0) -> bool:
        """Whether there was any text."""
        self._keep_row()
        self.end_line()
        self._report_pieces(kind)
        texts = list(self._paragraphs(kind, level))
        # A picture goes to the rule that it follows, so it must not come before a rule's number.
        may_lead = bool(texts) and kind == "paragraph" and not LABEL.match(texts[0].text)
        before, after = list[Block](), list[Block]()
        for picture, is_first in self._figures:
            leads = picture.placement == "beside" or (is_first and may_lead)
            (before if leads else after).append(figure_block(picture))
        self.blocks += before + texts + after
        self.where += self._unit == "paragraph" and bool(texts or self._figures)
        self._lines, self._figures = [], []
        return bool(texts)

    def add_verbatim(self, text: str, level: int) -> None:
        if text.strip():
            typed = without_invisibles(text).rstrip().lstrip("\n").expandtabs().splitlines()
            lines = (Line(merged([Run(line.rstrip())]), self.where, 0) for line in typed)
            self.blocks.append(Block("verbatim", tuple(lines), level))
            self.where += self._unit == "paragraph"

    def take_from(self, start: int) -> list[Block]:
        taken = self.blocks[start:]
        del self.blocks[start:]
        return taken

    def mark_caption(self, start: int) -> None:
        """Says that the blocks from `start` on are the caption of a neighbouring figure or table."""
        self._captions.update(block.lines[0] for block in self.blocks[start:])

    def attach_captions(self, start: int = 0) -> None:
        self.blocks += with_captions(self.take_from(start), self._captions)

    def set_aside(self, start: int, role: Role, is_certain: bool = False) -> None:
        """Makes an aside of the blocks from `start` on.

        Unless it `is_certain`, numbered rules stay rules, and a box's first words may give its role.
        """
        blocks = self.blocks[start:]
        if not is_certain:
            if len(blocks) > _MOST_BLOCKS_IN_BOX or sum(b.kind == "heading" for b in blocks) > 1:
                return
            texts = [block.text for block in blocks if block.kind not in ("figure", "table")]
            if not texts or any(map(RULE_NUMBER.match, texts)):
                return
            role = (role == "box" and labelled_role(texts[0])) or role
        self._asides += 1
        aside = Aside(role, self._asides)
        if role in ("box", "sidebar") and not is_certain:
            self._guessed.add(aside)
        self.blocks[start:] = [
            block
            if block.aside and block.aside not in self._guessed
            else replace(block, aside=aside)
            for block in blocks
        ]

    def document(self, title: str, file_text: str) -> Document:
        self.attach_captions()
        body = max(self._all_sizes, key=self._all_sizes.__getitem__, default=1.0)
        half = self._all_sizes.total() / 2
        # What most of the book is set in marks nothing.
        boxed = sum(len(block.text) for block in self.blocks if block.aside in self._guessed)
        usual = self._guessed if boxed > max(half, _MOST_IN_BOXES) else set()
        is_coloured = sum(len(one.text) for one in self._remarks if one.what == COLOURED) > half

        def finished(block: Block) -> Block:
            block = replace(block, aside=None) if block.aside in usual else block
            if block.kind == "table":
                return block
            lines = (Line(one.runs, one.where, one.size / body or 1.0) for one in block.lines)
            return replace(block, lines=tuple(lines))

        return Document(
            tuple(map(finished, self.blocks)),
            self._unit,
            " ".join(title.split()),
            tuple(self._left_out),
            remarks=tuple(one for one in self._remarks if one.what != COLOURED or not is_coloured),
            file_text=without_invisibles(file_text).replace("\N{SOFT HYPHEN}", ""),
        )

    def _keep_row(self) -> None:
        """Pictures that make a paragraph by themselves stay side by side, if a column holds them."""
        row = [picture for picture, _ in self._figures if picture.placement == "column"]
        fits = sum(picture.width + 4 for picture in row) <= _WIDEST_ROW
        if len(row) > 1 and fits and not (self._lines or self._runs):
            self._figures = [one for one in self._figures if one[0].placement != "column"]
            for picture in row:
                self.add(ICON, Look(), replace(picture, placement="inline"))
                self.add(" ", Look())

    def _report_pieces(self, kind: BlockKind) -> None:
        length = sum(len(text) for text, _ in self._pieces)
        is_bold = all(look.bold or text.isspace() for text, look in self._pieces)
        is_title = kind == "heading" or (is_bold and length < _LONGEST_TITLE)
        for (left_out, remark), group in groupby(
            self._pieces, lambda piece: (piece[1].left_out, piece[1].remark)
        ):
            text = "".join(text for text, _ in group)
            if left_out and text.strip():
                last = (self._left_out or [Omission("", 0)])[-1]
                is_sequel = (last.what, last.where) == (left_out, self.where) and not self._lines
                if is_sequel and len(last.text) < _LONGEST_JOINED:
                    text = f"{self._left_out.pop().text} {text}"
                self.omit(left_out, text)
            elif remark and not (is_title and remark == COLOURED) and any(map(str.isalnum, text)):
                self.remark(remark, text)
        self._pieces = []

    def _paragraphs(self, kind: BlockKind, level: int) -> Iterator[Block]:
        groups: list[list[Line]] = []
        for line, is_after_break in self._lines:
            if not groups or (
                kind != "heading"
                and _starts_paragraph(groups[-1][-1].text, line.text, is_after_break)
            ):
                groups.append([])
            groups[-1].append(line)
        for index, lines in enumerate(groups):
            if index and kind == "bullet":
                kind, level = "paragraph", level + 1
            block = Block(kind, tuple(lines), level)
            yield block if kind == "heading" else with_typed_bullet(block)


def role_named(name: str) -> Role | None:
    """What the name of a style or a class says that its text is."""
    words = set(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))
    roles: dict[Role, set[str]] = {
        "example": {"example", "examples"},
        "note": {"note", "notes", "tip", "hint", "warning", "admonition"},
        "sidebar": {"sidebar"},
        "box": {"box", "boxed", "callout", "quote"},
    }
    return next((role for role, names in roles.items() if names & words), None)


def is_colourful(red: float, green: float, blue: float) -> bool:
    """Whether it is neither black, grey nor white. Each part is out of 255."""
    return max(red, green, blue) - min(red, green, blue) > 60


def _starts_paragraph(before: str, text: str, is_after_break: bool) -> bool:
    if is_after_break:
        return not stops_midway(before, text)
    return bool(TYPED_BULLET.match(text) or (ends_sentence(before) and LABEL.match(text)))
