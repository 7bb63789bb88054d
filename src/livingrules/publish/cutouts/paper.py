"""Paper, in millimetres, for the documents that are printed at true size."""

PAPER_SIZES = {"letter": (215.9, 279.4), "a4": (210.0, 297.0)}
POINT = 25.4 / 72
