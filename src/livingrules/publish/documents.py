"""The PDFs that an edition can have. Importing this does not load WeasyPrint."""

from collections.abc import Callable, Mapping

from livingrules.model.edition import Edition
from livingrules.publish.aids.document import aids
from livingrules.publish.cutouts.counters import counters
from livingrules.publish.cutouts.slips import slips
from livingrules.publish.diff.pages import changes
from livingrules.publish.errata_sheet.document import errata_sheet
from livingrules.publish.rulebook.document import rulebook
from livingrules.publish.typeset.page_options import PrintOptions

# By file stem. Each gives None when it has nothing to print.
PDF_DOCUMENTS: Mapping[str, Callable[[Edition, PrintOptions], bytes | None]] = {
    "rulebook": rulebook,
    "aids": aids,
    "counters": counters,
    "slips": slips,
    "errata": errata_sheet,
    "changes": changes,
}
