"""The ways to make patches without typing them: `draft` and `record`."""
