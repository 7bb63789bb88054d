"""Dice tables: resolving a roll, its odds, and where a table has no answer."""
