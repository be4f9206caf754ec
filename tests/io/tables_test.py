#!/usr/bin/python3
"""Has pandas save seeded graphs as people do, and checks what weft-cli reads.

Usage: tables_test.py WEFT_CLI
"""

import csv
import datetime
import importlib
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

SKIPPED = 77

try:
    pandas: Any = importlib.import_module("pandas")
    importlib.import_module("openpyxl")
except ImportError as missing:
    print(f"skipped: {missing}")
    sys.exit(SKIPPED)

END_NAMES = [("source", "target"), ("user_a", "user_b"), ("FromNodeId", "ToNodeId"),
             ("sender", "recipient"), ("wer", "wen"), ("node1", "node2")]
WORDS = [first + second for first in ["Al", "Bö", "Cy", "Da", "Ев"] for second in "lmnrs"]


def random_edges(chance: random.Random) -> Any:
    ids: list[Any] = chance.choice([WORDS, list(range(1000, 1025)), list(range(25))])
    pairs = chance.sample([(a, b) for a in ids for b in ids if a < b], 70)
    start = datetime.datetime(2021, 3, 4, 5, 6, 7)
    return pandas.DataFrame({
        "a": [a for a, _ in pairs],
        "b": [b for _, b in pairs],
        "weight": [chance.randint(1, 9999) / 4 for _ in pairs],
        "seen": [start + datetime.timedelta(hours=7 * row) for row in range(len(pairs))],
        "kind": [chance.choice(["kin", "work"]) for _ in pairs],
    })


class Tables(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def read(self, path: Path, command: str = "convert", *options: str) -> list[dict[str, str]]:
        out = self.folder / "out.csv"
        done = subprocess.run([sys.argv[1], command, path, "--out", out, *options],
                              capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        with out.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def assert_edges(self, rows: list[dict[str, str]], edges: Any) -> None:
        self.assertEqual(
            {frozenset([row["Source"], row["Target"]]): float(row["Weight"])
             for row in rows if row["Target"]},
            {frozenset([str(a), str(b)]): weight
             for a, b, weight in zip(edges.a, edges.b, edges.weight)})

    def test_edges_in_any_order_of_columns(self) -> None:
        for seed in range(60):
            with self.subTest(seed):
                chance = random.Random(seed)
                edges = random_edges(chance)
                groups = [["a", "b"], ["weight"], ["seen"], ["kind"]]
                chance.shuffle(groups)
                table = edges[sum(groups, [])].rename(
                    columns=dict(zip("ab", chance.choice(END_NAMES))))
                suffix = chance.choice([".xlsx", ".csv", ".csv.xz", ".csv.bz2", ".zip", ".tar.gz"])
                path = self.folder / f"ties{suffix}"
                index = chance.random() < 0.5
                if suffix == ".xlsx":
                    corner = chance.randint(0, 2)
                    table.to_excel(path, index=index, startrow=corner, startcol=corner)
                else:
                    separator, decimal = chance.choice([(",", "."), (";", ","), ("\t", ".")])
                    table.to_csv(path, index=index, sep=separator, decimal=decimal,
                                 quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
                rows = self.read(path)
                self.assert_edges(rows, edges)
                self.assertEqual([row["seen"] for row in rows], list(map(str, edges.seen)))

    def test_matrices_and_their_melted_forms(self) -> None:
        for seed in range(8):
            edges = random_edges(random.Random(seed))
            ids = sorted({*edges.a, *edges.b})
            upper = edges.pivot(index="a", columns="b", values="weight").reindex(
                index=ids, columns=ids).rename_axis(index=None, columns=None)
            whole = upper.fillna(0) + upper.T.fillna(0)
            for name, table in [("upper.csv", upper), ("whole.xlsx", whole),
                                ("melted.csv", whole.stack().reset_index())]:
                with self.subTest(seed=seed, name=name):
                    path = self.folder / name
                    (table.to_excel if name.endswith("xlsx") else table.to_csv)(
                        path, index=name != "melted.csv")
                    self.assert_edges(self.read(path), edges)

    def test_a_workbook_has_sheets(self) -> None:
        path = self.folder / "book.xlsx"
        with pandas.ExcelWriter(path) as book:
            for sheet, columns in {
                "Read me": {"note": ["a survey"]},
                "People": {"id": ["a", "b"], "born": [datetime.date(1899, 12, 31).isoformat(),
                                                      datetime.date(1999, 2, 1)]},
                "2019": {"from": ["a"], "to": ["b"]},
                "2020": {"from": ["b"], "to": ["c"]},
                "Ages": {"id": ["c"], "age": [7]},
            }.items():
                pandas.DataFrame(columns).to_excel(book, sheet_name=sheet, index=False)
        self.assertEqual([(row["id"], row["born"]) for row in self.read(path, "degree")],
                         [("a", "1899-12-31"), ("b", "1999-02-01")])
        rows = self.read(path, "degree", "--sheet", "2020", "--vertices", str(path),
                         "--vertex-sheet", "ages")
        self.assertEqual([(row["id"], row["age"]) for row in rows], [("b", ""), ("c", "7")])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
