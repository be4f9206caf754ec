#!/usr/bin/env python3
"""Times Weft beside other programs on the same graphs, checks the answers, and prints ratios.

Every run, on either side, is a fresh process that reports its own time. The peers are built
elsewhere and passed in by path. The exit code is 1 if an answer differs or a program fails.
A task's ratio is the geometric mean over the graphs on which either side takes 5 ms or more.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import peers
from tasks import TASKS, Runner, Subject, Task

LEAST_COUNTED_SECONDS = 0.005
PEERS = {
    "g2miner": "the folder of its programs",
    "trust": "a folder with its preprocess and trianglecounting.bin",
    "glumin": "its clique_GM_LUT",
    "hybrid-bc": "its program",
    "nu-louvain": "its program",
    "gap": "its tc, with bfs and sssp beside it",
    "ecl-cc": "its program, which needs `ulimit -s unlimited`",
    "kcore-gpu": "its program",
    "gve": "its program",
    "mce-gpu": "its program",
    "fringe-sgc": "the folder of its programs",
    "graphset": "its gpu_graph",
    "scope": "a folder with its preprocess.out and scope.out",
    "pigo": "a program that reads a list of edges with it, and prints 'SECONDS s COUNT arcs'",
    "orca": "its program",
    "gbolt": "its program, built with its timers",
    "igraph": "a Python that has it",
}


class Cell(NamedTuple):
    ratio: float
    graph: str
    counted: bool


def run_weft(programs: Path, command: str, graph: str, weighted: bool = False,
             directed: bool = False) -> Any:
    name, *options = command.split()
    if not weighted:
        options.append("--unweighted")
    return json.loads(peers.capture(programs / "weft-cli", name, graph, *options, "--json",
                                    "--directed" if directed else "--undirected"))


def prepare(graph: str, folder: Path, arguments: argparse.Namespace) -> Subject:
    inputs = folder / re.sub(r"\W", "_", Path(graph).name)
    info = inputs / "info.json"
    if not (info.exists() and (inputs / "source.txt").exists()):
        inputs.mkdir(parents=True, exist_ok=True)
        peers.capture(arguments.programs / "weft_peer_inputs", graph, inputs)
        info.write_text(json.dumps(run_weft(arguments.programs, "info --backend cpu", graph)))
    if any(vars(arguments)[peer] is not None for peer in ("orca", "igraph", "mce-gpu", "scope")):
        peers.write_edges(inputs)
    if arguments.pigo is not None and not (inputs / "list.txt").exists():
        peers.write_list(inputs)
    if arguments.trust is not None:
        peers.prepare_for_trust(arguments.trust, inputs)
    report = json.loads(info.read_text())
    if arguments.graphset is not None and not (inputs / "graph.g").exists():
        counts = run_weft(arguments.programs, "triangles --backend cpu", graph)["result"]
        peers.write_for_graphset(inputs, report["result"]["max_degree"], counts["triangles"])
    source, source_id = (inputs / "source.txt").read_text().splitlines()
    return Subject(graph, inputs, report["graph"]["vertices"], report["graph"]["edges"],
                   report["result"]["max_degree"], int(source), source_id,
                   report["graph"].get("graphs", 1))


def graph_for(task: Task, graph: Subject) -> str:
    if task.reading:
        return str(graph.inputs / "list.txt")
    if task.directed:
        return str(graph.inputs / "arcs.txt")
    return str(graph.inputs / "lengths.mtx") if task.with_lengths else graph.name


def repeat_weft(task: Task, graph: Subject, arguments: argparse.Namespace) -> list[Any]:
    # Matrix Market counts from 1.
    source = graph.source + 1 if task.with_lengths else graph.source_id
    command = task.command.format(inputs=graph.inputs, support=graph.support, source=source)
    if task.key != "modularity":
        return [run_weft(arguments.programs, command, graph_for(task, graph), task.with_lengths,
                         task.directed) for _ in range(arguments.runs)]
    # A seed would change a generated graph too, so these runs read the peers' copy of it.
    return [run_weft(arguments.programs, f"{command} --seed {seed + 1}",
                     str(graph.inputs / "graph.mtx")) for seed in range(arguments.runs)]


def time_same_span(task: Task, graph: Subject, reports: list[Any],
                   arguments: argparse.Namespace) -> float:
    """Weft's seconds for what the peer's timer covers."""
    if task.alone is not None:
        name, backend = task.alone
        times = [float(peers.capture(arguments.programs / "weft_traversal_alone", name,
                                     graph_for(task, graph), backend, graph.source))
                 for _ in range(arguments.runs)]
    elif task.reading:
        times = [report["seconds"]["load"] for report in reports]
    else:
        times = [run["compute"] - (0 if task.peer_times_prepare else run["prepare"])
                 for run in (report["seconds"] for report in reports)]
    return statistics.median(times)


def time_peer(runner: Runner, path: Path, graph: Subject,
              arguments: argparse.Namespace) -> peers.Run:
    runs = [peers.limited(runner, path, graph)]
    if runs[0].answer and runs[0].seconds < arguments.repeat_below:
        runs += [peers.limited(runner, path, graph) for _ in range(arguments.runs - 1)]
    return peers.Run(statistics.median(run.seconds for run in runs),
                     statistics.median_low([run.answer for run in runs if run.answer] or [()]))


def compare(task: Task, graph: Subject, arguments: argparse.Namespace) -> tuple[Cell, bool]:
    """Prints a row. Also returns whether every peer ran and agreed."""
    reports = repeat_weft(task, graph, arguments)
    ours = statistics.median_low(task.answer(report["graph"] if task.reading else report["result"])
                                 for report in reports)
    paths = vars(arguments)
    seconds, verdicts = {}, {}
    for peer, runner in task.runners.items():
        if paths[peer] is not None:
            try:
                run = time_peer(runner, paths[peer], graph, arguments)
                seconds[peer], verdicts[peer] = run.seconds, task.verdict(ours, run.answer)
            except (subprocess.SubprocessError, ValueError) as error:
                verdicts[peer] = f"FAILED: {error}"
    if not seconds:
        raise ValueError("; ".join(text.removeprefix("FAILED: ") for text in verdicts.values()))
    wrong = {peer for peer, text in verdicts.items() if text.startswith(("DIFFER", "FAILED"))}
    fastest = min(seconds, key=lambda peer: (peer in wrong, seconds[peer]))
    theirs = seconds[fastest]
    answers = [verdicts.pop(fastest)]
    answers += [f"{peer}, {1000 * seconds[peer]:.2f} ms: {text}" if peer in seconds
                else f"{peer} {text}" for peer, text in verdicts.items()]
    whole = statistics.median(report["seconds"]["load" if task.reading else "compute"]
                              for report in reports)
    same_span = time_same_span(task, graph, reports, arguments)
    cell = Cell(theirs / same_span, Path(graph.name).name,
                max(theirs, same_span) >= LEAST_COUNTED_SECONDS)
    print(f"| {task.title} | {cell.graph} | {1000 * whole:.2f} "
          f"| {1000 * same_span:.2f} | {reports[0]['peak_bytes'] / 2**20:.0f} | {fastest} "
          f"| {1000 * theirs:.2f} | {cell.ratio:.2f} | {'; '.join(answers)} |", flush=True)
    return cell, not wrong


def summarise(cells: list[Cell]) -> str:
    def lowest(among: list[Cell]) -> str:
        return f"lowest {min(among).ratio:.2f}x on {min(among).graph}"

    parts = []
    if counted := [cell for cell in cells if cell.counted]:
        mean = statistics.geometric_mean(cell.ratio for cell in counted)
        parts.append(f"{mean:.2f}x over {len(counted)} graphs, {lowest(counted)}")
    if short := [cell for cell in cells if not cell.counted]:
        parts.append(f"{len(short)} too short to count, {lowest(short)}")
    return "; ".join(parts)


def program_path(text: str) -> Path:
    """A Path drops a leading "./", and the program would then be sought in $PATH."""
    return Path(text).absolute() if "/" in text or text == "." else Path(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="+", metavar="GRAPH", help="a file or a generator spec")
    parser.add_argument("--programs", type=program_path, default="build/bin", metavar="FOLDER")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--repeat-below", type=float, default=60, metavar="SECONDS",
                        help="a peer that takes longer is run once")
    parser.add_argument("--time-limit", type=float, default=3600, metavar="SECONDS",
                        help="for each process; a peer that meets it counts as taking that long, "
                        "and Weft as failing")
    parser.add_argument("--only", default="", metavar="REGEX", help="the tasks whose titles match")
    parser.add_argument("--slow", action="store_true",
                        help="also the graphs on which a peer takes many minutes, up to an hour")
    parser.add_argument("--inputs", type=Path, metavar="FOLDER",
                        help="keep the graphs in the peers' formats here, for the next time")
    for peer, meaning in PEERS.items():
        parser.add_argument(f"--{peer}", dest=peer, type=program_path, metavar="PATH", help=meaning)
    return parser.parse_args()


def compare_all(graphs: list[Subject], arguments: argparse.Namespace) -> bool:
    all_well = True
    summary = []
    print("| Task | Graph | Weft, ms | Same span, ms | MiB | Peer | Peer, ms | Ratio | Answers |")
    print("|---|---|--:|--:|--:|---|--:|--:|---|")
    for task in TASKS:
        has_peer = any(vars(arguments)[peer] is not None for peer in task.runners)
        if not has_peer or not re.search(arguments.only, task.title):
            continue
        cells = []
        for graph in graphs if arguments.slow else filter(task.fits, graphs):
            if task.of_sets != (graph.graphs > 1):
                continue
            try:
                cell, agrees = compare(task, graph, arguments)
                cells.append(cell)
            except (subprocess.SubprocessError, ValueError) as error:
                print(f"| {task.title} | {Path(graph.name).name} | | | | | | | FAILED: {error} |")
                agrees = False
            all_well = all_well and agrees
        if cells:
            summary.append(f"{task.title}: {summarise(cells)}")
    print("", *summary, sep="\n")
    return all_well


def main() -> int:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.inputs or Path(scratch)
        with ThreadPoolExecutor() as pool:
            graphs = list(pool.map(lambda name: prepare(name, folder, arguments), arguments.graphs))
        peers.time_limit = arguments.time_limit
        return 0 if compare_all(graphs, arguments) else 1


if __name__ == "__main__":
    sys.exit(main())
