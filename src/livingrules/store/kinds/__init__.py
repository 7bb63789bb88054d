"""The kinds of table, one a file."""

from livingrules.store.kinds.aid import AID
from livingrules.store.kinds.counters import COUNTERS
from livingrules.store.kinds.dice import DICE
from livingrules.store.kinds.kind import Kind

KINDS = {"chart": Kind(), "aid": AID, "dice": DICE, "counters": COUNTERS}
