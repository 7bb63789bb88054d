"""A sheet cut into items, each with its address and label."""
