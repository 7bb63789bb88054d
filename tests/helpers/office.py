"""Small Word files, and short forms of what a reader makes of any file."""

import io
import zipfile

from PIL import Image

from livingrules.importer.accounting import count_words
from livingrules.importer.pictures import pictures_in
from livingrules.readers.blocks import text_of
from livingrules.readers.files import read_bytes

NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def read(content, name="book.txt", **options):
    return read_bytes(content if isinstance(content, bytes) else content.encode(), name, **options)


def styled(runs):
    marks = ("**" * run.bold + "_" * run.italic for run in runs)
    return "".join(mark + run.text + mark[::-1] for run, mark in zip(runs, marks, strict=True))


def outline(document):
    """Each block as its kind's initial, its level, and its lines or rows."""
    return [
        [[styled(cell) for cell in row] for row in block.rows]
        or f"{block.kind[0]}{block.level} " + "|".join(styled(line.runs) for line in block.lines)
        for block in document.blocks
    ]


def omitted(document):
    return [(left.what, left.text) for left in document.left_out]


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def word(body, files=None, **parts):
    """`files` are more members, by the id of the link to each: its kind, name and content."""
    files = files or {}
    links = "".join(
        f'<Relationship Id="{link}" Type="x/{kind}" Target="{name}"/>'
        for link, (kind, name, _) in files.items()
    )
    members = {f"word/{name}": content for _, name, content in files.values()}
    members["word/_rels/document.xml.rels"] = f"<Relationships>{links}</Relationships>"
    parts["document"] = f"<body>{body}</body>"
    return zipped(
        members
        | {f"word/{name}.xml": f"<{name} {NAMESPACE}>{xml}</{name}>" for name, xml in parts.items()}
    )


def run(text, look=""):
    return f"<r><rPr>{look}</rPr><t>{text}</t></r>"


def para(content, settings=""):
    return f"<p><pPr>{settings}</pPr>{content if '<' in content else run(content)}</p>"


def item(number, level):
    return para("x", f'<numPr><ilvl val="{level}"/><numId val="{number}"/></numPr>')


def level(index, text, style="decimal", more=""):
    return f'<lvl ilvl="{index}"><start val="1"/><numFmt val="{style}"/><lvlText val="{text}"/>{more}</lvl>'


def field(code, result):
    begin, separate, end = (
        f'<r><fldChar fldCharType="{step}"/></r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}<r><instrText>{code}</instrText></r>{separate}{result}{end}"


def read_whole(content, name="book.txt", **options):
    """Also checks that each of the file's words is in a block or in what was left out."""
    document = read(content, name, **options)
    texts = [picture.labels for picture in pictures_in(document.blocks)]
    for block in document.blocks:
        texts += [block.text, block.table.title, *map(text_of, block.table.notes)]
    texts += [left.text for left in document.left_out]
    assert document.file_text.strip()
    assert count_words(document, {"read": " ".join(texts)}).lost == []
    return document


def remarked(document):
    return [(remark.what, remark.text) for remark in document.remarks]


def asides(document):
    """Each block's text, after its role and number if it is in an aside."""
    return [
        f"{block.aside.role}{block.aside.number} {block.text}" if block.aside else block.text
        for block in document.blocks
    ]


def figures(document):
    """Each picture's placement, width and labels."""
    return [(one.placement, round(one.width), one.labels) for one in pictures_in(document.blocks)]


def image(width=40, height=40, kind="PNG", mode="RGB"):
    """Red on the left, and blue on the right."""
    picture, file = Image.new(mode, (width, height), "blue"), io.BytesIO()
    picture.paste("red", (0, 0, width // 2, height))
    picture.save(file, kind)
    return file.getvalue()


def opened(picture):
    return Image.open(io.BytesIO(picture.data)).convert("RGB")
