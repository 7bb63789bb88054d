"""YAML files to model objects, with the place of every value."""
