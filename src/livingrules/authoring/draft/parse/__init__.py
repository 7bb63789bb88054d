"""What the words of an item ask for, whatever the book says."""
