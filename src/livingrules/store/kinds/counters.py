"""`kind: counters`."""

from livingrules.store.kinds.kind import Kind

COUNTERS = Kind()
