"""Two shortcuts in the libraries that we pin. They change no byte of a PDF, which a test holds to.

WeasyPrint works out each property of each element on first use, by a long general route, although
nearly all are simply the default or the parent's. tinyhtml5 files its compiled patterns under the
wrong key, and so builds one anew for every run of text.
"""

import re
from typing import Any

_ALWAYS_ASKED = re.compile(
    r"(?:margin|padding)_(?:top|right|bottom|left)|(?:min_|max_)?(?:width|height)|border_\w+_radius"
    r"|box_sizing|box_decoration_break|break_\w+|overflow|opacity|z_index|transform|clear|clip|continue"
    r"|max_lines|column_(?:count|width)|counter_(?:reset|set)|background_(?:color|image)|vertical_align"
)
_SIDES = ("top", "right", "bottom", "left")


def take_shortcuts() -> None:
    from tinyhtml5 import inputstream
    from weasyprint import css
    from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES

    inputstream.characters_until_regex = _Patterns()
    defaults = {
        key: value
        for key, value in INITIAL_VALUES.items()
        if _ALWAYS_ASKED.fullmatch(key) and key not in INHERITED and key not in INITIAL_NOT_COMPUTED
    } | {f"border_{side}_width": 0 for side in _SIDES}
    inherited = {
        key for key in INHERITED if not key.startswith("text_decoration") and key != "page"
    }
    general, anonymous = css.ComputedStyle, css.AnonymousStyle

    class ComputedStyle(general):  # type: ignore[misc, valid-type]
        def __init__(self, parent: Any, cascaded: dict[str, Any], *others: Any) -> None:
            super().__init__(parent, cascaded, *others)
            if not any(
                "block" in key or "inline" in key or "start" in key or "end" in key
                for key in cascaded
            ):
                self.update(
                    defaults
                )  # a logical property, such as margin-block, could override these
                for key in cascaded:
                    self.pop(key, None)
                    self.pop(key.replace("_style", "_width"), None)

        def __missing__(self, key: str) -> Any:
            if key in inherited and key not in self.cascaded and self.parent_style is not None:
                self[key] = value = self.parent_style[key]
                return value
            return super().__missing__(key)

    class AnonymousStyle(anonymous):  # type: ignore[misc, valid-type]
        def __init__(self, parent: Any) -> None:
            super().__init__(parent)
            self.update(defaults)

    css.ComputedStyle, css.AnonymousStyle = ComputedStyle, AnonymousStyle


class _Patterns(dict[Any, re.Pattern[str]]):
    def __missing__(self, key: tuple[Any, bool]) -> re.Pattern[str]:
        characters, is_wanted = key
        self[key] = re.compile(f"[{'^' * (not is_wanted)}{re.escape(''.join(characters))}]+")
        return self[key]
