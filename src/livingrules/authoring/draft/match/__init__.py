"""What an item asks for, as edits of the book: exactly, or not at all."""
