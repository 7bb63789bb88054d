"""Charts on a PDF's pages: finding them, and reading them cell by cell."""
