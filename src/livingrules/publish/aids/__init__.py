"""aids.pdf: the player aids."""
