"""How to run each program that Weft is compared with, and read its time and answer."""

import functools
import math
import random
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

TIME_LIMIT_SECONDS = 3600
GAP_DELTAS = (2, 16, 128, 1024, 8192)
# The order in which G2Miner prints them.
FOUR_MOTIFS = ("3-star", "4-path", "tailed-triangle", "4-cycle", "diamond", "4-clique")


@dataclass(frozen=True)
class Run:
    seconds: float
    answer: tuple[float, ...]


def capture(*command: object, folder: Path | None = None) -> str:
    return subprocess.run([str(word) for word in command], capture_output=True, check=True,
                          text=True, timeout=TIME_LIMIT_SECONDS, cwd=folder).stdout


def find(pattern: str, text: str) -> tuple[float, ...]:
    """Every match. Whole numbers keep all their digits."""
    words = re.findall(pattern, text)
    if not words:
        raise ValueError(f"no match for {pattern!r} in the output")
    return tuple(int(word) if word.isdigit() else float(word) for word in words)


def run_miner(program: Path, inputs: Path, *options: object) -> Run:
    """G2Miner or GLumin."""
    text = capture(program, inputs / "graph", *options)
    answer = r"(?m)^(?:(?:total_)?num\S* =|pattern \d:|Number of frequent patterns:) (\d+)"
    return Run(find(r"runtime \[\w+\] = (\S+)", text)[0], find(answer, text))


def prepare_for_trust(folder: Path, inputs: Path) -> None:
    if not (inputs / "begin.bin").exists():
        (inputs / "1.mmio").unlink(missing_ok=True)
        (inputs / "1.mmio").symlink_to("graph.mtx")
        capture(folder.resolve() / "preprocess", folder=inputs)


def run_trust(folder: Path, inputs: Path) -> Run:
    text = capture(folder / "trianglecounting.bin", inputs, 1, 1024, 1024, 1)
    *_, triangles, seconds, _ = text.split(",")
    return Run(float(seconds), (int(triangles),))


def run_hybrid_bc(program: Path, inputs: Path) -> Run:
    scores = inputs / "scores"
    text = capture(program, "-i", inputs / "graph.graph", f"--printscores={scores}")
    values = [float(line.split()[1]) for line in scores.read_text().splitlines()]
    highest = max(values) if all(map(math.isfinite, values)) else math.nan
    return Run(find(r"GPU Algorithm: (\S+)", text)[0], (highest,))


def run_louvain(program: Path, inputs: Path, technique: str) -> Run:
    text = capture(program, inputs / "graph.mtx", 1, 0)
    line = "".join(line for line in text.splitlines() if line.endswith(technique))
    return Run(find(r"-> \{([\d.]+)ms", line)[0] / 1000, find(r"([\d.]+) modularity", line)[:1])


def run_gap(program: Path, graph: Path, *options: object) -> Run:
    """The answer is the number of triangles, or of the vertices that a search reached."""
    text = capture(program, "-f", graph, "-n", 1, "-a", *options)
    return Run(find(r"Trial Time:\s+(\S+)", text)[0],
               find(r"(?m)(?:Tree has |Tree reaches |^)(\d+) (?:triangles|nodes)", text))


@functools.cache
def best_delta(program: Path, inputs: Path, source: int) -> int:
    """GAP leaves the width of its bands to the user."""
    return min(GAP_DELTAS, key=lambda delta: run_gap(program, inputs / "graph.wsg", "-r", source,
                                                     "-d", delta).seconds)


def run_gap_sssp(program: Path, inputs: Path, source: int) -> Run:
    delta = best_delta(program, inputs, source)
    return run_gap(program, inputs / "graph.wsg", "-r", source, "-d", delta)


def run_ecl_cc(program: Path, inputs: Path) -> Run:
    text = capture(program, inputs / "graph.egr")
    return Run(find(r"compute time: (\S+)", text)[0], find(r"connected components: (\d+)", text))


def run_kcore_gpu(program: Path, inputs: Path) -> Run:
    """It tries nine variants, and gives each one's time in whole milliseconds."""
    text = capture(program, "graph", folder=inputs)
    fastest = min(find(r"(?m)^(?:Ours|SM|VP|BC|EC)[^:]*: +(\d+)", text))
    return Run((fastest + 0.5) / 1000, find(r"Kmax: (\d+)", text))


def write_edges(inputs: Path) -> None:
    """As ORCA reads them, and with random directions."""
    if (inputs / "arcs.txt").exists() or (inputs / "graph.mtx").stat().st_size > 1 << 26:
        return  # the peers would take hours on so large a graph
    lines = (inputs / "graph.mtx").read_text().splitlines()
    edges = [(int(line.split()[0]) - 1, int(line.split()[1]) - 1) for line in lines[2:]]
    (inputs / "orca.txt").write_text(f"{lines[1].split()[0]} {len(edges)}\n"
                                     + "".join(f"{a} {b}\n" for a, b in edges))
    ways = random.Random(1).choices(range(5), k=len(edges))
    (inputs / "arcs.txt").write_text("".join(f"{a} {b}\n" * (way < 3) + f"{b} {a}\n" * (way > 1)
                                             for (a, b), way in zip(edges, ways)))


def run_orca(program: Path, inputs: Path) -> Run:
    """It gives its time in hundredths of a second."""
    text = capture(program, "node", 5, inputs / "orca.txt", inputs / "orbits")
    rows = [map(int, line.split()) for line in (inputs / "orbits").read_text().splitlines()]
    return Run(find(r"total: (\S+)", text)[0], tuple(map(sum, zip(*rows))))


def run_mce_gpu(program: Path, inputs: Path) -> Run:
    """The faster of its two ways to share out the search, with its ordering of the vertices."""
    if not (inputs / "graph.bel").exists():
        edges = (inputs / "orca.txt").read_text().partition("\n")[2]
        (inputs / "edges.txt").write_text(edges)
        capture(program, "-m", "convert", "-g", inputs / "edges.txt", "-r", inputs / "graph.bel")
    runs = []
    for level in ("l1", "l2"):
        text = capture(program, "-m", "mce", "-g", inputs / "graph.bel", "-d", 0, "-p", level,
                       "-i", "p", "-w", "wl")
        runs.append(Run(sum(find(r"(?:ordering time:|count time) (\S+)", text)),
                        find(r"Found (\d+) maximal", text.replace(",", ""))))
    return min(runs, key=lambda run: run.seconds)


def run_fringe_sgc(folder: Path, inputs: Path, edges: str) -> Run:
    """`edges` is like "01 12 02"."""
    ends = list(edges.replace(" ", ""))
    capture(folder / "fringePreprocess", len(set(ends)), *ends, folder=inputs)
    text = capture(folder / "fringeCount", "graph.egr", "motif.mo", folder=inputs)
    return Run(find(r"runtime: (\S+)", text)[0], find(r"(\d+) occurrences", text))


def run_gbolt(program: Path, graphs: str, inputs: Path, share: float) -> Run:
    text = capture("env", "OMP_NUM_THREADS=2", program, "-i", graphs, "-s", share, "-d",
                   "-o", inputs / "patterns")
    found = sum(path.read_text().count("t #") for path in inputs.glob("patterns*"))
    return Run(find(r"execute time: (\S+)", text)[0], (found,))


def run_igraph(python: Path, inputs: Path, task: str) -> Run:
    text = capture(python, Path(__file__).with_name("time_igraph.py"), inputs, task)
    seconds, answer = find(r"\S+", text)
    return Run(seconds, (answer,))
