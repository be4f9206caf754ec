"""The measures against igraph, and periods, projections and formulas against pandas."""

import math
import random

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import weft

igraph = pytest.importorskip("igraph")


def seeded(seed, directed, weighted=False):
    """A ring holds it together."""
    chance = random.Random(seed)
    size = 12 + 9 * seed
    pairs = {(vertex, (vertex + 1) % size) for vertex in range(size)}
    pairs |= {(chance.randrange(size), chance.randrange(1 + size // 3)) for _ in range(3 * size)}
    graph = igraph.Graph(size, sorted(pairs), directed=directed).simplify()
    if weighted:
        graph.es["weight"] = [chance.randint(1, 9) for _ in graph.es]
    return graph


def column(result, name):
    return result.vertices[name].sort_index().to_numpy()


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_the_summary_is_igraphs(network, seed, directed):
    graph = seeded(seed, directed)
    plain = graph.as_undirected()
    expected = {"density": graph.density(), "diameter": graph.diameter(),
                "mean_distance": graph.average_path_length(),
                "assortativity": graph.assortativity_degree(),
                "transitivity": plain.transitivity_undirected(),
                "mean_clustering": plain.transitivity_avglocal_undirected(mode="zero")}
    if directed:
        expected["reciprocity"] = graph.reciprocity()
    found = network(graph).summary().result
    assert found["exact"] and {key: found[key] for key in expected} == pytest.approx(expected)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_centralities_are_igraphs(network, seed, directed, weighted):
    graph = seeded(seed, directed, weighted)
    weights = "weight" if weighted else None
    net = network(graph)
    hits = net.hits()
    for found, expected in [
            (column(net.eigenvector(), "eigenvector"), graph.evcent(weights=weights)),
            (column(hits, "hub"), graph.hub_score(weights=weights)),
            (column(hits, "authority"), graph.authority_score(weights=weights)),
            (column(net.constraint(), "constraint"), graph.constraint(weights=weights))]:
        np.testing.assert_allclose(found, expected, rtol=1e-4, atol=1e-6)


def test_eigenvector_centrality_says_why_it_is_not_defined(network):
    with pytest.raises(weft.InputError, match="cycle"):
        network([(0, 1), (1, 2), (0, 2)], directed=True).eigenvector()


@pytest.mark.parametrize("seed", range(4))
def test_groupings_are_scored_as_igraph_does(network, seed):
    graph = seeded(seed, False, seed % 2 == 1)
    chance = random.Random(seed)
    first = graph.vs["first"] = [chance.randrange(4) for _ in graph.vs]
    second = graph.vs["second"] = [chance.choice([group, group, 4, 5]) for group in first]
    found = network(graph).compare("first,second").result
    assert found["nmi"] == pytest.approx(igraph.compare_communities(first, second, "nmi"))
    assert found["ari"] == pytest.approx(igraph.compare_communities(first, second, "adjusted_rand"))
    weights = "weight" if seed % 2 else None
    assert found["modularity"] == pytest.approx(
        {"first": graph.modularity(first, weights), "second": graph.modularity(second, weights)})
    cells = {(int(cell["first"]), int(cell["second"])): cell["count"] for cell in found["table"]}
    assert cells == pd.Series(zip(first, second)).value_counts().to_dict()


def test_a_groups_profile_is_that_of_its_subgraph(network):
    graph = seeded(3, False)
    graph.vs["team"] = [f"t{vertex % 3}" for vertex in range(graph.vcount())]
    graph.vs["age"] = [20.5 + vertex for vertex in range(graph.vcount())]
    profiles = network(graph).groups("team").result["groups"]
    assert len(profiles) == 3
    for profile in profiles:
        members = graph.vs.select(team=profile["group"])
        part = members.subgraph()
        assert (profile["size"], profile["inside"]) == (part.vcount(), part.ecount())
        assert profile["outside"] == sum(members.degree()) - 2 * part.ecount()
        assert profile["density"] == pytest.approx(part.density())
        assert profile["means"]["age"] == pytest.approx(np.mean(members["age"]))


@pytest.fixture
def contacts():
    chance = np.random.default_rng(4)
    return pd.DataFrame({
        "source": chance.integers(0, 12, 400), "target": chance.integers(12, 25, 400),
        "time": pd.Timestamp("2024-01-20") + pd.to_timedelta(chance.integers(0, 1800, 400), "h")})


@pytest.mark.parametrize("every, rule", [("1d", "D"), ("6h", "6h"), ("1mo", "MS")])
def test_periods_are_those_of_pandas(network, contacts, every, rule):
    periods = network(contacts).components(every=every).result["periods"]
    expected = list(contacts.groupby(pd.Grouper(key="time", freq=rule)))
    assert len(periods) == len(expected)
    for period, (start, rows) in zip(periods, expected):
        assert pd.Timestamp(period["from"]) == start
        assert period["graph"]["rows"] == len(rows)
        assert period["graph"]["edges"] == len(rows.drop_duplicates(["source", "target"]))


def test_a_range_of_time_leaves_out_its_end(network, contacts):
    start, end = contacts["time"].sort_values().iloc[[100, 300]]
    net = network(contacts, from_=start, to=end)
    assert len(net.edges) == contacts["time"].between(start, end, inclusive="left").sum()


@pytest.mark.parametrize("side", [1, 2])
@pytest.mark.parametrize("by, least", [("shared", 0), ("shared", 3), ("jaccard", 0.3)])
def test_projections_are_those_of_networkx(network, tmp_path, side, by, least):
    whole = nx.bipartite.random_graph(30, 14, 0.3, seed=2)
    path = tmp_path / "members.csv"
    path.write_text("person,club\n" + "".join(f"v{one},v{other}\n" for one, other in whole.edges))
    kept = [vertex for vertex, at in whole.nodes(data="bipartite") if at == side - 1]
    project = (nx.bipartite.weighted_projected_graph if by == "shared"
               else nx.bipartite.overlap_weighted_projected_graph)
    expected = {frozenset((f"v{one}", f"v{other}")): weight
                for one, other, weight in project(whole, kept).edges(data="weight")
                if weight >= least}
    edges = network(path, two_mode=True, project=side, project_by=by, least_weight=least).edges
    assert {frozenset(row[:2]): row[2] for row in edges.to_numpy()} == pytest.approx(expected)


def test_a_formula_that_fails_gives_no_value_and_is_counted(network):
    rows = pd.DataFrame({"source": [1, 2, 3, 4], "target": [2, 3, 4, 1], "gap": [8, 0, -1, 2]})
    net = network(rows,
                  define_edge=["stretch = log(gap) + source.degree", "twice = 2 * stretch"])
    np.testing.assert_allclose(net.edges["twice"].astype(float),
                               [2 * math.log(8) + 4, np.nan, np.nan, 2 * math.log(2) + 4])
    assert any("2 rows of 4" in note and "stretch" in note for note in net.notes)
