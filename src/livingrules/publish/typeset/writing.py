"""Numbered objects as a PDF file.

pydyf packs all of them into one stream, at its slowest setting. For a long book that holds up the
build, and a viewer must unpack it whole before it shows a page.
"""

import struct
import zlib
from collections.abc import Sequence
from typing import Any

_PER_STREAM = 500
_ENTRY = struct.Struct(">BIH")  # a kind, then an offset or a stream's number, then a place in that


def pdf_file(objects: Sequence[Any], catalog: int, info: int) -> bytes:
    """`objects` are pydyf's, by number from 1; the one before those is not used."""
    file = bytearray(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
    entries = {0: _ENTRY.pack(0, 0, 65535)}

    def add(number: int, data: bytes) -> None:
        entries[number] = _ENTRY.pack(1, len(file), 0)
        file.extend(b"%d 0 obj\n%b\nendobj\n" % (number, data))

    for one in objects[1:]:
        if not one.compressible:
            add(one.number, one.data)
    small, number = [one for one in objects[1:] if one.compressible], len(objects)
    for start in range(0, len(small), _PER_STREAM):
        index, body = bytearray(), bytearray()
        for place, one in enumerate(batch := small[start : start + _PER_STREAM]):
            entries[one.number] = _ENTRY.pack(2, number, place)
            index += b"%d %d " % (one.number, len(body))
            body += one.data + b"\n"
        add(
            number, _stream(b"/Type /ObjStm/N %d/First %d" % (len(batch), len(index)), index + body)
        )
        number += 1
    start = len(file)
    entries[number] = _ENTRY.pack(1, start, 0)
    keys = b"/Type /XRef/W [1 4 2]/Size %d/Root %d 0 R/Info %d 0 R" % (number + 1, catalog, info)
    add(number, _stream(keys, b"".join(entries[n] for n in range(number + 1))))
    return bytes(file + b"startxref\n%d\n%%%%EOF\n" % start)


def _stream(keys: bytes, data: bytes | bytearray) -> bytes:
    packed = zlib.compress(data, 4)
    return b"<<%b/Filter /FlateDecode/Length %d>>\nstream\n%b\nendstream" % (
        keys,
        len(packed),
        packed,
    )
