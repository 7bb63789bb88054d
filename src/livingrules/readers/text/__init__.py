"""Plain text to a document."""
