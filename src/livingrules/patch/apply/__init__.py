"""Carrying out one sheet, once each of its edits has been planned."""
