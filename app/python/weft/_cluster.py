"""An analysis in portions on a Dask cluster.

Each portion is a task that depends only on the graph, so Dask repeats those of a worker that dies.
"""

import tempfile
import threading
import time
import uuid
import warnings
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from ._columns import from_engine
from ._engine import Array, Reply, gpu_count
from ._graph import Graph
from ._opening import open_file
from ._progress import Bar
from .errors import warn

# More even out the work and lose less to a death, but each prepares the graph anew.
_PORTIONS_A_WORKER = 4

# A worker keeps the graph between its portions.
_opened: dict[str, Graph] = {}
_opening = threading.Lock()


def _open_on_worker(project: bytes, run: str, backend: str, devices: dict[str, int]) -> Graph:
    from distributed import get_worker
    worker = get_worker()
    with _opening, tempfile.TemporaryDirectory() as folder:
        if run not in _opened:
            path = Path(folder, "network.weft")
            path.write_bytes(project)
            _opened[run] = open_file(path, {"backend": backend, "threads": worker.state.nthreads,
                                            "devices": devices.get(worker.address)})
        return _opened[run]


def _forget(run: str) -> None:
    _opened.pop(run, None)


def _work_on_portion(project: bytes, index: int, job: Any) -> tuple[Array, list[Array]]:
    graph = _open_on_worker(project, job["run"], job["backend"], job["devices"])
    reply = graph.call("work_on_portion", index=index, count=job["portions"], **job["command"])
    return (reply.array(reply.answer["counts"]).copy(),
            [from_engine(reply, column).copy() for column in reply.answer["columns"]])


def deal_gpus(gpus: dict[str, int]) -> dict[str, int]:
    """From how many each worker sees, by its address: the workers of one host take them in turn."""
    dealt: Counter[str] = Counter()
    devices = {}
    for address in sorted(address for address in gpus if gpus[address]):
        host = address.rpartition(":")[0]
        devices[address] = dealt[host] % gpus[address]
        dealt[host] += 1
    return devices


def _send(client: Any, graph: Graph, run: str) -> Any:
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        # Dask advises to scatter large data, but then it would be lost with the workers.
        warnings.filterwarnings("ignore", "Large object|Sending large graph")
        path = Path(folder, "network.weft")
        graph.call("save_copy", path=str(path), look=[])
        return client.submit(bytes, path.read_bytes(), key=f"weft-graph-{run}")


def _gather(futures: list[Any]) -> tuple[Array, list[Array]]:
    """In the portions' order, so that the sums do not depend on who finishes first."""
    counts = []
    sums: list[Array] = []
    with closing(Bar()) as bar:
        for future in futures:
            while not future.done():
                done = sum(one.done() for one in futures)
                bar.show("Waiting for the cluster", done / len(futures))
                time.sleep(0.02)
            own, columns = future.result()
            counts.append(own)
            sums = [total + more for total, more in zip(sums, columns)] if sums else columns
    return np.concatenate(counts), sums


def run_on_cluster(client: Any, graph: Graph, command: dict[str, Any],
                   backend: str | None) -> Reply:
    start = time.perf_counter()
    plan = graph.call("plan_portions", **command).answer
    if plan["obstacle"]:
        reply = graph.change("analyse", **command)
        warn([f"This ran here, not on the cluster: {plan['obstacle']}."])
        return reply

    gpus = client.run(gpu_count, on_error="return")
    gpus = {address: count for address, count in gpus.items() if isinstance(count, int)}
    backend = backend or "auto"
    if backend == "auto" and plan["needs_one_backend"]:
        backend = "cuda" if gpus and all(gpus.values()) else "cpu"
    run, portions = uuid.uuid4().hex, _PORTIONS_A_WORKER * max(len(gpus), 1)
    job = {"run": run, "backend": backend, "portions": portions,
           "devices": {} if backend == "cpu" else deal_gpus(gpus),
           "command": {**command, "arguments": plan["arguments"], "seed": plan["seed"]}}
    project = _send(client, graph, run)
    futures = [client.submit(_work_on_portion, project, index, job, key=f"weft-{run}-{index}")
               for index in range(portions)]
    try:
        counts, sums = _gather(futures)
    finally:
        client.cancel([project, *futures])
        client.run(_forget, run, on_error="return")
    return graph.change(
        "finish_portions", counts=counts, seconds=time.perf_counter() - start, **command,
        columns=[{"name": "", "type": "real", "values": values} for values in sums])
