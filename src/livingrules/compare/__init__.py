"""What differs between two texts or editions."""
