#!/usr/bin/python3
"""Has igraph and NetworkX read what weft-cli writes, and the other way round.

Usage: peers_test.py WEFT_CLI
"""

import csv
import importlib
import inspect
import json
import random
import subprocess
import sys
import tempfile
import unittest
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

SKIPPED = 77

try:
    igraph: Any = importlib.import_module("igraph")
    networkx: Any = importlib.import_module("networkx")
except ImportError as missing:
    print(f"skipped: {missing}")
    sys.exit(SKIPPED)

NAMES = ["=SUM(A1)", "<b>", 'a"b', "Café ☺", "007", "two words", "x,y", "it's", "alone"]
Edges = dict[tuple[str, ...], float]


def weft(*words: object) -> None:
    subprocess.run([sys.argv[1], *map(str, words)], check=True, capture_output=True)


def edges_of(rows: Iterable[tuple[Any, Any, Any]], directed: bool) -> Edges:
    def ends(one: str, other: str) -> tuple[str, ...]:
        return (one, other) if directed or one < other else (other, one)

    return {ends(str(one), str(other)): float(weight) for one, other, weight in rows}


def read_table(path: Path) -> list[dict[str, str]]:
    """Without the apostrophes that guard formulas."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [{name: cell.removeprefix("'") for name, cell in row.items()} for row in rows]


class Undirected(unittest.TestCase):
    directed = False

    def setUp(self) -> None:
        warnings.simplefilter("ignore", RuntimeWarning)  # igraph names what it passes over
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.graph = networkx.DiGraph() if self.directed else networkx.Graph()
        self.graph.add_nodes_from(NAMES)
        chance = random.Random(1)
        for _ in range(14):
            self.graph.add_edge(*chance.sample(NAMES[:-1], 2), weight=chance.randint(1, 99) / 8)
        self.edges = edges_of(self.graph.edges(data="weight"), self.directed)
        self.source = self.folder / "source.graphml"
        networkx.write_graphml(self.graph, self.source)

    def saved(self, extension: str, *command: str) -> str:
        path = self.folder / f"saved.{extension}"
        weft(*(command or ["convert"]), self.source, "--out", path)
        return str(path)

    def read_with_networkx(self, extension: str, *command: str) -> Any:
        path = self.saved(extension, *command)
        if extension == "json":
            # Before 3.6 NetworkX must be told that the edges are under "edges".
            is_old = "link" in inspect.signature(networkx.node_link_graph).parameters
            data = json.loads(Path(path).read_text(encoding="utf-8"))
            return networkx.node_link_graph(data, **({"link": "edges"} if is_old else {}))
        return getattr(networkx, f"read_{extension}")(path)

    def test_networkx_reads_edges_and_columns(self) -> None:
        expected = networkx.betweenness_centrality(self.graph, weight="weight", normalized=False)
        on_edges = networkx.edge_betweenness_centrality(
            self.graph, weight="weight", normalized=False
        )
        for extension in ["graphml", "gexf", "gml", "json"]:
            with self.subTest(extension):
                read = self.read_with_networkx(
                    extension, "betweenness", "--edges", "--weight-as", "length")
                self.assertEqual(list(read), NAMES)
                self.assertEqual(read.is_directed(), self.directed)
                self.assertEqual(edges_of(read.edges(data="weight"), self.directed), self.edges)
                for name, value in expected.items():
                    self.assertAlmostEqual(read.nodes[name]["betweenness"], value)
                for ends, value in on_edges.items():
                    self.assertAlmostEqual(read.edges[ends]["betweenness"], value)

    def test_networkx_reads_positions(self) -> None:
        layout = ["layout", "--iterations", "3", "--backend", "cpu"]
        table = read_table(Path(self.saved("csv", *layout)))
        graphml, gexf, gml = (
            self.read_with_networkx(extension, *layout) for extension in ["graphml", "gexf", "gml"]
        )
        self.assertEqual([row["id"] for row in table], NAMES)
        for row in table:
            name = row["id"]
            for place in (
                graphml.nodes[name],
                gexf.nodes[name]["viz"]["position"],
                gml.nodes[name]["graphics"],
            ):
                self.assertEqual((place["x"], place["y"]), (float(row["x"]), float(row["y"])))

    def test_igraph_reads_edges(self) -> None:
        for extension in ["graphml", "gml", "net"]:
            with self.subTest(extension):
                read = igraph.read(self.saved(extension, "layout", "--iterations", "3"))
                rows = [(NAMES[arc.source], NAMES[arc.target], arc["weight"]) for arc in read.es]
                self.assertEqual(read.vcount(), len(NAMES))
                self.assertEqual(read.is_directed(), self.directed)
                self.assertEqual(edges_of(rows, self.directed), self.edges)
                self.assertIn("x", read.vs.attributes())

    def test_igraphs_names_find_vertices(self) -> None:
        named = igraph.Graph.TupleList([("ann", "bo"), ("bo", "cy")], directed=self.directed)
        for extension in ["graphml", "gml", "dot"]:
            with self.subTest(extension):
                self.source = self.folder / f"named.{extension}"
                named.write(str(self.source))
                table = read_table(Path(self.saved("csv", "distances", "--source", "ann")))
                self.assertEqual({row["name"]: row["distance"] for row in table},
                                 {"ann": "0", "bo": "1", "cy": "2"})

    def test_weft_reads_what_they_write(self) -> None:
        def write_json(data: Any, path: str) -> None:
            Path(path).write_text(json.dumps(data), encoding="utf-8")

        numbered = networkx.convert_node_labels_to_integers(self.graph)
        other = igraph.Graph.from_networkx(numbered)
        writers: list[tuple[Callable[[str], object], list[str]]] = [
            (lambda path: networkx.write_gexf(self.graph, path), NAMES),
            (lambda path: write_json(networkx.node_link_data(self.graph), path), NAMES),
            (lambda path: write_json(networkx.cytoscape_data(self.graph), path), NAMES),
            (lambda path: networkx.write_gml(self.graph, path), list(map(str, numbered))),
            (other.write_gml, list(map(str, numbered))),
            (other.write_dot, list(map(str, numbered))),
            (other.write_graphml, [f"n{number}" for number in numbered]),
            (other.write_pajek, [str(number + 1) for number in numbered]),
            (lambda path: networkx.write_pajek(numbered, path), [str(n + 1) for n in numbered]),
        ]
        self.source = self.folder / "unnamed"
        for place, (write, ids) in enumerate(writers):
            with self.subTest(place):
                write(str(self.source))
                name = dict(zip(ids, NAMES))
                rows = [
                    (name[row["Source"]], name[row["Target"]], row["Weight"])
                    for row in read_table(Path(self.saved("csv")))
                    if row["Target"]
                ]
                self.assertEqual(edges_of(rows, self.directed), self.edges)


class Directed(Undirected):
    directed = True


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
