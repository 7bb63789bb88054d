"""A PDF's pictures: telling them from backgrounds, and their labels from the text."""
