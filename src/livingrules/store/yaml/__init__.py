"""YAML itself: parsing it with the place of every value, its errors, and writing it."""
