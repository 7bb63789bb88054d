"""One function for each operation. It adds the edit's steps to its plan, or raises a Miss."""

from collections.abc import Callable
from typing import Any

from livingrules.model import errata
from livingrules.patch.operations import extend, notes, pictures, rules, scoped, tables, words
from livingrules.patch.steps import Plan
from livingrules.patch.targets import Context

OPERATIONS: dict[type, Callable[[Any, Context, Plan], None]] = {
    errata.Replace: words.replace,
    errata.Delete: words.delete,
    errata.Insert: words.insert,
    errata.Extend: extend.extend,
    errata.Set: scoped.set_scope,
    errata.Remove: scoped.remove,
    errata.ReplacePicture: pictures.replace_picture,
    errata.Annotate: notes.annotate,
    errata.Withdraw: notes.withdraw,
    errata.AddRule: rules.add_rule,
    errata.Renumber: rules.renumber,
    errata.Supersede: rules.supersede,
    errata.AddRow: tables.add_row,
    errata.AddTable: tables.add_table,
}
