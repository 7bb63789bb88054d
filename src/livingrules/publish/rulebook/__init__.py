"""rulebook.pdf: the consolidated rules."""
