#!/usr/bin/env python3
"""Scores Weft's layout beside igraph's on the given graphs, and prints a Markdown table.

Every layout gets the largest component, undirected and unweighted, and is scored from the same
sample of its vertices. docs/layout.md defines the two scores. Needs igraph and NumPy.
"""

import argparse
import csv
import importlib
import random
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

igraph: Any = importlib.import_module("igraph")
numpy: Any = importlib.import_module("numpy")

SAMPLE_SIZE = 300
MOST_FOR_KAMADA_KAWAI = 3000  # it takes quadratic memory, and more than quadratic time

Positions = Any  # an array with a row for each vertex
Layout = Callable[[Any], Positions | None]


def read_rows(cli: Path, *words: object) -> list[dict[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table.csv"
        command = [str(word) for word in (cli, *words, "--out", table)]
        subprocess.run(command, check=True, capture_output=True)
        with table.open(newline="") as file:
            return list(csv.DictReader(file))


def largest_component(cli: Path, source: str) -> Any:
    ends = [(row["Source"], row["Target"]) for row in read_rows(cli, "convert", source)]
    graph = igraph.Graph.TupleList(ends).simplify().connected_components().giant()
    # A file's order often follows the geometry, which would be a hint to any layout.
    order = list(range(graph.vcount()))
    random.Random(1).shuffle(order)
    return graph.permute_vertices(order)


def weft_layout(cli: Path, *options: str) -> Layout:
    def lay_out(graph: Any) -> Positions:
        with tempfile.TemporaryDirectory() as folder:
            edges = Path(folder) / "edges.txt"
            graph.write_edgelist(str(edges))
            rows = read_rows(cli, "layout", edges, "--undirected", *options)
        rows.sort(key=lambda row: int(row["id"]))
        return numpy.array([(float(row["x"]), float(row["y"])) for row in rows])

    return lay_out


def igraph_layout(name: str, most_vertices: float = float("inf"), **options: object) -> Layout:
    def lay_out(graph: Any) -> Positions | None:
        if graph.vcount() > most_vertices:
            return None
        random.seed(1)
        return numpy.array(graph.layout(name, **options).coords)

    return lay_out


def score(positions: Positions, sample: list[int], hops: Any) -> tuple[float, float]:
    """Returns the neighbourhood preservation and the stress."""
    overlaps = []
    ratios = []
    for vertex, steps in zip(sample, hops):
        distances = numpy.linalg.norm(positions - positions[vertex], axis=1)
        ratios.append(distances[steps > 0] / steps[steps > 0])
        distances[vertex] = numpy.inf
        near = (steps > 0) & (steps <= 2)
        count = near.sum()
        shared = near[numpy.argsort(distances)[:count]].sum()
        overlaps.append(shared / (2 * count - shared))
    ratio = numpy.concatenate(ratios)
    best_scale = ratio.sum() / (ratio**2).sum()
    return float(numpy.mean(overlaps)), float(numpy.mean((best_scale * ratio - 1) ** 2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", type=Path, default=Path("build/bin/weft-cli"))
    parser.add_argument("--weft-only", action="store_true", help="leave igraph's layouts out")
    parser.add_argument("graphs", nargs="+", help="files or generator specs")
    arguments = parser.parse_args()

    layouts = {
        "Weft": weft_layout(arguments.cli),
        "Weft, ForceAtlas2": weft_layout(arguments.cli, "--forceatlas2"),
    }
    if not arguments.weft_only:
        layouts["Fruchterman-Reingold"] = igraph_layout("fr")
        layouts["DrL"] = igraph_layout("drl")
        layouts["Kamada-Kawai"] = igraph_layout("kk", MOST_FOR_KAMADA_KAWAI)
    print("| Graph | Vertices | " + " | ".join(layouts) + " |")
    print("|---|---:|" + "---|" * len(layouts))
    for source in arguments.graphs:
        graph = largest_component(arguments.cli, source)
        sample = list(range(min(SAMPLE_SIZE, graph.vcount())))
        hops = numpy.array(graph.distances(sample))
        cells = [Path(source).name.split(".")[0], f"{graph.vcount():,}"]
        for lay_out in layouts.values():
            positions = lay_out(graph)
            scores = () if positions is None else score(positions, sample, hops)
            cells.append(" / ".join(f"{value:.2f}" for value in scores))
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
