"""Jinja, set up for templates that may be a stranger's."""

import traceback
from typing import ClassVar

from jinja2 import FunctionLoader, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from livingrules.model.diagnostics import LivingRulesError, Place, failure
from livingrules.publish.direction import with_directions
from livingrules.publish.files import TEMPLATES, Files

_HINT = "mend the template, or remove it to use the built-in one"


class _Sandbox(ImmutableSandboxedEnvironment):
    """Jinja's verdict hangs only on the object's type and the name, and is slow to reach."""

    _safe: ClassVar[set[tuple[type, str]]] = set()

    def is_safe_attribute(self, obj: object, attr: str, value: object) -> bool:
        key = type(obj), attr
        if key not in self._safe and super().is_safe_attribute(obj, attr, value):
            self._safe.add(key)
        return key in self._safe


class Templates:
    """Give templates plain data only: the sandbox lets them call the methods of what they get."""

    def __init__(self, files: Files) -> None:
        self._jinja = _Sandbox(
            loader=FunctionLoader(lambda name: (files.template(name), f"{TEMPLATES}/{name}", None)),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            optimized=False,  # folding constants takes longer than it saves
        )

    def render(self, name: str, /, **data: object) -> Markup:
        try:
            return Markup(with_directions(self._jinja.get_template(name).render(data)))
        except LivingRulesError:
            raise
        except TemplateSyntaxError as fault:
            place = Place(fault.filename or f"{TEMPLATES}/{name}", fault.lineno)
            raise failure(place, f"broken template: {fault.message}", _HINT) from None
        except Exception as fault:  # a template's expressions can raise anything
            reason = str(fault) or type(fault).__name__
            raise failure(_place_of(fault, name), f"broken template: {reason}", _HINT) from None


def _place_of(fault: Exception, name: str) -> Place:
    """Jinja puts the templates' own files and lines into the traceback."""
    for frame in reversed(traceback.extract_tb(fault.__traceback__)):
        if frame.filename.startswith(f"{TEMPLATES}/"):
            return Place(frame.filename, frame.lineno or 1)
    return Place(f"{TEMPLATES}/{name}")
