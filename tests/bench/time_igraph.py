"""Prints igraph's seconds and answer for a task. Usage: time_igraph.py INPUTS TASK"""

import sys
import time
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

import igraph  # type: ignore


def load(inputs: Path) -> Any:
    offsets = array("Q", (inputs / "graph.vertex.bin").read_bytes())
    targets = array("I", (inputs / "graph.edge.bin").read_bytes())
    count = len(offsets) - 1
    return igraph.Graph(count, [(vertex, other) for vertex in range(count)
                                for other in targets[offsets[vertex]:offsets[vertex + 1]]
                                if other < vertex])


def main() -> None:
    graph = load(Path(sys.argv[1]))
    wedges = sum(degree * (degree - 1) // 2 for degree in graph.degree())
    tasks: dict[str, Callable[[], Any]] = {
        # The quickest way to the total: it neither lists triangles nor credits vertices.
        "triangles": lambda: round(graph.transitivity_undirected(mode="zero") * wedges / 3),
        "communities": lambda: graph.community_multilevel().modularity,
        "betweenness": lambda: max(graph.betweenness()),
    }
    start = time.perf_counter()
    answer = tasks[sys.argv[2]]()
    print(time.perf_counter() - start, answer)


if __name__ == "__main__":
    main()
