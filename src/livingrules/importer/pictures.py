"""An imported book's pictures: their files, and the Markdown that places them."""

import hashlib
import re
from collections.abc import Iterable, Iterator

from livingrules.readers.blocks import Block, Picture

FOLDER = "pictures"


def file_name(picture: Picture) -> str:
    """From the game's folder. The same image always gets the same name, so it is stored once."""
    return f"{FOLDER}/{hashlib.sha256(picture.data).hexdigest()[:10]}{picture.suffix}"


def picture_markdown(picture: Picture) -> str:
    labels = re.sub(r"[\\\[\]*_`<&|{]", r"\\\g<0>", " ".join(picture.labels.split()))
    place = "" if picture.placement == "column" else f" place={picture.placement}"
    return f"![{labels}]({file_name(picture)}){{width={picture.width:.0f}pt{place}}}"


def pictures_in(blocks: Iterable[Block]) -> Iterator[Picture]:
    """Figures, and the icons within text."""
    for block in blocks:
        yield from [block.picture] if block.picture else []
        for runs in (*(line.runs for line in block.lines), *block.table.notes):
            yield from (run.icon for run in runs if run.icon)
