"""Exceptions, warnings, threads, Ctrl-C, progress, help and types."""

import copy
import inspect
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest

import weft

LONG_SEARCH = "a-b,b-c,c-d,d-e,e-f,f-g,g-h,h-a,a!-e"


def hours_of_work(net):
    return net.match(LONG_SEARCH, details=False)


def interrupt_after(seconds):
    threading.Timer(seconds, os.kill, [os.getpid(), signal.SIGINT]).start()


def test_exceptions(network, tmp_path):
    net = network([(1, 2, 0.5), (2, 3, 4)])
    with pytest.raises(FileNotFoundError):
        network(tmp_path / "absent.csv")
    with pytest.raises(TypeError):
        network(7)
    with pytest.raises(TypeError, match="colour"):
        net.communities(colour=1)
    with pytest.raises(ValueError, match="^runs takes a whole number"):
        net.communities(runs=0)
    with pytest.raises(weft.UsageError, match="weight_as='length'"):
        net.betweenness()
    with pytest.raises(weft.UsageError, match="seed"):
        net.communities(seed=-1)
    with pytest.raises(weft.UsageError, match="^threads takes"):
        network("complete:3", threads=0)
    with pytest.raises(weft.UsageError, match="^weight cannot be False"):
        network([(1, 2, 3)], weight=False)
    with pytest.raises(weft.ResourceError):
        network("complete:200", memory_limit="1K").pagerank()
    with pytest.raises(TypeError, match="project"):
        copy.deepcopy(net)
    assert net.betweenness(weight_as="length").vertices["betweenness"].tolist() == [0, 1, 0]


def test_warnings_blame_the_caller(network, arcs):
    with pytest.warns(weft.WeftWarning, match="Direction is ignored") as caught:
        network(arcs).motifs(size=5)
    assert caught[0].filename == __file__


def test_ctrl_c_stops_the_work_and_leaves_the_network_whole(network):
    net = network("rmat:12")
    wanted = net.triangles().result
    # The timer's thread can fire only if the interpreter's lock is free.
    interrupt_after(0.3)
    with pytest.raises(KeyboardInterrupt):
        hours_of_work(net)
    assert net.triangles().result == wanted and len(net.results) == 1


@pytest.mark.parametrize("place, is_shown",
                         [("pipe", False), ("terminal", True), ("notebook", True)])
def test_progress(capsys, monkeypatch, place, is_shown):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: place == "terminal")
    if place == "notebook":
        monkeypatch.setitem(sys.modules, "ipykernel", sys)
    net = weft.Network("rmat:12", backend="cpu", threads=1)
    done = threading.Event()

    def interrupt_once_shown():
        deadline = time.monotonic() + (60 if is_shown else 0.8)
        while time.monotonic() < deadline and not done.wait(0.05):
            if "%|" in capsys.readouterr().err:
                done.set()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt_once_shown).start()
    with pytest.raises(KeyboardInterrupt):
        hours_of_work(net)
    assert done.is_set() == is_shown


def test_threads_share_a_network(network, graph):
    net = network(graph)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda start: net.distances(start).vertices["distance"], graph))
    assert [one.to_dict() for one in found] == \
        [nx.shortest_path_length(graph, one) for one in graph]


def test_python_exits_cleanly_in_the_middle_of_a_listing(backend):
    script = (f"import weft; found = weft.Network('complete:200', backend='{backend}').cliques()\n"
              "batches = found.batches(10); print(len(next(batches)))")
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=100)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"10\n", b"")


def test_each_analysis_has_a_method_with_help_and_runs(network, graph):
    needed = {"pattern": "triangle", "source": next(iter(graph)), "column": "degree",
              "columns": "degree,degree"}
    net = network(graph)
    for analysis in weft._engine.call("list_catalogue").answer["analyses"]:
        method = getattr(net, analysis["name"])
        keywords = inspect.signature(method).parameters
        assert analysis["help"] in method.__doc__
        for parameter in analysis["parameters"]:
            assert parameter["name"].replace("-", "_") in keywords
            assert parameter["help"] in " ".join(method.__doc__.split())
        found = method(*(needed[one["name"]] for one in analysis["parameters"] if one["required"]))
        assert found.result
        assert analysis["name"] in ("summary", "groups", "compare") or len(found.vertices) == 60


def test_a_type_checker_knows_the_keywords(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "use.py").write_text(
        "import weft\nnet = weft.Network('a.csv', directed=True)\n"
        "net.communities(runs=2, method='leiden').result['modularity']\n"
        "net.communities(method='walktrap')\nnet.cliques(size='four')\n")
    done = subprocess.run([sys.executable, "-m", "mypy", "--no-site-packages", "use.py",
                           "--ignore-missing-imports", "--follow-imports=silent"],
                          cwd=tmp_path, capture_output=True, text=True,
                          env={**os.environ, "MYPYPATH": os.path.dirname(weft.__path__[0])})
    faults = [line for line in done.stdout.splitlines() if ": error" in line]
    assert [line.split(":")[1] for line in faults] == ["4", "5"]
