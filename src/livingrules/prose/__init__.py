"""Text as structure: words, sentences, scopes, citations and placeholders."""
