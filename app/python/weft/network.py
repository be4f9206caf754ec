"""A graph with the work done on it, and a window on one."""

import numbers
import os
import shutil
import subprocess
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from . import _exports
from ._catalogue import VERTEX_OPTIONS, Catalogue
from ._cluster import run_on_cluster
from ._graph import Graph
from ._opening import open_file, open_graph
from ._options import as_look, as_text, as_words
from ._tables import LinkedTables
from .errors import ResourceError, UsageError, warn
from .pictures import Picture, draw_project, program_failure, window_program
from .result import Result

_COMPUTING = ("backend", "threads", "memory-limit", "devices", "seed")


class Network(Catalogue):
    """A graph, its columns and its results, and the back end that analyses it.

    It has a method for each analysis. Each returns a `Result`, and adds its columns to `vertices`
    and `edges`.
    """

    def _open(self, data: Any, options: dict[str, Any]) -> None:
        self._hold(open_graph(data, options), {name: options[name] for name in _COMPUTING})

    def _hold(self, graph: Graph, computing: dict[str, Any]) -> None:
        self._held = graph
        self._computing = computing
        self._tables = LinkedTables(graph)

    @property
    def _graph(self) -> Graph:
        self._tables.save()
        return self._held

    def _run(self, analysis: str, options: dict[str, Any]) -> Result:
        graph = self._graph
        client, seed = options.pop("client", None), options.pop("seed")
        if seed is not None and not (isinstance(seed, numbers.Integral) and 0 <= int(seed) < 2**64):
            raise UsageError(f"seed takes a whole number from 0 to 2**64 - 1, not {seed!r}")
        details, every = bool(options.pop("details")), options.pop("every", None)
        if every is not None and client is not None:
            raise UsageError("every does not go with client")
        arguments = {
            name: graph.ids.text_of(value) if name in VERTEX_OPTIONS[analysis] else as_text(value)
            for name, value in options.items() if value is not None}
        command = {"analysis": analysis, "arguments": arguments, "details": details,
                   "seed": seed if seed is None else int(seed),
                   "every": "" if every is None else as_text(every)}
        reply = graph.change("analyse", **command) if client is None else run_on_cluster(
            client, graph, command, self._computing["backend"])
        warn(reply.answer["warnings"])
        return Result(graph, reply)

    def _summary(self) -> Any:
        return self._graph.call("summarise_graph").answer

    def __repr__(self) -> str:
        return "<weft.Network: {vertices:,} vertices, {edges:,} edges, {}directed, {}weighted, " \
            "on {backend}>".format(*("" if self._summary()[key] else "un"
                                     for key in ("directed", "weighted")), **self._summary())

    @property
    def vertices(self) -> pd.DataFrame:
        """The attributes, results and positions, indexed by id. Changing it changes the graph's."""
        return self._tables.get(of_edges=False)

    @property
    def edges(self) -> pd.DataFrame:
        """The same with a row for each edge row, repeats and self-loops included."""
        return self._tables.get(of_edges=True)

    @property
    def vertex_count(self) -> int:
        return int(self._summary()["vertices"])

    @property
    def edge_count(self) -> int:
        """Distinct edges, or arcs if directed, that are not self-loops."""
        return int(self._summary()["edges"])

    @property
    def directed(self) -> bool:
        return bool(self._summary()["directed"])

    @property
    def weighted(self) -> bool:
        return bool(self._summary()["weighted"])

    @property
    def backend(self) -> str:
        """"cpu" or "cuda"."""
        return str(self._summary()["backend"])

    @property
    def memory(self) -> int:
        """The bytes that it holds in the back end: its results, and on a GPU the graph."""
        return int(self._summary()["memory"])

    @property
    def notes(self) -> list[str]:
        """What was merged, skipped or assumed as the graph was read."""
        return list(self._held.notes)

    @property
    def results(self) -> list[Result]:
        """Oldest first. Running an analysis again with the same options replaces its result."""
        return [Result(self._held, self._held.call("recall_result", number=number))
                for number in range(self._summary()["results"])]

    def filter(self, where: str | Sequence[str] | None = None, *,
               where_vertex: str | Sequence[str] | None = None) -> None:
        """Shows only the edge rows and the vertices for which the conditions hold.

        They replace any earlier ones, so with none the whole graph is back.
        """
        self._graph.change("set_filters",
                           options=as_words({"where": where, "where-vertex": where_vertex}))
        self._held.filterings += 1

    def save(self, path: str | os.PathLike[str]) -> None:
        """As a project if the name ends in `.weft`, and else in the format that it names."""
        warn(self._graph.call("save", path=os.fspath(path)).answer)

    def to_networkx(self) -> Any:
        """With all columns as attributes. It is a multigraph if rows repeat an edge."""
        return _exports.to_networkx(self._graph)

    def to_igraph(self) -> Any:
        """With all columns as attributes, and the ids as `name`, or as `id` if that is taken."""
        return _exports.to_igraph(self._graph)

    def _save_copy(self, folder: str, look: dict[str, Any]) -> Path:
        project = Path(folder, "network.weft")
        self._graph.call("save_copy", path=str(project), look=as_look(look))
        return project

    def draw(self, path: str | os.PathLike[str] | None = None, *, interactive: bool = False,
             pixels: tuple[int, int] = (960, 640), light: bool = True, **look: Any) -> Picture:
        """A picture of the graph, or a page to explore it in. Neither needs a display.

        Args:
            path: A `.png`, `.svg`, `.pdf` or `.html` file to save it in.
            interactive: With no path, True gives the page instead of a PNG.
            pixels: The width and the height.
            light: False draws on the dark background.
            look: The keys of `weft --look`, such as `color`, `size`, `label`, `edge_color`,
                `edge_width` and `title`. By default the last result gives the colours.
        """
        if path is not None and Path(path).suffix.lower() not in (".png", ".svg", ".pdf", ".html"):
            raise UsageError(
                f"a picture is a .png, .svg, .pdf or .html file, not {os.fspath(path)!r}")
        options = as_words({**self._computing, "size": "{}x{}".format(*pixels)})
        options += ["--light"] if light else []
        with tempfile.TemporaryDirectory() as folder:
            file = Path(path or Path(folder, "graph.html" if interactive else "graph.png"))
            draw_project(self._save_copy(folder, look), file, options)
            return Picture(file.read_bytes(), file.suffix, pixels[1])

    def show(self, **look: Any) -> "Window":
        """Opens the window on a copy of the graph, columns and results, and returns at once.

        It takes a look as `draw()` does.
        """
        program = window_program()
        if not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
            raise ResourceError("there is no display to open a window on; draw() needs none")
        return Window(self, program, self._save_copy(tempfile.mkdtemp(prefix="weft-"), look))


def _tidy_up(process: "subprocess.Popen[bytes]", project: Path, written: int) -> None:
    """Work that was saved in the window is never removed."""
    if process.poll() is not None and project.exists() and project.stat().st_mtime_ns == written:
        shutil.rmtree(project.parent)


class Window:
    """Weft's window, in a process of its own that outlives Python.

    Attributes:
        path: The project that it has open.
    """

    def __init__(self, network: Network, program: str, project: Path) -> None:
        self.path = project
        self._ids = network._held.ids
        self._computing = network._computing
        self._log = project.with_suffix(".log")
        written = project.stat().st_mtime_ns
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [program, str(project), *as_words(self._computing)], stdin=subprocess.DEVNULL,
                stdout=log, stderr=log, start_new_session=True)
        weakref.finalize(self, _tidy_up, self._process, project, written)

    def __repr__(self) -> str:
        return f"<weft.Window: {self.path}>"

    @property
    def is_open(self) -> bool:
        return self._process.poll() is None

    def read(self) -> Network:
        """The work as it was last saved there, with File > Save, under the same ids."""
        network = Network.__new__(Network)
        network._hold(open_file(self.path, self._computing, self._ids), self._computing)
        return network

    def wait(self, timeout: float | None = None) -> Network:
        """read(), once the window has been closed."""
        exit_code = self._process.wait(timeout)
        if exit_code in (1, 2, 3):
            raise program_failure(exit_code, self._log.read_text())
        return self.read()

    def close(self) -> None:
        """The next window offers to recover any work that is unsaved."""
        self._process.terminate()
        self._process.wait()
