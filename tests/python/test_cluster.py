"""A Dask cluster on this host gives one machine's answers."""

import os
import signal

import networkx as nx
import pandas as pd
import pytest

import weft
from weft._cluster import deal_gpus

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.filterwarnings("error::weft.WeftWarning")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    # Even with no dashboard, the scheduler and the workers serve HTTP, by default to anyone.
    private = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
            n_workers=0, threads_per_worker=1, host="127.0.0.1", dashboard_address=None,
            scheduler_kwargs=private,
            local_directory=str(tmp_path_factory.mktemp("dask"))) as cluster:
        cluster.new_spec["options"].update(private)
        cluster.scale(2)
        with distributed.Client(cluster) as connected:
            connected.wait_for_workers(2)
            yield connected


@pytest.mark.parametrize("directed", [False, True])
def test_betweenness(network, client, arcs, directed):
    graph = arcs if directed else arcs.to_undirected()
    for source, target, attributes in graph.edges(data=True):
        attributes["weight"] = 1 + source * target % 4
    net = network(graph)
    options = {"edges": True, "normalize": True, "weight_as": "length"}
    with distributed.get_task_stream(client) as stream:
        found = net.betweenness(client=client, **options)
    assert net.vertices["betweenness"].to_dict() == \
        pytest.approx(nx.betweenness_centrality(graph, weight="weight"))
    alone = net.betweenness(**options)
    pd.testing.assert_frame_equal(found.edges, alone.edges)
    for key in ("top", "top_edges"):
        assert found.result[key] == [pytest.approx(one) for one in alone.result[key]]
    assert found.result["exact"] and len(stream.data) > 8


@pytest.mark.parametrize("size", [4, 5, 6, 7])
def test_cliques(network, client, size):
    graph = nx.gnp_random_graph(45, 0.55, seed=1)
    found = network(graph).cliques(size=size, client=client)
    wanted = sum(len(clique) == size for clique in nx.enumerate_all_cliques(graph))
    assert found.result == {"count": wanted} and len(found.embeddings()) == wanted > 0


@pytest.mark.parametrize("pattern, options", [
    ("6-cycle", {}), ("a-b,b-c,c-d,d-e,d-f", {"induced": True}), ("a->b,b->c,a->c", {}),
    ("a->b,b->c,a!-c", {"having": "a.community = c.community"}),
    ("a-b,b-c,c-d,d-a", {"having": "a.age >= b.age"}), ("a:x-b,b-c:y,c-d", {"label": "kind"}),
    ("a-[p]-b,b-c,c-[q]-d", {"edge_label": "tie"})])
def test_matches(network, client, arcs, pattern, options):
    net = network(arcs)
    net.vertices["age"] = net.vertices.index % 3
    net.vertices["kind"] = ["x", "y"] * 20
    net.edges["tie"] = net.edges["source"].map(lambda source: "pq"[source % 2])
    net.communities()
    found = net.match(pattern, client=client, **options)
    assert found.result == net.match(pattern, **options).result and found.result["count"] > 0


@pytest.mark.parametrize("directed, size, rewirings", [(True, 3, 21), (True, 4, 3), (False, 4, 9)])
def test_rewirings(network, client, arcs, directed, size, rewirings):
    net = network(arcs, directed=directed, seed=8)
    options = {"size": size, "rewirings": rewirings}
    assert net.motifs(client=client, **options).result == net.motifs(**options).result


def test_the_workers_get_the_filtered_graph(network, client, graph):
    net = network(graph, where_vertex="degree > 4")
    part = graph.subgraph(vertex for vertex in graph if graph.degree(vertex) > 4)
    assert net.betweenness(client=client).vertices["betweenness"].to_dict() == \
        pytest.approx(nx.betweenness_centrality(part, normalized=False))


def test_what_cannot_be_spread_runs_here_and_says_so(network, client, graph):
    with pytest.warns(weft.WeftWarning, match="ran here.*formula"):
        found = network(graph).cliques(size=3, client=client)
    assert found.result["count"] == sum(nx.triangles(graph).values()) // 3
    with pytest.raises(weft.UsageError, match="arrows"):
        network(graph).match("a->b,b->c", client=client)


class Killer(distributed.WorkerPlugin):
    """Kills the first worker that has finished a portion, as it starts on another."""

    name = "killer"

    def __init__(self, mark):
        self.mark = mark
        self.started = 0

    def transition(self, key, start, finish, **_):
        if finish != "executing" or "graph" in key:
            return
        self.started += 1
        if self.started == 2 and not self.mark.exists():
            self.mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.parametrize("analysis, options", [
    ("betweenness", {}), ("match", {"pattern": "6-cycle"}), ("motifs", {"rewirings": 16})])
def test_a_worker_is_killed_in_mid_run(network, client, graph, tmp_path, analysis, options):
    client.wait_for_workers(2)
    register = getattr(client, "register_plugin", None) or client.register_worker_plugin
    register(Killer(tmp_path / "killed"))
    run = getattr(network(graph), analysis)
    found, alone = run(client=client, **options), run(**options)
    assert (tmp_path / "killed").exists()
    if analysis == "betweenness":
        pd.testing.assert_frame_equal(found.vertices, alone.vertices, rtol=1e-9)
    else:
        assert found.result == alone.result


def test_each_hosts_workers_take_its_gpus_in_turn():
    gpus = {"tcp://a:1": 2, "tcp://a:2": 2, "tcp://a:3": 2, "tcp://b:1": 1, "tcp://c:1": 0}
    assert deal_gpus(gpus) == {"tcp://a:1": 0, "tcp://a:2": 1, "tcp://a:3": 0, "tcp://b:1": 0}
