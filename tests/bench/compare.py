#!/usr/bin/env python3
"""Times Weft beside other programs on the same graphs, checks the answers, and prints ratios.

Every run, on either side, is a fresh process that reports its own time. The peers are built
elsewhere and passed in by path. The exit code is 1 if an answer differs or a program fails.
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
from typing import Any

import peers
from tasks import TASKS, Runner, Subject, Task

LEAST_COUNTED_SECONDS = 0.001
PEERS = {
    "g2miner": "the folder of its programs",
    "trust": "a folder with its preprocess and trianglecounting.bin",
    "glumin": "its clique_GM_LUT",
    "hybrid-bc": "its program",
    "nu-louvain": "its program",
    "gap": "its tc, with bfs and sssp beside it",
    "ecl-cc": "its program",
    "kcore-gpu": "its program",
    "gve": "its program",
    "mce-gpu": "its program",
    "fringe-sgc": "the folder of its programs",
    "orca": "its program",
    "gbolt": "its program, built with its timers",
    "igraph": "a Python that has it",
}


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
    if any(vars(arguments)[peer] is not None for peer in ("orca", "igraph", "mce-gpu")):
        peers.write_edges(inputs)
    if arguments.trust is not None:
        peers.prepare_for_trust(arguments.trust, inputs)
    report = json.loads(info.read_text())
    source, source_id = (inputs / "source.txt").read_text().splitlines()
    return Subject(graph, inputs, report["graph"]["vertices"], report["graph"]["edges"],
                   report["result"]["max_degree"], int(source), source_id,
                   report["graph"].get("graphs", 1))


def graph_for(task: Task, graph: Subject) -> str:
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
    else:
        times = [run["compute"] - (0 if task.peer_times_prepare else run["prepare"])
                 for run in (report["seconds"] for report in reports)]
    return statistics.median(times)


def time_peer(runner: Runner, path: Path, graph: Subject,
              arguments: argparse.Namespace) -> peers.Run:
    runs = [runner(path, graph)]
    while len(runs) < arguments.runs and runs[0].seconds < arguments.repeat_below:
        runs.append(runner(path, graph))
    return peers.Run(statistics.median(run.seconds for run in runs),
                     statistics.median_low(run.answer for run in runs))


def compare(task: Task, graph: Subject, arguments: argparse.Namespace) -> tuple[float | None, bool]:
    """Prints a row. Returns the ratio, if the peer took long enough, and whether they agree."""
    reports = repeat_weft(task, graph, arguments)
    paths = vars(arguments)
    rivals = {peer: time_peer(runner, paths[peer], graph, arguments)
              for peer, runner in task.runners.items() if paths[peer] is not None}
    fastest = min(rivals, key=lambda peer: rivals[peer].seconds)
    theirs = rivals[fastest].seconds
    compute = statistics.median(report["seconds"]["compute"] for report in reports)
    same_span = time_same_span(task, graph, reports, arguments)
    ours = statistics.median_low(task.answer(report["result"]) for report in reports)
    verdicts = "; ".join(sorted({task.verdict(ours, run.answer) for run in rivals.values()}))
    print(f"| {task.title} | {Path(graph.name).name} | {1000 * compute:.2f} "
          f"| {1000 * same_span:.2f} | {reports[0]['peak_bytes'] / 2**20:.0f} | {fastest} "
          f"| {1000 * theirs:.2f} | {theirs / same_span:.2f} | {verdicts} |", flush=True)
    counted = theirs > LEAST_COUNTED_SECONDS
    return (theirs / same_span if counted else None), "DIFFER" not in verdicts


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
        ratios = []
        for graph in graphs if arguments.slow else filter(task.fits, graphs):
            if task.of_sets != (graph.graphs > 1):
                continue
            try:
                ratio, agrees = compare(task, graph, arguments)
            except (subprocess.SubprocessError, ValueError) as error:
                print(f"| {task.title} | {Path(graph.name).name} | | | | | | | FAILED: {error} |")
                ratio, agrees = None, False
            all_well = all_well and agrees
            if ratio is not None:
                ratios.append(ratio)
        if ratios:
            summary.append(f"{task.title}: {statistics.geometric_mean(ratios):.1f}x over "
                           f"{len(ratios)} graphs, at least {min(ratios):.2f}x")
    print("", *summary, sep="\n")
    return all_well


def main() -> int:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.inputs or Path(scratch)
        with ThreadPoolExecutor() as pool:
            graphs = list(pool.map(lambda name: prepare(name, folder, arguments), arguments.graphs))
        return 0 if compare_all(graphs, arguments) else 1


if __name__ == "__main__":
    sys.exit(main())
