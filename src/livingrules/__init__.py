"""A compiler for game rules that knows about errata. Only the names here are public."""

from livingrules.api import Project
from livingrules.jobs.build import BuildReport
from livingrules.model.diagnostics import Diagnostic, LivingRulesError, Place

__all__ = ["BuildReport", "Diagnostic", "LivingRulesError", "Place", "Project"]
