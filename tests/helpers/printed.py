"""Small editions, and their PDFs read back."""

import ctypes
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pypdfium2

from livingrules.jobs.editions import prepare_games
from livingrules.model.edition import Edition
from livingrules.model.game import EditionSpec, View
from livingrules.publish.documents import PDF_DOCUMENTS
from livingrules.publish.typeset.page_options import PrintOptions

GAME = {
    "rules/g/game.yaml": "format: 1\ntitle: Reef & <Shoal>\ndate: 2024-03-01\ncoverage: digest",
    "rules/g/rules.yaml": """
        rules:
          - {id: 1.0, title: Sailing}
          - {id: 1.1, title: Fleet, text: "Take *nine old* boats (see 1.4). {{table: setup}} Go."}
          - {id: 1.2, title: Wind, text: Mark the vane. Boats drift 1.1 hexes.}
          - {id: 1.3, title: Oars, text: Rowing is free.}
          - {id: 1.4, title: Fog, text: "{{gap: first sentence}}. Halve speed."}
          - {id: 1.5, title: Night, text: No combat at night.}
        """,
    "tables/g/setup.yaml": """
        id: setup
        title: Set-up
        columns: [{id: unit, title: Unit}, {id: hex, title: Hex}]
        rows: [{unit: Launch, hex: 0712}, {unit: Skiff, hex: "?"}, {unit: Barge, hex: 0909}]
        """,
    "tables/g/card.yaml": "{id: card, title: Quick Card, kind: aid, text: '{{rule: 1.1}}'}",
    "errata/g/addenda.yaml": """
        title: Addenda
        date: 2024-06-10
        source: The publisher's site.
        changes:
          - {rule: 1.1, replace: nine, with: eight, why: One was never printed.}
          - {rule: 1.2, delete: Mark the vane.}
          - {rule: 1.3, remove: true}
          - {rule: 1.4, renumber: 1.7}
          - {add: {id: 1.6, title: Tides, text: Tides turn at noon.}}
          - {rule: 1.5, kind: clarification, note: Dusk is day., ruling: Dawn is too.}
          - {table: setup, row: Launch, column: hex, was: 0712, set: 0815}
          - {table: setup, row: Barge, remove: true}
          - {component: Map, where: hex 0405, note: It is a shoal.}
          - {review: The log is wrong somewhere.}
        """,
    "errata/g/raids.yaml": """
        title: Raids
        variant: raids
        variants: {raids: {title: Night Raids, status: unofficial}}
        changes:
          - {add: {id: 1.8, title: Raids, text: Attack at night.}}
          - {rule: 1.5, superseded_by: 1.8}
          - {rule: 1.6, replace: noon, with: midnight}
        """,
}


def write(project: Path, files: dict[str, str]) -> Path:
    for name, text in files.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(dedent(text) + "\n", encoding="utf-8")
    return project


def one_rule(project: Path, text: str, settings: str = "") -> Path:
    lines = "".join(f"      {line}\n" for line in text.splitlines())
    rules = f"rules:\n  - id: 1.1\n    title: Only\n    text: |\n{lines}"
    game = f"format: 1\ntitle: G\n{settings}"
    return write(project, {"rules/g/game.yaml": game, "rules/g/rules.yaml": rules})


def edition_of(project: Path, *variants: str, marks: str | None = None) -> Edition:
    spec = EditionSpec("x", View(variants=variants), marks=marks)
    return prepare_games(project, ["g"], lambda _: [spec])[0][0][1]


@dataclass
class Pdf:
    data: bytes

    @staticmethod
    def of(project: Path, name: str = "rulebook", paper: str = "letter", **view: str) -> "Pdf":
        data = PDF_DOCUMENTS[name](edition_of(project, **view), PrintOptions(project, paper))
        assert data is not None
        return Pdf(data)

    @property
    def document(self) -> pypdfium2.PdfDocument:
        return pypdfium2.PdfDocument(self.data)

    @property
    def pages(self) -> list[str]:
        texts = (page.get_textpage().get_text_range() for page in self.document)
        return [" ".join(text.replace("\ufffe", "").split()) for text in texts]

    @property
    def text(self) -> str:
        return " ".join(self.pages)

    def page_of(self, destination: str) -> int:
        document = self.document
        name = ctypes.c_char_p(destination.encode())
        found = pypdfium2.raw.FPDF_GetNamedDestByName(document, name)
        return int(pypdfium2.raw.FPDFDest_GetDestPageIndex(document, found)) + 1
