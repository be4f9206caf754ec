"""Other libraries' graphs and tables as DataFrames."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .errors import InputError


@dataclass
class Tables:
    edges: pd.DataFrame
    has_ends_first: bool = True  # else the roles of its columns are guessed
    directed: bool = False
    vertices: pd.DataFrame | None = None  # indexed by id
    side_column: str | None = None  # of another library's graph: where it keeps 0 or 1 for a side


def _is_instance(data: Any, module: str, name: str) -> bool:
    """Whoever has such an object has imported its library."""
    return isinstance(data, getattr(sys.modules.get(module), name, ()))


def _objects(values: Iterable[Any]) -> Any:
    return np.fromiter(values, object)


def _edge_frame(sources: Any, targets: Any, attributes: dict[Any, Any]) -> pd.DataFrame:
    columns = dict(enumerate([sources, targets, *attributes.values()]))
    frame = pd.DataFrame(columns, copy=False)
    frame.columns = ["source", "target", *attributes]
    return frame


def _by_key(records: list[dict[Any, Any]]) -> dict[Any, Any]:
    keys = dict.fromkeys(key for record in records for key in record)
    return {key: _objects(record.get(key) for record in records) for key in keys}


def _from_networkx(graph: Any) -> Tables:
    edges = list(graph.edges(data=True))
    frame = _edge_frame(_objects(edge[0] for edge in edges), _objects(edge[1] for edge in edges),
                        _by_key([edge[2] for edge in edges]))
    vertices = pd.DataFrame(_by_key(list(graph.nodes.values())),
                            pd.Index(_objects(graph), object, tupleize_cols=False))
    return Tables(frame, directed=graph.is_directed(), vertices=vertices, side_column="bipartite")


def _from_igraph(graph: Any) -> Tables:
    columns = {name: _objects(graph.vs[name]) for name in graph.vs.attributes()}
    names = pd.Index(columns.get("name", [None]), object, tupleize_cols=False)
    has_names = names.is_unique and not names.hasnans
    ids = columns.pop("name") if has_names else np.arange(graph.vcount())
    ends = ids[np.array(graph.get_edgelist(), np.int64).reshape(-1, 2)]
    frame = _edge_frame(ends[:, 0], ends[:, 1],
                        {name: _objects(graph.es[name]) for name in graph.es.attributes()})
    vertices = pd.DataFrame(columns, pd.Index(ids, ids.dtype, tupleize_cols=False))
    return Tables(frame, directed=graph.is_directed(), vertices=vertices, side_column="type")


def _from_entries(ids: pd.Index, rows: Any, columns: Any, values: Any, directed: bool) -> Tables:
    weights = {} if (values == 1).all() else {"weight": values}
    return Tables(_edge_frame(ids[rows], ids[columns], weights), directed=directed,
                  vertices=pd.DataFrame(index=ids))


def _from_sparse(matrix: Any) -> Tables:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"an adjacency matrix is square, and this has the shape {matrix.shape}")
    matrix = matrix.tocsr(copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    entries = matrix.tocoo()
    return _from_entries(pd.RangeIndex(matrix.shape[0]), entries.row, entries.col, entries.data,
                         (matrix != matrix.T).nnz != 0)


def _from_frame(frame: pd.DataFrame) -> Tables:
    # Two or three rows under the default names are pairs, not a matrix.
    is_bare = isinstance(frame.columns, pd.RangeIndex) and len(frame.columns) <= 3
    if is_bare or frame.empty or not frame.index.equals(frame.columns):
        return Tables(frame, has_ends_first=False)
    try:
        cells = frame.fillna(0).to_numpy(np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"an adjacency matrix holds numbers: {error}") from None
    rows, columns = cells.nonzero()
    return _from_entries(frame.index, rows, columns, cells[rows, columns],
                         not np.array_equal(cells, cells.T))


def _from_columns(columns: list[Any]) -> Tables:
    if len(columns) not in (2, 3):
        raise InputError(f"an edge is a source, a target and perhaps a weight, not {len(columns)} "
                         "values; give an adjacency matrix as a DataFrame or a SciPy matrix")
    for name, column in zip(("target", "weight"), columns[1:]):
        if len(column) != len(columns[0]):
            raise InputError(f"the column {name!r} has {len(column):,} values, and 'source' has "
                             f"{len(columns[0]):,}")
    sources, targets, *weights = map(np.asarray, columns)
    return Tables(_edge_frame(sources, targets, dict(zip(["weight"], weights))))


def _from_pairs(pairs: Iterable[Any]) -> Tables:
    rows = list(pairs)
    for number, row in enumerate(rows):
        if not isinstance(row, (tuple, list, np.ndarray)):
            raise InputError(f"row {number} is {row!r}, which is no pair")
    width = max([2, *map(len, rows)])
    if any(isinstance(row[-1], dict) for row in rows if len(row) == 3):
        raise InputError("the third value of an edge is its weight, not a dict")
    return _from_columns([_objects(row[place] if place < len(row) else None for row in rows)
                          for place in range(width)])


def is_arrow(data: Any) -> bool:
    return hasattr(data, "__arrow_c_stream__") or hasattr(data, "__arrow_c_array__")


def as_frame(table: Any) -> pd.DataFrame:
    if isinstance(table, pd.DataFrame):
        return table
    if not is_arrow(table):
        raise TypeError(f"a table is a DataFrame or speaks Arrow, unlike a {type(table).__name__}")
    import pyarrow
    # Whole numbers with gaps would otherwise be rounded to floats.
    return pyarrow.table(table).to_pandas(split_blocks=True, integer_object_nulls=True)


def tables_of(data: Any) -> Tables:
    if isinstance(data, pd.DataFrame) or is_arrow(data):
        return _from_frame(as_frame(data))
    if _is_instance(data, "networkx", "Graph"):
        return _from_networkx(data)
    if _is_instance(data, "igraph", "Graph"):
        return _from_igraph(data)
    if hasattr(data, "tocsr"):
        return _from_sparse(data)
    if isinstance(data, np.ndarray):
        if data.dtype.names:
            return _from_frame(pd.DataFrame(data))
        if data.ndim != 2:
            raise InputError(f"an array of pairs has two dimensions, not the shape {data.shape}")
        return _from_columns(list(np.asarray(data).T))
    if isinstance(data, tuple) and data and all(getattr(one, "ndim", 0) == 1 for one in data):
        return _from_columns(list(data))
    if isinstance(data, tuple) and len(data) in (2, 3) and all(type(one) is list for one in data):
        if all(len(one) in (2, 3) for one in data):
            raise InputError("a tuple of short lists could be columns or edges; give columns as "
                             "arrays, or edges as a list")
        return _from_columns([_objects(one) for one in data])
    if isinstance(data, Iterable) and not isinstance(data, (dict, bytes)):
        return _from_pairs(data)
    raise TypeError(f"a graph cannot be made of a {type(data).__name__}")
