"""`kind: aid`."""

from livingrules.store.kinds.kind import Kind

AID = Kind()
