"""The exceptions that say why an item does not become an edit."""


class Unclear(Exception):
    """An item that cannot be made an edit with certainty.

    No reading lands, or several do. `reason` is for the editor, and goes on from "Not applied: ".
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class NotThere(Unclear):
    """An item whose old words are missing from the book.

    The old words are not where the item says. Its "(not …)" may then be a mere aside.
    """


class Already(Exception):
    """An item that needs no edit.

    The book reads so already: through `change`, or as it was printed.
    """

    def __init__(self, change: str | None) -> None:
        super().__init__(change)
        self.change = change
