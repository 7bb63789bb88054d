"""A file of any kind as lines and blocks."""
