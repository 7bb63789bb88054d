"""A PDF read back. Only this folder knows pypdfium2."""
