"""errata.pdf: the classic sheet. It has only the sheets' own words, so it can be shared."""
