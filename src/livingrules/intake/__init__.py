"""Other people's files: rulebooks and errata sheets as they were published."""
