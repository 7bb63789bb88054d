"""`build`, with its cache, its workers and its record of what it wrote."""
