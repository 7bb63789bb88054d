"""A PDF's words to blocks: lines, page furniture, reading order, tables, paragraphs."""
