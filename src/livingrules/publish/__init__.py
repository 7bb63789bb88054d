"""An edition, turned into the files that readers get."""
