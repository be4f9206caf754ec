"""What an analysis returns."""

import json
import tempfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ._columns import all_from_engine
from ._engine import Array, Reply, call
from ._graph import Graph
from .errors import UsageError

_NONE = 0xFFFFFFFF  # the engine's kNoVertex


def _with_gaps(values: pd.Index, places: Array) -> Any:
    gaps = places == _NONE
    if not gaps.any():
        return values.take(places).array
    holds_gaps = pd.array(values.to_numpy()) if values.dtype.kind in "iu" else values.array
    return holds_gaps.take(np.where(gaps, -1, places.astype(np.int64)), allow_fill=True)


class Result:
    """It describes the graph as that was when the analysis ran.

    Attributes:
        title: The analysis, with the options that are not its defaults.
        result: What `weft-cli --json` prints as `result`.
        definition: What was computed, in a sentence or two.
        seconds: Those spent on `upload` and on `compute`.
    """

    def __init__(self, graph: Graph, reply: Reply) -> None:
        self._graph = graph
        self._reply = reply
        self.title: str = reply.answer["title"]
        self.result: dict[str, Any] = json.loads(reply.answer["json"])
        self.definition: str = reply.answer["definition"]
        self.seconds: dict[str, float] = reply.answer["seconds"]

    def __repr__(self) -> str:
        facts = [f"  {label}: {value}" for label, value in self._reply.answer["facts"]]
        return "\n".join([self.title, *facts])

    def _call(self, function: str, **arguments: Any) -> Reply:
        return self._graph.call(function, result=self._reply, **arguments)

    def _vertex_table(self, levels: bool) -> pd.DataFrame:
        reply = self._call("list_result_vertices", levels=levels)
        return pd.DataFrame(all_from_engine(reply), self._graph.ids.index(reply), copy=True)

    @cached_property
    def vertices(self) -> pd.DataFrame:
        """The computed columns, indexed by id."""
        return self._vertex_table(levels=False)

    @cached_property
    def hierarchy(self) -> pd.DataFrame:
        """A column for each level of communities, the finest first."""
        return self._vertex_table(levels=True)

    @cached_property
    def edges(self) -> pd.DataFrame:
        """A row for each distinct edge that is no self-loop, with the computed columns."""
        return pd.DataFrame(self._graph.edge_columns(self._call("list_result_edges")), copy=True)

    @cached_property
    def by_graph(self) -> pd.DataFrame:
        """A row for each graph of a set, if the analysis was run with `by_graph=True`."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table.csv")
            self._call("write_result_table", path=str(path))
            return pd.read_csv(path, index_col=0, keep_default_na=False)

    def embeddings(self, level: int | None = None) -> pd.DataFrame:
        """A row for each clique, match, motif or frequent subgraph, with ids in `v1` and on.

        Args:
            level: The rows of this level of the embedding list instead, from 1.
        """
        return pd.concat(self._batches(1 << 20, level, at_once=True), ignore_index=True)

    def batches(self, rows: int = 1 << 20, level: int | None = None) -> Iterator[pd.DataFrame]:
        """embeddings(), so many rows at a time. They are searched for as they are read."""
        return (batch for batch in self._batches(rows, level, at_once=False) if len(batch))

    def _batches(self, rows: int, level: int | None, at_once: bool) -> Iterator[pd.DataFrame]:
        """At least one, which may be empty."""
        if not 1 <= rows < 2**31 or not (level is None or 1 <= level < 2**31):
            raise UsageError(f"rows and level count from 1, and they are {rows} and {level}")
        stream = self._call("start_embeddings", rows=int(rows), level=int(level or 0),
                            at_once=at_once)
        ids, shape = self._graph.ids.index(stream), stream.answer
        done = 0
        while True:
            reply = call("next_embeddings", stream=stream)
            tags = reply.array(reply.answer["tags"])
            if done and not len(tags):
                return
            columns = {}
            if shape["tag_names"]:
                columns[shape["tag_title"]] = pd.Categorical.from_codes(
                    tags.astype(np.int64), shape["tag_names"])
            elif shape["tag_title"]:
                numbers = pd.RangeIndex(int(tags[tags != _NONE].max(initial=0)) + 1)
                columns[shape["tag_title"]] = _with_gaps(numbers, tags)
            cells = reply.array(reply.answer["vertices"]).reshape(len(tags), shape["width"])
            for place in range(shape["width"]):
                columns[f"v{place + 1}"] = _with_gaps(ids, cells[:, place])
            yield pd.DataFrame(columns, pd.RangeIndex(done, done + len(tags)), copy=False)
            done += len(tags)
            if len(tags) < rows:
                return
