"""The PDFs that an edition can have. Importing this does not load WeasyPrint."""

from collections.abc import Callable, Mapping

from livingrules.model.edition import Edition
from livingrules.publish.aids import aids
from livingrules.publish.counters import counters
from livingrules.publish.diffs.pages import changes
from livingrules.publish.erratasheet.document import errata_sheet
from livingrules.publish.frame import Setting
from livingrules.publish.rulebook import rulebook
from livingrules.publish.slips import slips

# By file stem. Each gives None when it has nothing to print.
PDF_DOCUMENTS: Mapping[str, Callable[[Edition, Setting], bytes | None]] = {
    "rulebook": rulebook,
    "aids": aids,
    "counters": counters,
    "slips": slips,
    "errata": errata_sheet,
    "changes": changes,
}
