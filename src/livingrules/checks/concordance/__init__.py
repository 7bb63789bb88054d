"""What the checks share: the book as passages and words, and the history of its changes."""
