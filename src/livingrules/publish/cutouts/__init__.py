"""counters.pdf and slips.pdf: replacements to cut out."""
