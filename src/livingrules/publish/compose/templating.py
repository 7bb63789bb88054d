"""Jinja, set up for templates that may be a stranger's."""

import traceback

from jinja2 import FunctionLoader, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from livingrules.model.diagnostics import LivingRulesError, Place, failure
from livingrules.publish.compose.pictures import with_floats_first
from livingrules.publish.direction import with_directions
from livingrules.publish.files import TEMPLATES, Files

_HINT = "mend the template, or remove it to use the built-in one"


class Templates:
    """A project's templates, rendered in Jinja's sandbox.

    Give them plain data only: the sandbox lets them call the methods of what they get.
    """

    def __init__(self, files: Files) -> None:
        self._jinja = ImmutableSandboxedEnvironment(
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
            return Markup(
                with_directions(with_floats_first(self._jinja.get_template(name).render(data)))
            )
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
