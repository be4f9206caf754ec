#!/usr/bin/python3
"""Times the way from a DataFrame of edges to a column of communities, and Ctrl-C.

Usage: benchmark.py SPEC [--backend NAME] [--threads N] [--igraph]
It needs the package, as in PYTHONPATH=build/python.
"""

import argparse
import os
import signal
import statistics
import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

import weft

RUNS = 3
LONG_SEARCH = "a-b,b-c,c-d,d-e,e-f,f-g,g-h,h-a,a!-e"


def shuffled_edges(spec: str) -> pd.DataFrame:
    """Neither the rows nor the ids are in the generator's order."""
    ends = weft.Network(spec, backend="cpu").edges[["source", "target"]].to_numpy()
    random = np.random.default_rng(1)
    ends = random.permutation(ends.max() + 1)[ends[random.permutation(len(ends))]]
    return pd.DataFrame({"source": ends[:, 0], "target": ends[:, 1]})


def with_weft(frame: pd.DataFrame, options: dict[str, Any]) -> tuple[float, str]:
    start = time.perf_counter()
    net = weft.Network(frame, **options)
    built = time.perf_counter()
    found = net.communities()
    column = found.vertices["community"]
    return time.perf_counter() - start, (
        f"{net.backend}, build {built - start:.2f} s, upload {found.seconds['upload']:.2f} s, "
        f"compute {found.seconds['compute']:.2f} s, {len(column):,} vertices, "
        f"modularity {found.result['modularity']:.4f}")


def with_igraph(frame: pd.DataFrame) -> tuple[float, str]:
    import igraph
    start = time.perf_counter()
    # The quickest way in. It takes the ids for vertex numbers, where Weft numbers any.
    graph = igraph.Graph.DataFrame(frame, directed=False, use_vids=True)
    built = time.perf_counter()
    groups = graph.community_multilevel()
    column = pd.Series(groups.membership)
    return time.perf_counter() - start, (
        f"build {built - start:.2f} s, {len(column):,} vertices, "
        f"modularity {groups.modularity:.4f}")


def seconds_to_stop(work: Callable[[], Any], after: float) -> float | None:
    """Nothing if the work ended first."""
    timer = threading.Timer(after, os.kill, [os.getpid(), signal.SIGINT])
    start = time.perf_counter()
    try:
        timer.start()
        work()
        timer.cancel()
        timer.join()
        return None
    except KeyboardInterrupt:
        return time.perf_counter() - start - after


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spec")
    parser.add_argument("--backend")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--igraph", action="store_true")
    arguments = parser.parse_args()
    options = {"backend": arguments.backend, "threads": arguments.threads}
    frame = shuffled_edges(arguments.spec)
    print(f"{len(frame):,} rows")

    runs = [with_weft(frame, options) for _ in range(1 + RUNS)]
    for number, (seconds, details) in enumerate(runs):
        print(f"weft{'' if number else ', first run'}: {seconds:.2f} s ({details})", flush=True)
    median = statistics.median(seconds for seconds, _ in runs[1:])

    net = weft.Network(frame, **options)
    works: list[Callable[[], Any]] = [
        lambda: weft.Network(frame, **options), net.communities, net.betweenness,
        lambda: net.match(LONG_SEARCH, details=False)]
    stops = [seconds_to_stop(work, after) for work in works for after in (0.02, 0.1, 0.3, 1)]
    print(f"Ctrl-C: at most {1000 * max(filter(None, stops), default=np.nan):.0f} ms", flush=True)

    if arguments.igraph:
        seconds, details = with_igraph(frame)
        print(f"igraph: {seconds:.2f} s ({details}), {seconds / median:.1f} times as long")


if __name__ == "__main__":
    main()
