#!/usr/bin/python3
"""Runs the manual's commands on small graphs, and follows its links.

Usage: commands_test.py FOLDER_OF_PROGRAMS
"""

import importlib.util
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(sys.argv[1]).resolve()
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = re.compile(
    r"(?m)^ *((?:\w+='[^']*' )?(?:build/bin/)?(?:weft(?:-cli|_\w+)?|tests/bench/\S+) .*)$")
GRAPHS = ["friends.csv", "graph.gml", "graph.txt.gz", "karate.gml", "power.graph"]
AIRPORTS = "id,latitude,longitude\nAMS,52.3,4.8\nNBO,-1.3,36.9\nSIN,1.4,104.0\n"
FLIGHTS = "source,target,airline,km\nAMS,NBO,KL,6670\nAMS,NBO,KQ,6670\nNBO,SIN,KQ,7460\n"


def commands_in(page: Path) -> list[str]:
    blocks = re.findall(r"(?ms)^```sh\n.*?^```|^ {4}[^\n]*", page.read_text().replace("\\\n", ""))
    return [line for line in COMMAND.findall("\n".join(blocks)) if " COMMAND " not in line]


def made_small(command: str) -> str:
    """The same command on a small graph and the processor, with a window that closes itself."""
    command = re.sub(r"rmat:\d+", "rmat:7", command).replace("GRAPH", "friends.csv")
    command = command.replace("planted:1000x1000", "planted:10x100")
    command = re.sub(r"(_bench) cuda", r"\1 cpu", command)
    opens_window = re.search(r"(^|[ /])weft ", command) and "--quit" not in command
    return command + " --quit" if opens_window else command


def can_run(command: str) -> bool:
    if "tests/bench/" in command:
        return importlib.util.find_spec("igraph") is not None
    needs_window = re.search(r"(^|[ /])weft(_(window|filter)_bench)? ", command)
    return (PROGRAMS / "weft").exists() or not needs_window


def anchors_in(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def shell(self, command: str, folder: Path) -> None:
        path = f"{PROGRAMS}:{Path(sys.executable).parent}:{os.environ['PATH']}"
        settings = {"PATH": path, "PYTHONDONTWRITEBYTECODE": "1",
                    "XDG_CONFIG_HOME": str(folder), "XDG_DATA_HOME": str(folder)}
        done = subprocess.run(["bash", "-c", command], cwd=folder, env=os.environ | settings,
                              capture_output=True, text=True, timeout=200)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def furnish(self, folder: Path) -> None:
        (folder / "build").mkdir()
        (folder / "build/bin").symlink_to(PROGRAMS)
        for name in ("resources", "tests"):
            (folder / name).symlink_to(ROOT / name)
        for name in GRAPHS:
            self.shell(f"weft-cli convert resources/samples/karate.txt --out {name}", folder)
        (folder / "molecules.lg").write_text("t # 0\nv 0 C\nv 1 O\ne 0 1 2\n" * 40)
        (folder / "places.csv").write_text(AIRPORTS)
        (folder / "flights.csv").write_text(FLIGHTS)
        self.shell("weft-cli convert flights.csv --vertices places.csv --out airports.gexf", folder)

    def test_commands_run(self) -> None:
        commands = [made_small(command) for page in PAGES for command in commands_in(page)]
        self.assertGreater(len(commands), 25)
        with tempfile.TemporaryDirectory() as folder:
            self.furnish(Path(folder))
            for command in commands:
                with self.subTest(command):
                    if not can_run(command):
                        self.skipTest("needs the window, or igraph")
                    self.shell(command, Path(folder))

    def test_links_lead_somewhere(self) -> None:
        for page in PAGES:
            for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / name if name else page
                with self.subTest(f"{page.name}: {name}#{anchor}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_in(target))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
