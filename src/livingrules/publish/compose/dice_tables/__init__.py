"""A dice table as grids and lists of marked HTML, for any document or page that shows it."""
