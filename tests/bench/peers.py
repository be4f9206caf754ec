"""How to run each program that Weft is compared with, and read its time and answer."""

import functools
import itertools
import math
import random
import re
import shutil
import struct
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

GAP_DELTAS = (2, 16, 128, 1024, 8192)
# The order in which G2Miner prints them.
FOUR_MOTIFS = ("3-star", "4-path", "tailed-triangle", "4-cycle", "diamond", "4-clique")

time_limit: float | None = None  # in seconds, for each process


@dataclass(frozen=True)
class Run:
    seconds: float
    answer: tuple[float, ...]  # empty if it was stopped


def capture(*command: object, folder: Path | None = None) -> str:
    return subprocess.run([str(word) for word in command], capture_output=True, check=True,
                          text=True, timeout=time_limit, cwd=folder).stdout


def limited(run: Callable[..., Run], *arguments: object) -> Run:
    """A peer that meets the time limit counts as taking that long."""
    try:
        return run(*arguments)
    except subprocess.TimeoutExpired as stop:
        return Run(time_limit or stop.timeout, ())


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
    return min(GAP_DELTAS, key=lambda delta: limited(run_gap, program, inputs / "graph.wsg",
                                                     "-r", source, "-d", delta).seconds)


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
    return Run(find(r"total: (\S+)", text)[0] or 0.005, tuple(map(sum, zip(*rows))))


def run_mce_gpu(program: Path, inputs: Path) -> Run:
    """The faster of its two ways to share out the search, with its ordering of the vertices."""
    if not (inputs / "graph.bel").exists():
        edges = (inputs / "orca.txt").read_text().partition("\n")[2]
        (inputs / "edges.txt").write_text(edges)
        capture(program, "-m", "convert", "-g", inputs / "edges.txt", "-r", inputs / "graph.bel")

    def search(level: str) -> Run:
        text = capture(program, "-m", "mce", "-g", inputs / "graph.bel", "-d", 0, "-p", level,
                       "-i", "p", "-w", "wl")
        return Run(sum(find(r"(?:ordering time:|count time) (\S+)", text)),
                   find(r"Found (\d+) maximal", text.replace(",", "")))

    return min(limited(search, "l1"), limited(search, "l2"), key=lambda run: run.seconds)


def run_fringe_sgc(folder: Path, inputs: Path, edges: str) -> Run:
    """`edges` is like "01 12 02"."""
    ends = list(edges.replace(" ", ""))
    capture(folder / "fringePreprocess", len(set(ends)), *ends, folder=inputs)
    text = capture(folder / "fringeCount", "graph.egr", "motif.mo", folder=inputs)
    return Run(find(r"runtime: (\S+)", text)[0], find(r"(\d+) occurrences", text))


def arcs_of(edges: str) -> tuple[int, set[tuple[int, int]]]:
    """A pattern's number of vertices, and its edges both ways."""
    arcs = {(int(a), int(b)) for edge in edges.split() for a, b in itertools.permutations(edge)}
    return max(arcs)[0] + 1, arcs


def write_for_graphset(inputs: Path, max_degree: int, triangles: int) -> None:
    """GAP's lists, under a header whose words add up to 0. GraphSet plans by the triangles."""
    with (inputs / "graph.sg").open("rb") as source, (inputs / "graph.g").open("wb") as target:
        arcs, vertices = struct.unpack("<xqq", source.read(17))
        words = list(struct.unpack("<8I", struct.pack("<4q", vertices, arcs, max_degree,
                                                      triangles)))
        words[5] = -sum(words) % 2**32
        target.write(struct.pack("<8I", *words))
        shutil.copyfileobj(source, target)


def run_graphset(program: Path, inputs: Path, edges: str) -> Run:
    """Its kernel, without the seconds that it takes to plan."""
    size, arcs = arcs_of(edges)
    matrix = "".join(str(int((a, b) in arcs)) for a in range(size) for b in range(size))
    text = capture(program, inputs / "graph.g", size, matrix)
    return Run(find(r"Counting time cost: (\S+)", text)[0], find(r"Pattern count: (\d+)", text))


def run_scope(folder: Path, inputs: Path, edges: str) -> Run:
    """With its planning, but not its index of triangles. It counts at each vertex the copies that
    have the pattern's vertex 0 there, or one that a symmetry takes it to."""
    graph, index, query, counts = (inputs / f"scope.{part}" for part in ("txt", "bin", "q", "out"))
    if not index.exists():
        capture(folder / "preprocess.out", inputs / "orca.txt", graph, index)
    size, arcs = arcs_of(edges)
    query.write_text(f"{size} {len(arcs) // 2}\n"
                     + "".join(f"{a} {b}\n" for a, b in sorted(arcs) if a < b) + "1 0\n")
    text = capture(folder / "scope.out", "-q", query, "-d", graph, "-t", index, "-r", counts)
    orbit = {to[0] for to in itertools.permutations(range(size))
             if all((to[a], to[b]) in arcs for a, b in arcs)}
    return Run(sum(find(r"(?:planning|total execution) time: ([^,]+)", text)),
               (sum(map(int, counts.read_text().split())) // len(orbit),))


def write_list(inputs: Path) -> None:
    """The Matrix Market file without its two lines of header."""
    with (inputs / "graph.mtx").open("rb") as source, (inputs / "list.txt").open("wb") as target:
        source.readline()
        source.readline()
        shutil.copyfileobj(source, target)


def run_pigo(program: Path, inputs: Path) -> Run:
    seconds, arcs = find(r"([\d.]+) (?:s|arcs)\b", capture(program, inputs / "list.txt"))
    return Run(seconds or 0.0005, (arcs // 2,))


def run_gbolt(program: Path, graphs: str, inputs: Path, share: float) -> Run:
    text = capture("env", "OMP_NUM_THREADS=2", program, "-i", graphs, "-s", share, "-d",
                   "-o", inputs / "patterns")
    found = sum(path.read_text().count("t #") for path in inputs.glob("patterns*"))
    return Run(find(r"execute time: (\S+)", text)[0], (found,))


def run_igraph(python: Path, inputs: Path, task: str) -> Run:
    text = capture(python, Path(__file__).with_name("time_igraph.py"), inputs, task)
    seconds, answer = find(r"\S+", text)
    return Run(seconds, (answer,))
