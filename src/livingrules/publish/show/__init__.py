"""An edition as Markdown and as JSON, for `show` and `rules.json`."""
