"""A Word file to a document."""
