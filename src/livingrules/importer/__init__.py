"""Blocks to rules: contents, rule starts, titles, Markdown, and the report."""
