"""Whole tasks, from files to files."""
