"""Files that cannot be read: what each is, and the way out."""

import re

from livingrules.model.diagnostics import LivingRulesError, failure

MAX_DEPTH = 200
SAVE_AS = "give the rulebook as PDF, DOCX, HTML, Markdown or plain text"
SAVE_AS_DOCX = "open it in Word or LibreOffice, and save it as .docx"
SPLIT = "split it into several files"
PRINT_TO_PDF = "print it to a PDF, and give that instead"
UNPACK = "unpack it, and name the rulebook's file in it"
CONVERT_EBOOK = "convert it to DOCX, for example with Calibre"
_RECOGNISE = "make a PDF with text of it, with OCRmyPDF: ocrmypdf --image-dpi 300 PICTURE book.pdf"
_OFFICE_97 = b"\xd0\xcf\x11\xe0"
_SIGNATURES = (
    (_OFFICE_97, "an old Word (.doc) or other Office file", SAVE_AS_DOCX),
    (rb"(?:\xef\xbb\xbf)?\s*\{\\rtf", "an RTF file", SAVE_AS_DOCX),
    (rb"\xffWPC", "a WordPerfect file", SAVE_AS_DOCX),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}", "a picture", _RECOGNISE),
    (rb"RIFF.{4}WEBP|\0.{3}ftyp(?:hei|avif|mif1)|\0{3}\x0cjP", "a picture", _RECOGNISE),
    (rb"AT&TFORM", "a DjVu scan", "export it as a PDF, and run OCRmyPDF on that"),
    (rb"%!PS", "a PostScript file", "convert it to PDF, for example with ps2pdf"),
    (rb".{60}BOOKMOBI", "a Kindle book", CONVERT_EBOOK),
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", "an archive", UNPACK),
    (rb"PK\x05\x06|.{257}ustar[\0 ]", "an archive", UNPACK),
    (
        rb"(?=.{0,2000}MIME-Version:).{0,2000}multipart/related",
        "a web archive (.mht)",
        "open it in a browser or in Word, and save it as HTML or .docx",
    ),
    (rb"(?:\xef\xbb\xbf)?\s*<\?xml", "an XML file", SAVE_AS),
    (
        rb"version https://git-lfs",
        "only a pointer to a file in Git LFS",
        'fetch the file with "git lfs pull"',
    ),
)
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c\x1d]")
_MOST_CONTROLS = 0.02


def refuse_other_formats(data: bytes, head: str, name: str) -> None:
    """Raises unless the data is text. `head` is its start, roughly decoded."""
    if data.startswith(_OFFICE_97) and "EncryptedPackage".encode("utf-16-le") in data:
        hint = "open it in Word, remove the password, and save it again"
        raise failure(None, f"{name} is protected by a password", hint)
    for signature, what, hint in _SIGNATURES:
        if re.match(signature, data, re.S):
            raise unreadable(name, what, hint)
    if len(_CONTROL.findall(head)) > _MOST_CONTROLS * len(head):
        raise failure(None, f"{name} is of an unknown type, or damaged", SAVE_AS)


def unreadable(name: str, what: str, hint: str) -> LivingRulesError:
    return failure(None, f"{name} is {what}, which livingrules cannot read", hint)


def too_large(name: str, limit: int) -> LivingRulesError:
    message = f"{name} is larger than {limit // 2**20} MB, the limit for its type"
    return failure(None, message, "save it without its pictures, or split it into several")


def too_many(name: str, limit: int, what: str, hint: str = SPLIT) -> LivingRulesError:
    return failure(None, f"{name} has more than {limit:,} {what}", hint)


def too_deep(name: str, limit: int = MAX_DEPTH) -> LivingRulesError:
    message = f"{name} is nested more than {limit} deep"
    return failure(None, message, PRINT_TO_PDF)
