"""HTML to pages: nothing here knows what a rule is."""


class PangoMissing(Exception):
    """WeasyPrint's system libraries cannot be loaded, so no PDF can be made."""
