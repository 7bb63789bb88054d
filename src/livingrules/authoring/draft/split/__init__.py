"""Splits a published sheet into items, each with its address and label."""
