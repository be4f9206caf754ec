"""What Weft is compared on, beside which peers, and on how large a graph."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import peers
from peers import Run


@dataclass(frozen=True)
class Subject:
    """A graph, and the folder that holds it in the peers' formats."""

    name: str
    inputs: Path
    vertices: int
    edges: int
    max_degree: int
    source: int  # of searches, counting the vertices from 0
    source_id: str
    graphs: int  # more than one in a set

    @property
    def support(self) -> int:
        return max(2, self.graphs // 10 if self.graphs > 1 else self.vertices // 50)


Runner = Callable[[Path, Subject], Run]


def has_wrapped(count: int, theirs: float) -> bool:
    """Whether `theirs` is what 64 bits leave of a count, signed or not. Peers count each copy
    once for some of its symmetries, of which seven vertices have up to 7!, and then divide."""
    if count < 2**60 or count == theirs:
        return False
    for symmetries in range(1, math.factorial(7) + 1):
        unsigned = count * symmetries % 2**64
        without_sign = min(unsigned, 2**64 - unsigned)
        if theirs in (unsigned // symmetries, without_sign // symmetries):
            return True
    return False


@dataclass(frozen=True)
class Task:
    title: str
    command: str  # may hold {inputs}, {support} and {source}
    key: str
    runners: dict[str, Runner]  # by option; the fastest counts
    fits: Callable[[Subject], bool] = lambda _: True  # otherwise a peer takes minutes
    peer_times_prepare: bool = True
    # The task and the back end for weft_traversal_alone, if that is the span that the peer times.
    alone: tuple[str, str] | None = None
    with_lengths: bool = False
    directed: bool = False  # each edge is then an arc, one way or both, by chance
    of_sets: bool = False
    reading: bool = False  # the time is then that of loading a list of edges

    def answer(self, result: Any) -> tuple[float, ...]:
        value = result[self.key]
        if self.key == "top":
            return (value[0]["value"],)
        if self.key == "totals":
            return tuple(value)
        if self.key == "counts":
            return tuple(value[name] for name in peers.FOUR_MOTIFS)
        return (len(value),) if self.key == "patterns" else (value,)

    def verdict(self, ours: tuple[float, ...], theirs: tuple[float, ...]) -> str:
        if not theirs:
            return "stopped at the time limit"
        if self.key == "modularity":
            return f"Q {ours[0]:.4f}, peer {theirs[0]:.4f}"
        if math.isnan(theirs[0]) or has_wrapped(int(ours[0]), theirs[0]):
            return "the peer overflows"
        close = self.key == "top" and math.isclose(ours[0], theirs[0], rel_tol=1e-3)
        return "agree" if close or ours == theirs else f"DIFFER: {ours}, peer {theirs}"


def g2miner(program: str, *options: object) -> dict[str, Runner]:
    return {"g2miner": lambda at, graph: peers.run_miner(at / program, graph.inputs, *options)}


def glumin(size: int) -> dict[str, Runner]:
    return {"glumin": lambda at, graph: peers.run_miner(at, graph.inputs, size)}


def louvain(option: str, technique: str) -> dict[str, Runner]:
    return {option: lambda at, graph: peers.run_louvain(at, graph.inputs, technique)}


def igraph(task: str) -> dict[str, Runner]:
    return {"igraph": lambda at, graph: peers.run_igraph(at, graph.inputs, task)}


def match(edges: str) -> str:
    return "match --pattern " + ",".join(f"v{edge[0]}-v{edge[1]}" for edge in edges.split())


def fringed(title: str, edges: str) -> Task:
    return Task(title, match(edges) + GPU, "count",
                {"fringe-sgc": lambda at, graph: peers.run_fringe_sgc(at, graph.inputs, edges),
                 "graphset": lambda at, graph: peers.run_graphset(at, graph.inputs, edges)},
                wedges_below(2e10))


def beside_scope(title: str, edges: str) -> Task:
    return Task(f"Two-thread {title.lower()}", match(edges) + TWO, "count",
                {"scope": lambda at, graph: peers.run_scope(at, graph.inputs, edges)},
                wedges_below(1e9))


def wedges_below(most: float) -> Callable[[Subject], bool]:
    return lambda graph: graph.edges * graph.max_degree < most


def searches_below(most: float) -> Callable[[Subject], bool]:
    return lambda graph: graph.edges * graph.vertices < most


DISTANCES = "distances --source {source}"
GPU = " --backend cuda"
CPU = " --backend cpu"
TWO = " --backend cpu --threads 2"
FRINGED = {
    "Triangles with three tails": "01 12 02 03 14 25",
    "3-suns": "01 12 02 03 13 14 24 25 05",
    "Double stars": "01 02 03 14 15 16",
    "Tailed books": "01 02 12 03 13 04 15 16",
}

TASKS = [
    Task("Triangles", "triangles" + GPU, "triangles",
         {**g2miner("tc_gpu_base"), "trust": lambda at, graph: peers.run_trust(at, graph.inputs)},
         peer_times_prepare=False),
    Task("4-cliques", "cliques --size 4" + GPU, "count", glumin(4), peer_times_prepare=False),
    Task("5-cliques", "cliques --size 5" + GPU, "count", glumin(5), wedges_below(2e12), False),
    Task("4-motifs", "motifs --size 4" + GPU, "counts", g2miner("motif_gpu_formula", 4),
         wedges_below(2e10), False),
    Task("4-cycles", "match --pattern 4-cycle" + GPU, "count",
         g2miner("sgl_gpu_base", "rectangle"), wedges_below(2e10), False),
    Task("Diamonds", "match --pattern diamond" + GPU, "count", g2miner("sgl_gpu_count", "diamond"),
         peer_times_prepare=False),
    Task("Houses", "match --pattern house" + GPU, "count", g2miner("sgl_gpu_base", "house"),
         wedges_below(1e9), False),
    Task("5-cycles", "match --pattern 5-cycle" + GPU, "count", g2miner("sgl_gpu_base", "pentagon"),
         wedges_below(1e9), False),
    Task("5-clique matches", "match --pattern 5-clique" + GPU, "count",
         g2miner("clique_gpu_base", 5), wedges_below(2e10), False),
    *(fringed(title, edges) for title, edges in FRINGED.items()),
    Task("Maximal cliques", "cliques --maximal" + GPU, "count",
         {"mce-gpu": lambda at, graph: peers.run_mce_gpu(at, graph.inputs)}, wedges_below(2e10)),
    Task("Orbits", "orbits --size 5" + GPU, "totals",
         {"orca": lambda at, graph: peers.run_orca(at, graph.inputs)}, wedges_below(4e7)),
    # G2Miner's GPU code finds patterns of up to two edges.
    Task("Frequent patterns", "frequent --vertices {inputs}/labels.csv --label kind "
         "--support {support} --max-edges 2" + GPU, "patterns",
         {"g2miner": lambda at, graph: peers.run_miner(at / "fsm_gpu_base", graph.inputs, 2,
                                                       graph.support)},
         wedges_below(2e10), False),
    Task("Betweenness", "betweenness" + GPU, "top",
         {"hybrid-bc": lambda at, graph: peers.run_hybrid_bc(at, graph.inputs)},
         searches_below(1e11)),
    Task("Louvain", "communities" + GPU, "modularity", louvain("nu-louvain", "Cuda")),
    Task("Breadth-first search", DISTANCES + GPU, "reached",
         {"gap": lambda at, graph: peers.run_gap(at.with_name("bfs"), graph.inputs / "graph.sg",
                                                 "-r", graph.source)}),
    Task("Weighted distances", DISTANCES + GPU, "reached",
         {"gap": lambda at, graph: peers.run_gap_sssp(at.with_name("sssp"), graph.inputs,
                                                      graph.source)},
         with_lengths=True),
    Task("Components", "components" + GPU, "components",
         {"ecl-cc": lambda at, graph: peers.run_ecl_cc(at, graph.inputs)},
         alone=("components", "cuda")),
    Task("Cores", "cores" + GPU, "max_core",
         {"kcore-gpu": lambda at, graph: peers.run_kcore_gpu(at, graph.inputs)}),
    Task("CPU triangles", "triangles" + CPU, "triangles",
         {"gap": lambda at, graph: peers.run_gap(at, graph.inputs / "graph.sg")}),
    Task("CPU Louvain", "communities" + CPU, "modularity", louvain("gve", "Omp")),
    Task("Reading", "info" + CPU, "edges",
         {"pigo": lambda at, graph: peers.run_pigo(at, graph.inputs)}, reading=True),
    Task("Two-thread triangles", "triangles" + TWO, "triangles", igraph("triangles"),
         wedges_below(2e12)),
    Task("Two-thread Louvain", "communities" + TWO, "modularity", igraph("communities"),
         wedges_below(2e12)),
    Task("Two-thread betweenness", "betweenness" + TWO, "top", igraph("betweenness"),
         searches_below(1e10)),
    Task("Two-thread breadth-first search", DISTANCES + TWO, "farthest", igraph("hops"),
         alone=("hops", "2")),
    Task("Two-thread weighted distances", DISTANCES + TWO, "farthest", igraph("lengths"),
         alone=("lengths", "2"), with_lengths=True),
    Task("Two-thread directed 4-motifs", "motifs --size 4" + TWO, "count", igraph("motifs"),
         wedges_below(2e7), directed=True),
    Task("Two-thread maximal cliques", "cliques --maximal" + TWO, "count", igraph("cliques"),
         wedges_below(2e7)),
    Task("Two-thread orbits", "orbits --size 5" + TWO, "totals",
         {"orca": lambda at, graph: peers.run_orca(at, graph.inputs)}, wedges_below(4e7)),
    *(beside_scope(title, edges) for title, edges in FRINGED.items()),
    beside_scope("6-paths", "01 12 23 34 45"),
    Task("Two-thread patterns in sets", "frequent --support {support} --max-edges 24" + TWO,
         "patterns", {"gbolt": lambda at, graph: peers.run_gbolt(
             at, graph.name, graph.inputs, (graph.support + 0.5) / graph.graphs)}, of_sets=True),
]
