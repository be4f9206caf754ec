"""Prints igraph's seconds and answer for a task. Usage: time_igraph.py INPUTS TASK"""

import importlib
import itertools
import math
import sys
import time
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

igraph: Any = importlib.import_module("igraph")


def load(inputs: Path) -> Any:
    offsets = array("Q", (inputs / "graph.vertex.bin").read_bytes())
    targets = array("I", (inputs / "graph.edge.bin").read_bytes())
    count = len(offsets) - 1
    return igraph.Graph(count, [(vertex, other) for vertex in range(count)
                                for other in targets[offsets[vertex]:offsets[vertex + 1]]
                                if other < vertex])


def load_lengths(inputs: Path) -> list[int]:
    """In the order of load()'s edges."""
    with (inputs / "lengths.mtx").open() as lines:
        return [int(line.rpartition(" ")[2]) for line in itertools.islice(lines, 2, None)]


def main() -> None:
    inputs, task = Path(sys.argv[1]), sys.argv[2]
    arcs = str(inputs / "arcs.txt")
    graph = igraph.Graph.Read_Edgelist(arcs) if task == "motifs" else load(inputs)
    source = int((inputs / "source.txt").read_text().split()[0])
    lengths = load_lengths(inputs) if task == "lengths" else None
    wedges = sum(degree * (degree - 1) // 2 for degree in graph.degree())
    tasks: dict[str, Callable[[], Any]] = {
        # The quickest way to the total: it neither lists triangles nor credits vertices.
        "triangles": lambda: round(graph.transitivity_undirected(mode="zero") * wedges / 3),
        "communities": lambda: graph.community_multilevel().modularity,
        "betweenness": lambda: max(graph.betweenness()),
        "motifs": lambda: int(sum(filter(math.isfinite, graph.motifs_randesu(4)))),
        "cliques": lambda: len(graph.maximal_cliques(min=2)),
        "hops": lambda: graph.distances(source)[0],
        "lengths": lambda: graph.distances(source, weights=lengths)[0],
    }
    start = time.perf_counter()
    answer = tasks[task]()
    seconds = time.perf_counter() - start
    print(seconds, max(filter(math.isfinite, answer)) if isinstance(answer, list) else answer)


if __name__ == "__main__":
    main()
