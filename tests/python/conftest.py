import functools
import os
import shutil
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

import weft

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(params=["cpu", "cuda"])
def backend(request):
    if request.param == "cuda" and not weft.gpu_count() and "WEFT_REQUIRE_CUDA" not in os.environ:
        pytest.skip("there is no GPU")
    return request.param


@pytest.fixture
def network(backend):
    """`weft.Network`, on each back end."""
    return functools.partial(weft.Network, backend=backend, threads=2)


@pytest.fixture
def graph():
    """Its ids are in no order, and far apart."""
    plain = nx.powerlaw_cluster_graph(60, 4, 0.6, seed=3)
    return nx.relabel_nodes(plain, {vertex: (vertex * 37 % 61 - 9) * 10**11 for vertex in plain})


@pytest.fixture
def arcs():
    return nx.gnp_random_graph(40, 0.12, seed=5, directed=True)


@pytest.fixture
def flights():
    return pd.DataFrame({"airline": ["KL", "KQ", "KQ", "KL", None],
                         "origin": ["AMS", "AMS", "NBO", "SIN", "LIM"],
                         "dest": ["NBO", "NBO", "SIN", "AMS", "SIN"],
                         "seats": [300, 250, 180, 400, 20]})


@pytest.fixture
def can_draw(tmp_path, monkeypatch):
    if not (Path(weft.__file__).with_name("weft").exists() and shutil.which("xvfb-run")):
        pytest.skip("this needs a build with the window, and xvfb-run")
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))


@pytest.fixture
def root():
    return ROOT
