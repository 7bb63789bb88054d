"""A prose errata sheet as checked patches: cut into items, parsed, and landed on the book."""
