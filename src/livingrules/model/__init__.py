"""The data classes for games, errata and editions. They are frozen, and do no I/O."""
