"""`Network.vertices` and `Network.edges`: DataFrames whose changes reach the graph.

A whole column goes there as it is assigned. pandas has many other ways to change a frame, so before
the graph is used, each frame is also compared with what it held.
"""

import math
import weakref
from typing import Any

import numpy as np
import pandas as pd

from ._columns import all_from_engine, to_engine
from ._graph import Graph
from .errors import InputError, UsageError, warn


class _Link:
    """What the graph has of one frame."""

    def __init__(self, graph: Graph, of_edges: bool, index: pd.Index, columns: dict[str, Any]):
        self.graph = graph
        self.of_edges = of_edges
        self.index = index
        self.columns = {name: pd.Series(values, index, copy=False)
                        for name, values in columns.items()}
        self.filterings = graph.filterings
        self.changes = graph.changes
        # Rows that were folded as they were read no longer have the caller's labels.
        self.most_rows = math.inf

    def send(self, name: Any, values: pd.Series | None) -> None:
        """None removes the column."""
        if not isinstance(name, str) or not name:
            raise UsageError(f"a column's name is some text, not {name!r}")
        if self.of_edges and name in ("source", "target"):
            raise UsageError(f"the column {name!r} cannot change; make a new Network")
        if self.filterings != self.graph.filterings:
            raise UsageError(f"the column {name!r} is in a table from before the last filter()")
        if values is None:
            self.graph.change("remove_column", name=name, of_edges=self.of_edges)
            del self.columns[name]
        else:
            self.graph.change("set_column", column=to_engine(name, values), of_edges=self.of_edges)
            self.columns[name] = values.copy()

    def send_changes(self, frame: pd.DataFrame) -> None:
        if not frame.index.equals(self.index):
            if len(frame) != len(self.index) or not self.index.isin(frame.index).all():
                raise UsageError("the rows of a network's table cannot change; use filter(), or "
                                 "work on a copy()")
            frame = frame.reindex(self.index)
        for name, values in frame.items():
            if name not in self.columns or not values.equals(self.columns[name]):
                self.send(name, values)
        for name in [name for name in self.columns if name not in frame.columns]:
            self.send(name, None)


class Table(pd.DataFrame):  # type: ignore[misc]
    _link: _Link | None = None

    @property
    def _constructor(self) -> Any:
        return pd.DataFrame

    def __setitem__(self, name: Any, values: Any) -> None:
        if isinstance(values, pd.Series):
            if len(values) and not values.index.isin(self.index).any():
                raise InputError(f"the index of the column {name!r} names none of the rows")
            if self._link is not None and len(values) > self._link.most_rows:
                raise InputError(f"the column {name!r} has {len(values):,} values, and the graph "
                                 f"has only {self._link.most_rows:,} edge rows")
        elif isinstance(name, str) and isinstance(values, (list, tuple, range, np.ndarray)) \
                and len(values) != len(self):
            raise InputError(f"the column {name!r} has {len(values):,} values for "
                             f"{len(self):,} rows")
        super().__setitem__(name, values)
        self._save()

    def __delitem__(self, name: Any) -> None:
        super().__delitem__(name)
        self._save()

    def _save(self) -> None:
        link = self._link
        if link is None:
            return
        try:
            link.send_changes(self)
        except Exception:
            # What the graph has refused would otherwise be refused at every later call.
            self._update_inplace(pd.DataFrame(link.columns, link.index, copy=True))
            raise


def _is_read_only(values: Any) -> bool:
    return isinstance(values, np.ndarray) and not values.flags.writeable


def _read_table(graph: Graph, of_edges: bool) -> Table:
    reply = graph.call("list_rows" if of_edges else "list_vertices")
    warn(reply.answer["warnings"])
    columns = graph.edge_columns(reply) if of_edges else all_from_engine(reply)
    index = graph.row_index(reply) if of_edges else graph.ids.index(reply)
    # The edges' numbers are too many to copy.
    table = Table({name: values if of_edges and _is_read_only(values) else values.copy()
                   for name, values in columns.items()}, index, copy=False)
    table._link = _Link(graph, of_edges, index, columns)
    table._link.most_rows = reply.answer.get("all_rows", math.inf)
    return table


class LinkedTables:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._latest: dict[bool, Table] = {}
        self._handed_out: list[weakref.ref[Table]] = []

    def get(self, of_edges: bool) -> Table:
        table = self._latest.get(of_edges)
        if table is None or table._link is None or table._link.changes != self._graph.changes:
            self.save()
            table = self._latest[of_edges] = _read_table(self._graph, of_edges)
            self._handed_out.append(weakref.ref(table))
        return table

    def save(self) -> None:
        """Sends the graph whatever has changed in a table that is still around."""
        self._handed_out = [table for table in self._handed_out if table() is not None]
        for reference in self._handed_out:
            if (table := reference()) is not None:
                table._save()
