"""HTML to pages: nothing here knows what a rule is."""
