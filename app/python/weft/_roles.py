"""What each column of a table of edges is for."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from ._engine import call
from ._options import as_words
from ._sources import Tables
from .errors import InputError, UsageError

_SAMPLE_ROWS = 2000
_COLUMN_OPTIONS = ("source-column", "target-column", "weight")


@dataclass
class Roles:
    roles: list[str]  # the words of `--roles`
    names: list[str]
    directed: bool = False
    two_mode: bool = False
    presence: int | None = None  # if the rows list all pairs, a 0 in this column means no edge
    notes: list[str] = field(default_factory=list)

    def place_of(self, role: str) -> int | None:
        return self.roles.index(role) if role in self.roles else None


def _guess(frame: pd.DataFrame, options: dict[str, Any], sample: Path) -> Roles:
    """The engine guesses as it would for a file."""
    has_names = list(frame.columns) != list(range(len(frame.columns)))
    frame.iloc[:_SAMPLE_ROWS].to_csv(sample, index=False, header=has_names)
    options = {**options, "header": has_names, "separator": "comma", "decimal": "point"}
    for name in _COLUMN_OPTIONS:
        if options[name] in list(frame.columns):
            options[name] = list(frame.columns).index(options[name]) + 1 if not has_names \
                else str(options[name])
    try:
        roles = Roles(**call("guess_roles", sample=str(sample), options=as_words(options)).answer)
    except InputError as error:
        raise InputError(re.sub(rf"^{re.escape(str(sample))}(, line \d+)?: ", "", str(error))) \
            from None
    width = len(frame.columns)
    roles.roles = (roles.roles + ["attribute"] * width)[:width]
    roles.names = [str(name) for name in frame.columns] if has_names else [
        role if role in ("source", "target", "weight") else name
        for role, name in zip(roles.roles, roles.names + [""] * width)]
    return roles


def find_roles(tables: Tables, options: dict[str, Any], sample: Path) -> Roles:
    """It leaves the table's first rows in `sample`."""
    frame = tables.edges
    if len(frame.columns) < 2:
        raise InputError(f"edges need a source and a target, and the columns are {list(frame)}")
    if not tables.has_ends_first:
        return _guess(frame, options, sample)
    if any(options[name] is not None for name in ("source-column", "target-column", "roles")):
        raise UsageError("source_column, target_column and roles are for files and DataFrames")
    sample.write_text("source,target\n")
    names = [str(name) for name in frame.columns]
    roles = ["source", "target"] + ["attribute"] * (len(names) - 2)
    weight = "weight" if options["weight"] is None else str(options["weight"])
    if weight in names[2:]:
        roles[names.index(weight, 2)] = "skip" if options["unweighted"] else "weight"
    elif options["weight"] is not None:
        raise InputError(f"the edges have no attribute {weight!r} to take weights from")
    return Roles(roles, names, tables.directed, bool(options["two-mode"]))
