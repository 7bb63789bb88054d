"""Sheets applied to a game give an edition."""
