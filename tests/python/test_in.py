"""Every kind of source gives the graph that it holds."""

import gc
import weakref

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import weft


def edge_set(net):
    ends = zip(net.edges["source"], net.edges["target"])
    return set(ends) if net.directed else set(map(frozenset, ends))


def with_ids(frame, spell):
    return frame.apply(lambda ends: ends.map(spell))


SOURCES = {
    "frame": nx.to_pandas_edgelist,
    "bare frame": lambda graph: pd.DataFrame(list(graph.edges)),
    "array": lambda graph: np.array(graph.edges),
    "two arrays": lambda graph: tuple(np.array(graph.edges).T),
    "pairs": lambda graph: list(graph.edges),
    "generator": lambda graph: (edge for edge in graph.edges),
    "networkx": lambda graph: graph,
}


@pytest.mark.parametrize("kind", SOURCES)
def test_sources_give_the_same_graph(network, graph, kind):
    net = network(SOURCES[kind](graph))
    assert edge_set(net) == set(map(frozenset, graph.edges))
    assert net.triangles().vertices["triangles"].to_dict() == nx.triangles(graph)
    assert net.vertices.index.dtype == np.int64


@pytest.mark.parametrize("spell", [
    str, lambda vertex: vertex // 10**11, lambda vertex: (vertex, "x"), lambda vertex: vertex / 7,
    lambda vertex: f'é "{vertex}",\n', lambda vertex: 2**63 + 2**50 + vertex,
    lambda vertex: pd.Timestamp("2020-01-01") + pd.Timedelta(days=vertex // 10**11)])
def test_ids_come_back_as_they_went_in(network, graph, spell):
    graph = nx.relabel_nodes(graph, spell)
    for source in (graph, nx.to_pandas_edgelist(graph)):
        net = network(source)
        assert net.cores().vertices["core"].to_dict() == nx.core_number(graph)
        start = list(graph)[7]
        assert net.distances(start).vertices["distance"].to_dict() == \
            nx.shortest_path_length(graph, start)


@pytest.mark.parametrize("dtype", ["int8", "uint16", "float64", "Int64", "category"])
def test_id_types(network, dtype):
    net = network(pd.DataFrame({"from": [5, 3, 9], "to": [3, 9, 4]}).astype(dtype))
    assert net.degree().vertices["degree"].to_dict() == {5: 1, 3: 2, 9: 2, 4: 1}
    plain = np.int64 if dtype in ("Int64", "category") else dtype
    assert net.vertices.index.dtype == pd.Index(np.zeros(1, plain)).dtype


@pytest.mark.parametrize("spread", [1, 2**40])
def test_vertices_are_numbered_as_pandas_does(network, spread):
    ends = np.random.default_rng(1).integers(-30_000, 30_000, (200_000, 2)) * spread
    net = network(ends)
    assert (net.vertices.index == pd.unique(ends.ravel())).all()
    assert (net.edges.to_numpy() == ends).all()


def test_a_frame_means_what_its_file_does(network, graph, tmp_path):
    frame = nx.to_pandas_edgelist(graph, "from_id", "to_id")
    frame.insert(0, "kind", "road")
    frame["weight"] = np.random.default_rng(2).integers(1, 9, len(frame))
    frame.to_csv(tmp_path / "roads.csv", index=False)
    in_memory, from_file = network(frame), network(tmp_path / "roads.csv")
    assert in_memory.weighted
    pd.testing.assert_frame_equal(in_memory.edges, from_file.edges)
    pd.testing.assert_frame_equal(in_memory.communities().vertices,
                                  from_file.communities().vertices)


def test_text_that_a_file_would_take_for_a_gap_is_an_id(network):
    frame = pd.DataFrame({"source": ["NA", "#1", "007"], "target": ["null", "NA", "7"]})
    assert network(frame).edges.values.tolist() == frame.values.tolist()


def test_reading_options(network, flights):
    net = network(flights, directed=True, weight="seats", where="airline = 'KQ'")
    assert net.edges.values.tolist() == [["AMS", "NBO", 250, "KQ"], ["NBO", "SIN", 180, "KQ"]]
    assert net.directed and net.vertex_count == 4
    back = network(flights, source_column="dest", target_column="origin", directed=True)
    assert edge_set(back) == set(zip(flights["dest"], flights["origin"]))
    assert not back.weighted and "1 row repeats" in " ".join(back.notes)


def test_weights_reach_the_analyses(network, graph):
    for number, (_, _, attributes) in enumerate(graph.edges(data=True)):
        attributes["km"] = 1 + number * 7 % 5
    start = next(iter(graph))
    for net in (network(nx.to_pandas_edgelist(graph)), network(graph, weight="km")):
        assert net.distances(start).vertices["distance"].to_dict() == \
            nx.shortest_path_length(graph, start, weight="km")


def test_numeric_columns_are_not_copied_and_outlive_the_frame(network):
    values = np.arange(4.0)
    frame = pd.DataFrame({"source": [1, 2, 3, 4], "target": [2, 3, 4, 1], "p": values,
                          "q": [7, 8, 9, 10]}, copy=False)
    net = network(frame)
    for name in ("p", "q"):
        assert np.shares_memory(net.edges[name].to_numpy(), frame[name].to_numpy())
    lent = weakref.ref(values)
    del frame, values
    gc.collect()
    net.filter("p > 1 and q < 10")
    assert net.edges.values.tolist() == [[3, 4, 2, 9]]
    del net
    gc.collect()
    assert lent() is None


def test_the_graph_stays_on_the_gpu(network, backend):
    net = network("complete:300")
    net.triangles(details=False)
    held = net.memory
    net.triangles(details=False)
    assert net.memory == held
    assert (held >= 300 * 299 * 4) == (backend == "cuda")


def test_columns_keep_their_types_and_gaps(network, tmp_path):
    frame = pd.DataFrame({
        "source": [1, 2, 3], "target": [2, 3, 1], "whole": pd.array([2**60 + 1, None, -3], "Int64"),
        "real": [0.1, np.nan, np.inf], "truth": [True, False, True],
        "maybe": pd.array([True, None, False], "boolean"), "text": ["a", None, ""],
        "nothing": [None] * 3, "day": pd.to_datetime(["2020-02-29", None, "1969-01-01"]),
        "instant": pd.to_datetime(["2020-01-01 10:00:00.25+02:00"] * 3, utc=True)})
    network(frame).save(tmp_path / "all.weft")
    for net in (network(frame), network(tmp_path / "all.weft")):
        for name in frame:
            assert net.edges[name].dropna().to_dict() == frame[name].dropna().to_dict()
            assert net.edges[name].dtype.kind == frame[name].dtype.kind


def test_a_table_of_vertices(network, flights, tmp_path):
    places = pd.DataFrame({"id": ["SIN", "OSL", "AMS"], "gates": [90, 40, 160]})
    flights.to_csv(tmp_path / "flights.csv", index=False)
    net = network(flights, vertices=places)
    assert net.vertices["gates"].dropna().to_dict() == {"SIN": 90, "OSL": 40, "AMS": 160}
    assert net.degree().vertices["degree"]["OSL"] == 0
    for source in (flights, tmp_path / "flights.csv"):
        large = network(source, vertices=places, where_vertex="gates > 50")
        assert edge_set(large) == {frozenset(["SIN", "AMS"])}


def test_another_librarys_sides_are_its_own(network):
    davis = nx.davis_southern_women_graph()
    mixed = nx.Graph()
    mixed.add_nodes_from(sorted(davis.nodes(data=True)))
    mixed.add_edges_from(davis.edges)
    expected = nx.bipartite.projected_graph(davis, davis.graph["top"])
    for options in ({}, {"two_mode": True}):
        assert edge_set(network(mixed, project=1, **options)) == set(map(frozenset, expected.edges))
    with pytest.raises(weft.InputError, match="'bipartite'"):
        network(nx.path_graph(3), two_mode=True)


def test_times_keep_their_clock(network):
    for zone in ("Europe/Paris", "America/St_Johns", "UTC"):
        when = pd.to_datetime(["2024-01-01 23:30", "2024-01-02 00:30"]).tz_localize(zone)
        calls = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"], "when": when})
        for table in (calls, calls.astype(object)):
            late = network(table, where="when >= '2024-01-02'")
            assert late.edges["when"].tolist() == [when[1]]


def test_a_missing_weight_is_told(network):
    net = network(pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"], "weight": [5, None]}))
    assert net.notes.count("Took 1 as the missing weight of 1 row.") == 1


def test_a_tuple_of_lists_holds_columns(network):
    assert edge_set(network(([1, 2, 3, 4], [5, 6, 7, 8]))) == {
        frozenset([one, one + 4]) for one in range(1, 5)}
    with pytest.raises(weft.InputError, match="columns or edges"):
        network(([1, 2, 3], [4, 5, 6]))


def test_new_weights_replace_those_of_any_name(network):
    for name in ("weight", "calls", "km"):
        net = network(pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"], name: [9, 1]}))
        net.edges["weight"] = [100, 2]
        assert net.degree().vertices["strength"].tolist() == [100, 102, 2]
        assert name == "weight" or net.edges[name].tolist() == [9, 1]


def test_two_sides_and_all_pairs_and_mixed_directions(network):
    ratings = pd.DataFrame({"user": [1, 1, 2], "movie": [1, 2, 2]})
    with pytest.raises(weft.InputError, match="two_mode=True"):
        network(ratings)
    sides = network(ratings, two_mode=True).vertices["side"]
    assert sides.to_dict() == {1: 1, 2: 1, "1_2": 2, "2_2": 2}

    matrix = nx.to_pandas_adjacency(nx.path_graph("abcd"))
    for source in (matrix, matrix.stack().reset_index()):
        assert edge_set(network(source)) == set(map(frozenset, ["ab", "bc", "cd"]))

    mixed = pd.DataFrame({"Source": [1, 2], "Target": [2, 3], "Type": ["Directed", "Undirected"]})
    assert set(network(mixed).to_networkx().edges) == {(1, 2), (2, 3), (3, 2)}


def test_scipy(network, arcs):
    sparse = pytest.importorskip("scipy.sparse")
    arcs.add_node(40)
    for graph in (arcs, arcs.to_undirected()):
        for source, target, attributes in graph.edges(data=True):
            attributes["weight"] = 1 + (source + target) % 3
        net = network(sparse.coo_matrix(nx.to_numpy_array(graph)))
        assert net.directed == graph.is_directed() and len(net.edges) == len(graph.edges)
        assert net.pagerank().vertices["pagerank"].to_dict() == \
            pytest.approx(nx.pagerank(graph, tol=1e-12), rel=1e-3)


def test_igraph(network, arcs):
    igraph = pytest.importorskip("igraph")
    theirs = igraph.Graph(41, list(arcs.edges), directed=True)
    assert network(theirs).betweenness().vertices["betweenness"].tolist() == \
        pytest.approx(theirs.betweenness())
    theirs.vs["name"] = [f"v{vertex}" for vertex in range(41)]
    theirs.vs["age"] = list(range(41))
    theirs.es["weight"] = [1.5] * theirs.ecount()
    back = network(theirs).to_igraph()
    assert back.get_edgelist() == theirs.get_edgelist() and back.is_directed()
    assert [one.attributes() for one in (*back.vs, *back.es)] == \
        [one.attributes() for one in (*theirs.vs, *theirs.es)]


@pytest.mark.parametrize("library", ["pyarrow", "parquet", "polars", "duckdb"])
def test_arrow(network, flights, library, tmp_path):
    pyarrow = pytest.importorskip("pyarrow")
    table = pyarrow.table({**flights.to_dict("list"), "airline": ["KL", "KQ", "KQ", "KL", None]})
    if library == "parquet":
        source = tmp_path / "flights.parquet"
        flights.to_parquet(source)
    elif library == "pyarrow":
        source = table
    else:
        source = pytest.importorskip(library).from_arrow(table)
    net = network(source)
    pd.testing.assert_frame_equal(net.edges, network(flights).edges)
    if library == "pyarrow":
        assert np.shares_memory(net.edges["seats"].to_numpy(), table["seats"].chunk(0).to_numpy())


def ends(sources, targets, **more):
    return pd.DataFrame({"source": sources, "target": targets, **more})


@pytest.mark.parametrize("source, options, message", [
    (ends([1, 2, 3], [2, None, 1]), {}, "'target' has no id in 1 of its rows, at the index 1"),
    (ends(["a", None], ["b", "c"]).set_axis(["x", "y"], axis=0), {}, "'source' has no id .*'y'"),
    (ends(["a", "b"], ["b", ""]), {}, "'target' has no id"),
    ([(1, 2), (3,)], {}, "'target' has no id"),
    (ends([1, 2], ["2", "3"]), {}, "mixed types: 'source' has the int 1 and 'target' has the str"),
    (ends([1, "b"], [2, 3]), {}, "mixed types.*'source' has the str 'b'"),
    (ends([[1], [2]], [[2], [3]]), {}, "hashable"),
    ((np.arange(3), np.arange(4)), {}, "'target' has 4 values, and 'source' has 3"),
    (ends([1], [2], weight=["heavy"]), {}, "'weight' is 'heavy' in row 0"),
    (ends([1, 2], [2, 3], weight=[1, np.inf]), {}, "'weight' is infinite in row 1"),
    (ends([1], [2]), {"weight": "km"}, "km"),
    (ends([1], [2]), {"vertices": pd.DataFrame({"id": [1, 1]})}, "ids repeat: 1"),
    (ends([1], [2]), {"vertices": pd.DataFrame({"id": ["1"]})}, "mixed types"),
    (ends([], []), {}, "no "),
    (pd.DataFrame({"only": [1]}), {}, "a source and a target"),
    (nx.Graph(), {}, "no vertices"),
    (np.zeros((5, 5)), {}, "not 5 values"),
    (np.arange(4), {}, "two dimensions"),
    ([1, 2], {}, "no pair")])
def test_bad_input_is_named(source, options, message):
    with pytest.raises(weft.InputError, match=message):
        weft.Network(source, backend="cpu", **options)


def test_a_graph_without_edges(network):
    assert network(nx.empty_graph(3)).components().result["components"] == 3
