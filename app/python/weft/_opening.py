"""From whatever `Network` was given to a graph in the engine."""

import errno
import os
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ._columns import as_reals, to_engine
from ._engine import Array, call
from ._graph import Graph
from ._ids import Ids, list_some, number_ids
from ._options import as_words, check_flags
from ._roles import Roles, find_roles
from ._sources import Tables, as_frame, tables_of
from .errors import InputError, UsageError, with_keywords

_FILE_OPTIONS = ("format", "separator", "decimal", "skip-lines", "header", "na", "encoding",
                 "sheet", "member")


def _is_path(value: Any) -> bool:
    return isinstance(value, (str, os.PathLike))


def _refuse_repeats(what: str, values: Any) -> None:
    index = values if isinstance(values, pd.Index) else pd.Index(values)
    if not index.is_unique:
        raise InputError(f"{what} repeat: {list_some(index[index.duplicated()].unique())}")


def _vertex_table(table: Any, options: dict[str, Any]) -> pd.DataFrame:
    """Indexed by id."""
    frame, key = as_frame(table), options["vertex-key"]
    if options["join-by"] is not None:
        raise UsageError("join_by is for a table of vertices in a file")
    if key is not None and key not in frame.columns:
        raise InputError(f"the vertices have no column {key!r}, only {list_some(frame.columns)}")
    if key is not None or ("id" in frame.columns and frame.index.name != "id"):
        frame = frame.set_index("id" if key is None else key)
    _refuse_repeats("the vertices' ids", frame.index)
    return frame


def _weights(name: str, values: pd.Series) -> dict[str, Any]:
    if values.dtype.kind not in "iufb":
        values = values.astype(object)
        numbers = pd.to_numeric(values.map(str, na_action="ignore"), errors="coerce")
        wrong = values[numbers.isna() & values.notna()]
        if len(wrong):
            raise InputError(f"the weight {name!r} is {wrong.iloc[0]!r} in row {wrong.index[0]!r}, "
                             "which is no number; unweighted=True ignores it")
        values = values.where(values.notna(), np.nan).astype(np.float64)
    return {"name": name, "values": as_reals(values)}


def _directions(frame: pd.DataFrame, roles: Roles) -> tuple[bool, Array]:
    """Whether the graph is directed, and then the rows that go both ways, if any do."""
    place = roles.place_of("direction")
    if place is None:
        return roles.directed, np.empty(0, np.uint8)
    words = frame.iloc[:, place].astype(str).str.lower()
    two_way = words.isin(["undirected", "mutual"]).to_numpy(np.uint8)
    directed = bool((words == "directed").any())
    return directed, two_way if directed and two_way.any() else two_way[:0]


def _edge_columns(frame: pd.DataFrame, roles: Roles) -> dict[str, Any]:
    kept = [place for place, role in enumerate(roles.roles) if role in ("attribute", "time", "key")]
    _refuse_repeats("the columns' names", [roles.names[place] for place in kept])
    weight = roles.place_of("weight")
    weights = None if weight is None else _weights(roles.names[weight], frame.iloc[:, weight])
    absent = np.empty(0, np.uint32)
    if roles.presence is not None:
        presence = frame.iloc[:, roles.presence]
        absent = np.flatnonzero(presence.isna() | presence.isin([0])).astype(np.uint32)
    directed, two_way = _directions(frame, roles)
    return {"edge_columns": [to_engine(roles.names[place], frame.iloc[:, place]) for place in kept],
            "weights": weights, "absent": absent, "directed": directed, "two_way": two_way}


def _take_sides(tables: Tables, options: dict[str, Any]) -> dict[str, Any]:
    """Another library's graph has its sides in a column, whichever end an edge names first."""
    name, vertices = tables.side_column, tables.vertices
    if name is None or vertices is None or not (options["two-mode"] or options["project"]):
        return options
    if "side" not in vertices and name in vertices and all(one in (0, 1) for one in vertices[name]):
        vertices["side"] = vertices[name].astype(np.int64) + 1
    if "side" in vertices:
        return {**options, "two-mode": None}
    if not tables.directed:
        raise InputError(f"two modes need the attribute {name!r}, of 0 or 1, at each vertex")
    return options


def _open_tables(tables: Tables, options: dict[str, Any]) -> Graph:
    for name in _FILE_OPTIONS:
        if options[name] is not None:
            raise UsageError(with_keywords(f"--{name} is for files"))
    # pandas copies before it writes to memory that another frame shares, as these two then do.
    frame = tables.edges.copy(deep=False)
    vertices = pd.DataFrame() if tables.vertices is None else tables.vertices.copy(deep=False)
    _refuse_repeats("the columns' names", [str(name) for name in vertices.columns])
    with tempfile.TemporaryDirectory() as folder:
        sample = Path(folder, "sample.csv")
        roles = find_roles(tables, options, sample)
        ends = [frame.iloc[:, roles.roles.index(role)] for role in ("source", "target")]
        ids, (sources, targets, listed), names = number_ids(
            [*ends, pd.Series(vertices.index.to_flat_index(), name="vertices")])
        _refuse_repeats("the vertices' ids", vertices.index)
        reply = call(
            "open_arrays", options=as_words(options), sample=str(sample), two_mode=roles.two_mode,
            sources=sources, targets=targets, vertices=listed, names=names,
            vertex_columns=[to_engine(str(name), values) for name, values in vertices.items()],
            **_edge_columns(frame, roles))
    reply.keep(frame, vertices)
    weight = roles.place_of("weight")
    if weight is not None and (missing := frame.iloc[:, weight].isna().sum()):
        rows = "1 row" if missing == 1 else f"{missing:,} rows"
        roles.notes.append(f"Took 1 as the missing weight of {rows}.")
    graph = Graph(reply, ids, roles.notes + reply.answer)
    graph.row_labels = frame.index
    return graph


def open_file(path: Any, options: dict[str, Any], ids: Ids = Ids()) -> Graph:
    text = os.fspath(path)
    try:
        reply = call("open_file", path=text, options=as_words(options))
    except InputError as error:
        if os.strerror(errno.ENOENT) in str(error) and not os.path.exists(text):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), text) from None
        raise
    return Graph(reply, ids, reply.answer)


def _join(graph: Graph, table: pd.DataFrame) -> None:
    ids = graph.ids.index(graph.call("list_vertices"))
    texts = pd.Index([graph.ids.text_of(vertex) for vertex in table.index])
    wanted = [str(vertex) for vertex in ids]
    if not texts.isin(wanted).any():
        raise InputError(f"none of the ids {list_some(table.index)} names a vertex")
    for name, values in table.astype(object).set_axis(texts, axis=0).reindex(wanted).items():
        graph.change("set_column", column=to_engine(str(name), values), of_edges=False)


def open_graph(data: Any, options: dict[str, Any]) -> Graph:
    check_flags(options)
    if _is_path(data) and os.fspath(data).endswith(".parquet"):
        data = pd.read_parquet(data)
    vertices = None
    if options["vertices"] is not None and not _is_path(options["vertices"]):
        vertices = _vertex_table(options["vertices"], options)
        options = {**options, "vertices": None, "vertex-key": None}
    tables = None if _is_path(data) else tables_of(data)
    if tables is not None:
        options = _take_sides(tables, options)
    if tables is not None and tables.vertices is None:
        tables.vertices, vertices = vertices, None

    def open_with(chosen: dict[str, Any]) -> Graph:
        return open_file(data, chosen) if tables is None else _open_tables(tables, chosen)

    if vertices is None:
        return open_with(options)
    # The filters may read the table's columns.
    filters = {name: options[name] for name in ("where", "where-vertex")}
    graph = open_with({**options, **dict.fromkeys(filters)})
    _join(graph, vertices)
    if as_words(filters):
        graph.change("set_filters", options=as_words(filters))
    return graph
