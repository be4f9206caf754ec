"""A graph in the engine, which a network, its tables and its results share."""

from typing import Any

import pandas as pd

from ._columns import all_from_engine
from ._engine import Reply, call
from ._ids import Ids
from .errors import with_keywords


class Graph:
    def __init__(self, reply: Reply, ids: Ids, notes: list[str]) -> None:
        self._reply = reply
        self.ids = ids
        self.notes = [with_keywords(note) for note in notes]
        self.row_labels: pd.Index | None = None  # of the DataFrame that the edges came from
        self.changes = 0
        self.filterings = 0

    def call(self, function: str, **arguments: Any) -> Reply:
        return call(function, graph=self._reply, as_numbers=self.ids.as_numbers, **arguments)

    def change(self, function: str, **arguments: Any) -> Reply:
        self.changes += 1
        return self.call(function, **arguments)

    def row_index(self, reply: Reply) -> pd.Index:
        """A row keeps its label under any filter, so that a Series lines up with it."""
        labels, rows = self.row_labels, reply.answer["all_rows"]
        if labels is None or len(labels) != rows:
            labels = pd.RangeIndex(rows)
        keys = reply.answer["keys"]
        return labels if keys is None else labels.take(reply.array(keys))

    def edge_columns(self, reply: Reply) -> dict[str, Any]:
        """Those of a reply that lists edges, after their ends."""
        ids: pd.Index = self.ids.index(reply)
        columns = {end: ids.take(reply.array(reply.answer[end + "s"])).array
                   for end in ("source", "target")}
        for name, values in all_from_engine(reply).items():
            while name in columns:
                name += "_2"
            columns[name] = values
        return columns
