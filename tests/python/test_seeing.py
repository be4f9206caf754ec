"""draw() and show()."""

import html
import json
import os
import shutil
import struct
import subprocess
import time

import networkx as nx
import pandas as pd
import pytest

import weft

pytestmark = pytest.mark.usefixtures("can_draw")


def test_drawing_needs_no_display(network, monkeypatch, tmp_path):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    net = network(nx.cycle_graph(["Ann", "Bob", "Cyd"]))
    net.vertices["team"] = ["otters", "otters", "herons"]
    png = net.draw(pixels=(320, 200))._repr_png_()
    assert png[1:4] == b"PNG" and struct.unpack(">II", png[16:24]) == (320, 200)
    picture = net.draw(tmp_path / "teams.svg", color="team")
    assert picture._repr_svg_() == (tmp_path / "teams.svg").read_text()
    assert all(word in picture._repr_svg_() for word in ("Ann", "otters", "herons"))
    with pytest.raises(weft.UsageError, match="no column 'tean'; did you mean 'team'"):
        net.draw(color="tean")
    with pytest.raises(weft.ResourceError, match="no display"):
        net.show()


def test_the_page_goes_inline_with_the_look(network):
    net = network(nx.path_graph(["<b>Ann", "Bob"]))
    page = net.draw(interactive=True, title="Two & more", legend=False, note=["Bob:A", "Bob:B"])
    inline = page._repr_html_()
    assert page._repr_png_() is None and inline.count("<") == 2
    assert html.unescape(inline.split('srcdoc="')[1].split('"')[0]) == page.data.decode()
    data = json.loads(page.data.decode().split('id="data">')[1].split("</script>")[0])
    assert data["title"] == "Two & more" and sorted(data["names"]) == ["<b>Ann", "Bob"]
    assert [note["text"] for note in data["notes"]] == ["A", "B"]


def xdotool(*words):
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout


def test_what_is_saved_in_the_window_is_read_back(network):
    if "DISPLAY" not in os.environ or not shutil.which("xdotool"):
        pytest.skip("this needs a display and xdotool")
    net = network(nx.grid_2d_graph(4, 5))
    net.vertices["row"] = [row for row, _ in net.vertices.index]
    groups = net.communities()
    window = net.show(color="row")
    try:
        assert window.is_open and "x" not in window.read().vertices
        deadline = time.monotonic() + 120
        # The window lays the graph out, and Ctrl+S saves the positions.
        while "x" not in window.read().vertices:
            assert window.is_open and time.monotonic() < deadline
            xdotool("search", "--onlyvisible", "--name", "network", "windowfocus", "key", "ctrl+s")
            time.sleep(0.3)
    finally:
        window.close()
    saved = window.wait()
    pd.testing.assert_frame_equal(net.vertices, saved.vertices[["row", "community"]])
    assert saved.vertices["x"].nunique() > 10
    assert [found.result for found in saved.results] == [groups.result]
    shutil.rmtree(window.path.parent)
