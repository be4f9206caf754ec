#!/usr/bin/python3
"""Filters random tables by random conditions, and has pandas do the same.

Usage: pandas_test.py WEFT_CLI
"""

import importlib
import json
import operator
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
except ImportError as missing:
    print(f"skipped: {missing}")
    sys.exit(SKIPPED)

WORDS = ["ant", "Bee", "bee", "it's", "émeu", "a b"]
DAYS = ["2023-12-31", "2024-01-01", "2024-02-29", "2024-03-01"]
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
COMPARISONS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
               ">": operator.gt, ">=": operator.ge}
Term = tuple[str, Any]  # as Weft spells it, and as pandas works it out


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


class Conditions:
    """A random table of rows with gaps, and conditions on it."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        size = 120

        def column(values: list[Any], kind: str, gaps: int = 1) -> Any:
            return pandas.Series(self.random.choices(values + [None] * gaps, k=size), dtype=kind)

        self.table = pandas.DataFrame({
            "source": column(list("abcdefg"), "string", 0),
            "target": column(list("abcdefgh"), "string", 0),
            "weight": column([1, 2, 3, 5, 8], "Int64", 0),
            "n": column(list(range(-3, 6)), "Int64"),
            "unit price": column([-1.5, 0.25, 2.0, 7.75], "Float64"),
            "word": column(WORDS, "string"),
            "paid": column([True, False], "boolean"),
            "day": column(DAYS, "string"),
            "row": range(size),
        })

    def number(self, depth: int) -> Term:
        table = self.table
        if depth == 0:
            constant = self.random.choice([0, 2, 2.5, 2024])
            days = pandas.to_datetime(table["day"]).dt
            return self.random.choice([
                ("n", table["n"]), ("weight", table["weight"]),
                ('"unit price"', table["unit price"]),
                (str(constant), table["weight"] * 0 + constant),
                ("length(word)", table["word"].str.len()),
                ("year(day)", days.year.astype("Int64")),
                ("month(day)", days.month.astype("Int64")),
            ])
        (one, first), (other, second) = self.number(depth - 1), self.number(depth - 1)
        sign = self.random.choice(list(ARITHMETIC))
        return self.random.choice([
            (f"({one} {sign} {other})", ARITHMETIC[sign](first, second)),
            (f"abs({one})", first.abs()), (f"(-{one})", -first), (f"({one} / 4)", first / 4),
        ])

    def test(self) -> Term:
        table = self.table
        sign, compare = self.random.choice(list(COMPARISONS.items()))
        (one, first), (other, second) = self.number(self.random.randrange(3)), self.number(0)
        word, another = self.random.sample(WORDS, 2)
        day = self.random.choice(DAYS)
        words = table["word"]
        return self.random.choice([
            (f"{one} {sign} {other}", compare(first, second)),
            (f"{one} between 0 and 3", (first >= 0) & (first <= 3)),
            (f"{one} is null", first.isna().astype("boolean")),
            (f"word {sign} {quoted(word)}", compare(words, word)),
            (f"word not in ({quoted(word)}, {quoted(another)})",
             (words != word) & (words != another)),
            ("contains(lower(word), 'be')", words.str.lower().str.contains("be")),
            (f"day {sign} '{day}'", compare(table["day"], day)),
            (f"source {sign} target", compare(table["source"], table["target"])),
            ("paid", table["paid"]),
        ])

    def condition(self, depth: int) -> Term:
        if depth == 0:
            return self.test()
        (one, first), (other, second) = self.condition(depth - 1), self.condition(depth - 1)
        return self.random.choice([
            (f"({one} and {other})", first & second), (f"({one} OR {other})", first | second),
            (f"not ({one})", ~first),
        ])


class AgreeWithPandas(unittest.TestCase):
    def test_rows_and_merged_weights(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for seed in range(150):
            made = Conditions(seed)
            text, holds = made.condition(seed % 3)
            kept = made.table[holds.fillna(False).astype(bool)]
            made.table.to_csv(folder / "in.csv", index=False)
            rule = ["sum", "mean", "min", "max", "first", "count"][seed // 3 % 6]

            def weft(*words: str) -> Any:
                command = [sys.argv[1], *words, "in.csv", "--directed", "--where", text, "--json"]
                done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
                self.assertEqual(done.returncode, 0, done.stderr)
                return json.loads(done.stdout)["graph"]

            with self.subTest(text):
                self.assertEqual(weft("convert", "--out", "rows.csv")["rows"], len(kept))
                self.assertEqual(list(pandas.read_csv(folder / "rows.csv")["row"].dropna()),
                                 list(kept["row"]))
                weft("info", "--merge", rule, "--edges-out", "edges.csv")
                edges = pandas.read_csv(folder / "edges.csv").set_index(["Source", "Target"])
                merged = kept.groupby(["source", "target"])["weight"].agg(rule)
                self.assertEqual({ends: round(edges["Weight"][ends], 9) for ends in edges.index},
                                 {ends: round(float(weight), 9) for ends, weight in merged.items()})


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
