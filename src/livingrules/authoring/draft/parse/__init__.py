"""Parses what the words of an item ask for, without looking at the book."""
