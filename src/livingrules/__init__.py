"""A compiler for game rules that knows about errata. Only the names here are public."""

from typing import TYPE_CHECKING, Any

from livingrules.model.diagnostics import Diagnostic, LivingRulesError, Place

if TYPE_CHECKING:
    from livingrules.api import Project
    from livingrules.jobs.build.command import BuildReport

__all__ = ["BuildReport", "Diagnostic", "LivingRulesError", "Place", "Project"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    """The API is loaded when it is first used, so that a command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from livingrules import api

    return getattr(api, name)
