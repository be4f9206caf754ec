"""A network as NetworkX's or igraph's graph."""

from typing import Any

import numpy as np
import pandas as pd

from ._columns import all_from_engine
from ._graph import Graph
from .errors import warn


def _lists(columns: dict[str, Any], rows: Any) -> dict[str, list[Any]]:
    """Of Python's own objects, with None for a gap."""
    series = {name: pd.Series(values).iloc[rows] for name, values in columns.items()}
    return {name: [None if gap else value for value, gap in zip(values.tolist(), values.isna())]
            for name, values in series.items()}


class _Parts:
    def __init__(self, graph: Graph) -> None:
        self.summary = graph.call("summarise_graph").answer
        vertices, edges = graph.call("list_vertices"), graph.call("list_rows")
        warn(vertices.answer["warnings"] + edges.answer["warnings"])
        self.ids = graph.ids.index(vertices).tolist()
        self.vertex_columns = _lists(all_from_engine(vertices), slice(None))

        sources, targets, two_way = (edges.array(edges.answer[name])
                                     for name in ("sources", "targets", "two_way"))
        back = np.flatnonzero(two_way)
        back = back[sources[back] != targets[back]]
        self.ends = list(zip(np.append(sources, targets[back]).tolist(),
                             np.append(targets, sources[back]).tolist()))
        self.edge_columns = _lists(all_from_engine(edges), np.append(np.arange(len(sources)), back))


def _record(columns: dict[str, list[Any]], row: int) -> dict[str, Any]:
    return {name: values[row] for name, values in columns.items() if values[row] is not None}


def to_networkx(graph: Graph) -> Any:
    import networkx
    parts = _Parts(graph)
    has_repeats = parts.summary["has_repeats"] or len(set(parts.ends)) < len(parts.ends)
    made = getattr(networkx, "Multi" * has_repeats + "Di" * parts.summary["directed"] + "Graph")()
    ids = parts.ids
    made.add_nodes_from((ids[row], _record(parts.vertex_columns, row)) for row in range(len(ids)))
    made.add_edges_from((ids[source], ids[target], _record(parts.edge_columns, row))
                        for row, (source, target) in enumerate(parts.ends))
    return made


def to_igraph(graph: Graph) -> Any:
    import igraph
    parts = _Parts(graph)
    key = "name"
    while key in parts.vertex_columns:
        key = "id" if key == "name" else key + "_2"
    return igraph.Graph(len(parts.ids), parts.ends, parts.summary["directed"],
                        vertex_attrs={key: parts.ids, **parts.vertex_columns},
                        edge_attrs=parts.edge_columns)
