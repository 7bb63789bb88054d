"""Matches what an item asks for against the book, to give exact edits or none."""
