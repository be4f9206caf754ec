"""Drawing with the window's program, `weft`, which reads the graph from a project."""

import html
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from .errors import Error, ResourceError, failure


class Picture:
    """A notebook shows it. `data` is the file's content."""

    def __init__(self, data: bytes, suffix: str, height: int) -> None:
        self.data = data
        self._height = height
        self._suffix = suffix.lower()

    def __repr__(self) -> str:
        return f"<weft.Picture: {self._suffix[1:]}, {len(self.data):,} bytes>"

    def _repr_png_(self) -> bytes | None:
        return self.data if self._suffix == ".png" else None

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self._suffix == ".svg" else None

    def _repr_html_(self) -> str | None:
        if self._suffix != ".html":
            return None
        # In a sandbox, the page can reach nothing of the notebook's.
        return (f'<iframe sandbox="allow-scripts" title="Graph" style="width: 100%; border: 0; '
                f'height: {self._height}px" srcdoc="{html.escape(self.data.decode())}"></iframe>')


def find_program(name: str, advice: str) -> str:
    folders = os.pathsep.join([str(Path(__file__).parent), *os.get_exec_path()])
    program = shutil.which(name, path=folders)
    if program is None:
        raise ResourceError(f"this needs the program {name}: {advice}")
    return program


def window_program() -> str:
    return find_program("weft", "install Qt 6, and then this package again")


def program_failure(exit_code: int, output: str) -> Error:
    message = output.rpartition("weft: ")[2].strip()
    return failure(exit_code, message or f"weft ended with the exit code {exit_code}")


def draw_project(project: Path, picture: Path, options: list[str]) -> None:
    """On a display of its own, so that none is needed and no window flashes up."""
    command = [find_program("xvfb-run", "install the packages xvfb and xauth"), "--auto-servernum",
               "--server-args=-screen 0 1920x1080x24", window_program(), str(project),
               f"--export={picture}", "--quit", *options]
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True,
                                   env={**os.environ, "QT_QPA_PLATFORM": "xcb"})
        try:
            process.wait()
        except BaseException:
            os.killpg(process.pid, signal.SIGTERM)
            raise
        if process.returncode != 0:
            output.seek(0)
            raise program_failure(process.returncode, output.read())
