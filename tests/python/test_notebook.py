"""The example notebook and the manual's examples run."""

import base64
import re

import networkx as nx
import pytest

import weft

pytestmark = pytest.mark.usefixtures("can_draw")


def test_the_example_notebook(root, tmp_path):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    notebook = nbformat.read(root / "docs/example.ipynb", 4)
    nbclient.execute(notebook, cwd=str(tmp_path), timeout=200)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {output["output_type"] for output in outputs} <= {"execute_result", "stream"}
    pictures = [output["data"]["image/png"] for output in outputs
                if "image/png" in output.get("data", {})]
    assert [base64.b64decode(picture)[1:4] for picture in pictures] == [b"PNG"]
    people = weft.Network(tmp_path / "messages.weft").vertices
    assert people.groupby("team")["community"].agg(lambda own: own.mode()[0]).nunique() == 4


def test_the_manuals_examples(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    friends = nx.to_pandas_edgelist(nx.karate_club_graph())[["source", "target"]]
    friends.assign(since=2000 + friends.index % 20).to_csv("friends.csv", index=False)
    blocks = re.findall(r"(?ms)^```python\n(.*?)^```", (root / "docs/python.md").read_text())
    names = {}
    # The window and the cluster have tests of their own.
    for block in blocks:
        if "show()" not in block and "Client" not in block:
            exec(block, names)
    assert len(blocks) > 3 and names["net"].vertex_count == 34
