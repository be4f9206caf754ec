"""Results, tables, embeddings, other libraries' graphs and projects."""

import itertools
import json
import os
import subprocess
import warnings
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import weft


def as_sets(frame):
    return sorted(sorted(vertex for vertex in row if not pd.isna(vertex))
                  for row in frame.filter(regex=r"v\d").values.tolist())


def cliques_of(graph, size):
    return sorted(sorted(one) for one in nx.enumerate_all_cliques(graph) if len(one) == size)


def test_communities(network, graph):
    found = network(graph).communities(runs=3)
    groups = found.vertices.groupby("community").groups.values()
    assert found.result["modularity"] == pytest.approx(nx.community.modularity(graph, groups))
    assert found.vertices["community"].dtype == np.int64
    assert found.hierarchy.shape == (60, len(found.result["levels"]))


def test_columns_of_edges(network, graph):
    net = network(graph)
    found = net.betweenness(edges=True)
    wanted = {frozenset(edge): value for edge, value in
              nx.edge_betweenness_centrality(graph, normalized=False).items()}
    for table in (found.edges, net.edges):
        assert {frozenset([row.source, row.target]): row.betweenness
                for row in table.itertuples()} == pytest.approx(wanted)


def test_the_result_is_the_command_lines(network, backend, root):
    program = Path(weft.__file__).parents[2] / "bin/weft-cli"
    if not program.exists():
        pytest.skip("weft-cli is not built")
    karate = root / "resources/samples/karate.txt"
    printed = subprocess.check_output([program, "communities", karate, "--json", "--seed", "4",
                                       "--resolution", "1.5", "--backend", backend])
    assert network(karate).communities(resolution=1.5, seed=4).result == \
        json.loads(printed)["result"]


def test_counts_keep_all_their_digits(network):
    assert network("complete:100").cliques(size=30, details=False).result["count"] == \
        29372339821610944823963760


@pytest.mark.parametrize("details", [True, False])
def test_cliques_by_level_and_in_batches(network, graph, details):
    found = network(graph).cliques(size=4, details=details)
    whole = found.embeddings()
    assert as_sets(whole) == cliques_of(graph, 4) != []
    assert as_sets(found.embeddings(level=3)) == cliques_of(graph, 3)
    for rows in (7, len(whole)):
        batches = list(found.batches(rows))
        assert {len(batch) for batch in batches[:-1]} <= {rows}
        pd.testing.assert_frame_equal(pd.concat(batches), whole)


def test_no_embeddings(network):
    found = network(nx.path_graph(5)).cliques(size=3)
    assert list(found.embeddings()) == ["v1", "v2", "v3"] and found.embeddings().empty
    assert list(found.batches()) == []
    with pytest.raises(weft.UsageError, match="levels are 1 to 3"):
        found.embeddings(level=4)
    with pytest.raises(weft.UsageError, match="no embeddings"):
        network(nx.path_graph(5)).degree().embeddings()


def test_batches_of_more_than_fits_in_memory(network):
    found = network("complete:400").cliques(size=6, details=True)
    with pytest.raises(weft.ResourceError, match=r"batches\(\)"):
        found.embeddings()
    first, second = itertools.islice(found.batches(1000), 2)
    assert len({frozenset(row) for row in pd.concat([first, second]).values}) == 2000


def test_maximal_cliques(network, graph):
    net = network(graph)
    table = net.cliques(maximal=True).embeddings()
    assert as_sets(table) == sorted(map(sorted, nx.find_cliques(graph)))
    assert (table["size"] == table.notna().sum(axis=1) - 1).all()
    [largest] = as_sets(net.cliques(maximum=True).embeddings())
    assert largest in cliques_of(graph, table["size"].max())


def test_matches_are_in_the_patterns_order(network, arcs):
    net = network(arcs)
    net.vertices["age"] = net.vertices.index % 7
    found = net.match("a->b,b->c,a!-c", having="a.age > c.age")
    assert sorted(found.embeddings().values.tolist()) == sorted(
        [a, b, c] for a, b in arcs.edges for c in arcs[b]
        if a % 7 > c % 7 and not arcs.has_edge(a, c) and not arcs.has_edge(c, a))


def test_motifs_are_named(network, arcs):
    found = network(arcs).motifs(size=3)
    assert found.result["census"] == nx.triadic_census(arcs)
    table = found.embeddings()
    assert len(table) == found.result["count"]
    for motif, *vertices in table.values[::9]:
        assert nx.triad_type(arcs.subgraph(vertices)) == motif


def test_frequent_patterns_of_a_set(network, tmp_path):
    (tmp_path / "set.lg").write_text("t # 0\nv 0 C\nv 1 O\nv 2 N\ne 0 1 2\ne 0 2 1\n"
                                     "t # 1\nv 0 C\nv 1 O\ne 0 1 2\nt # 2\nv 0 N\nv 1 N\ne 0 1 1\n")
    net = network(tmp_path / "set.lg")
    found = net.frequent(support=2, by_graph=True)
    assert found.by_graph.iloc[:, 0].tolist() == [1, 1, 0]
    table = found.embeddings()
    assert table["pattern"].tolist() == [0, 0]
    assert {net.vertices["label"][vertex] for row in as_sets(table) for vertex in row} == {"C", "O"}


def test_assigned_columns_reach_the_graph(network, flights):
    net = network(flights)
    scores = np.array([4.0, 3, 2, 1])
    net.vertices["score"] = scores
    scores[:] = 0
    net.vertices["hub"] = pd.Series({"SIN": True, "AMS": False})
    net.vertices.loc["LIM", "score"] = 9
    net.edges["full"] = net.edges["seats"] > 200
    net.edges.loc[0, "airline"] = "AF"
    net.filter("full", where_vertex="score != 2")
    assert net.edges[["source", "airline"]].values.tolist() == [["AMS", "AF"], ["AMS", "KQ"]]
    net.vertices["score"] *= 10
    net.edges["seats"] = [1, 2]
    net.filter()
    assert net.vertices["score"].to_dict() == {"AMS": 40, "NBO": 30, "SIN": 2, "LIM": 90}
    assert net.vertices["hub"].dropna().to_dict() == {"AMS": False, "SIN": True}
    assert net.edges["seats"].tolist() == [1, 2, 180, 400, 20]


def test_a_series_lines_up_with_the_callers_rows(network, flights):
    chosen = flights.iloc[[4, 2, 0, 3]]
    net = network(chosen[["origin", "dest"]], where_vertex="id != 'LIM'")
    net.edges["seats"] = chosen["seats"]
    assert net.edges.values.tolist() == chosen.iloc[1:, 1:].values.tolist()
    both_ways = pd.DataFrame({"source": [1, 2, 2, 3], "target": [2, 1, 3, 2]})
    with pytest.raises(weft.InputError, match="'x' has 4 values"):
        network(both_ways).edges["x"] = both_ways["source"]


def test_a_column_for_the_visible_edges_of_a_plain_graph(network):
    net = network("grid:4x5", where_vertex="degree > 2")
    shown = net.edges.copy()
    net.edges["sum"] = shown["source"] + shown["target"]
    net.filter()
    given = net.edges.dropna()
    assert given.index.equals(shown.index) and len(given) == 31 - 8
    assert (given["sum"] == given["source"] + given["target"]).all()


def test_an_older_table_still_writes_through(network, flights):
    net = network(flights)
    net.vertices["rank"] = 1
    table = net.vertices
    net.degree()
    table.loc["SIN", "rank"] = 5
    assert net.vertices["rank"]["SIN"] == 5 and "degree" in net.vertices
    del net.vertices["rank"], net.vertices["degree"]
    assert list(net.vertices) == [] and net.results == []


def test_only_a_changed_column_makes_a_match_stale(network, flights):
    net = network(flights)
    net.vertices["gates"] = [9, 1, 5, 2]
    net.match("a-b", having="a.gates > 2 * b.gates")
    net.vertices["other"] = 1
    with warnings.catch_warnings():
        warnings.simplefilter("error", weft.WeftWarning)
        assert net.vertices["matches"].tolist() == [1, 2, 2, 1]
    net.vertices["gates"] = 1
    with pytest.warns(weft.WeftWarning, match="matches is stale"):
        net.vertices


def test_assigned_weights_count(network):
    net = network(np.array([[3, 2], [1, 2], [1, 3]]))
    net.edges["weight"] = [1, 2, 10]
    assert net.distances(1).vertices["distance"].to_dict() == {1: 0, 2: 2, 3: 3}


def test_wrong_assignments_are_named_and_undone(network, flights):
    net = network(flights)
    net.cores()
    for table, name, values, message in [
            (net.vertices, "score", [1, 2], "'score' has 2 values for 4 rows"),
            (net.vertices, "score", pd.Series([1, 2, 3, 4]), "'score' names none of the rows"),
            (net.vertices, "core", 7, "'core' is the name of a result"),
            (net.edges, "source", "AMS", "'source' cannot change"),
            (net.edges, "weight", "heavy", "must be numbers")]:
        with pytest.raises(weft.Error, match=message):
            table[name] = values
    assert net.vertices.to_dict("list") == {"core": [2, 2, 2, 1]}
    assert net.edges["source"].tolist() == flights["origin"].tolist()


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_networkx_round_trip(network, kind):
    graph = kind()
    graph.add_node((0, 0), age=3, town="Oslo")
    graph.add_node((9, 9), flag=True)
    graph.add_edge((0, 0), (0, 1), weight=2.5, source="book")
    graph.add_edge((0, 0), (0, 1), year=1999)
    graph.add_edge((1, 1), (1, 1))
    back = network(graph).to_networkx()
    assert type(back) is kind and dict(back.nodes) == dict(graph.nodes)
    assert list(back.edges(data=True)) == list(graph.edges(data=True))


def test_projects_hold_the_work(network, graph, tmp_path):
    net = network(graph)
    groups = net.communities()
    net.vertices["even"] = groups.vertices["community"] % 2 == 0
    net.cliques(size=4)
    net.cliques(maximum=True)
    net.layout(iterations=5)
    net.save(tmp_path / "work.weft")
    again = network(tmp_path / "work.weft")
    pd.testing.assert_frame_equal(again.vertices, net.vertices)
    assert {"even", "community", "x", "y"} <= set(again.vertices)
    assert [found.result for found in again.results] == [found.result for found in net.results]
    assert as_sets(again.results[1].embeddings()) == cliques_of(graph, 4)
    assert len(again.results[2].embeddings()) == 1


def test_saving_loses_nobodys_work(network, flights, tmp_path):
    flights.to_csv(tmp_path / "flights.csv", index=False)
    net = network(tmp_path / "flights.csv")
    with pytest.raises(weft.UsageError, match="will not replace"):
        net.save(tmp_path / "flights.csv")
    net.save(tmp_path / "work.weft")
    net.save(tmp_path / "work.weft")
    network("complete:3").save(tmp_path / "work.weft")
    with pytest.raises(weft.InputError, match="changed"):
        net.save(tmp_path / "work.weft")


def test_other_formats(network, graph, tmp_path):
    net = network(graph)
    net.cores()
    net.save(tmp_path / "graph.graphml")
    theirs = nx.read_graphml(tmp_path / "graph.graphml", int)
    assert dict(theirs.nodes(data="core")) == nx.core_number(graph)


def test_feed_forward_loops_of_e_coli(network, root):
    path = Path(os.environ.get("WEFT_REFERENCE_DATA", root.parent / "shared"), "graphs/ecoli.csv")
    if not path.exists():
        pytest.skip("the reference data is absent")
    found = network(pd.read_csv(path), directed=True).motifs(size=3, rewirings=200)
    assert found.result["counts"]["030T"] == 40 and 8 < found.result["z_scores"]["030T"] < 14
    assert (found.embeddings()["motif"] == "030T").sum() == 40
