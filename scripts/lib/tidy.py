"""Runs clang-tidy on the files that have not yet passed it with their present content.

A pass is remembered under a hash of clang-tidy's version and settings, the compiler's arguments,
and the file with all that it includes. Paths count from the checkout, so checkouts share passes.

Usage, from the project's root: tidy.py JOBS FILE... -- CLANG_TIDY [ARGUMENT...]
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = f"{Path.cwd()}/"
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "weft" / "tidy"
INCLUDED = re.compile(r"^\.+ (.*)\n", re.MULTILINE)  # how clang's -H lists a header


def digest(*parts: str) -> str:
    """The same in every checkout."""
    return hashlib.sha256("\0".join(parts).replace(ROOT.rstrip("/"), "").encode()).hexdigest()


@cache
def content_digest(path: str) -> str:
    try:
        return hashlib.sha256(Path(path).read_bytes()).hexdigest()
    except OSError:
        return "absent"


def compile_commands() -> dict[str, str]:
    database = Path("build/compile_commands.json")
    entries = json.loads(database.read_text()) if database.exists() else []
    return {entry["file"]: entry["command"] for entry in entries}


def check(file: str, command: list[str], setup: str) -> bool:
    key = digest(setup, file, content_digest(file))
    header_list = PASSES / f"{key}.headers"

    def mark_of(headers: list[str]) -> Path:
        return PASSES / digest(key, *map(content_digest, headers))

    if header_list.exists() and mark_of(header_list.read_text().splitlines()).exists():
        return True
    tidy = subprocess.run([command[0], "--quiet", "--extra-arg=-H", file, *command[1:]],
                          capture_output=True, text=True, errors="replace")
    if tidy.returncode != 0:
        print(tidy.stdout + INCLUDED.sub("", tidy.stderr), end="", flush=True)
        return False
    headers = sorted({path.removeprefix(ROOT) for path in INCLUDED.findall(tidy.stderr)})
    header_list.write_text("\n".join(headers))
    mark_of(headers).touch()
    return True


def main() -> int:
    split = sys.argv.index("--")
    jobs, files, command = int(sys.argv[1]), sys.argv[2:split], sys.argv[split + 1:]
    # The later lines name the processor.
    version = subprocess.check_output([command[0], "--version"], text=True).splitlines()[0]
    setup = digest(version, content_digest(".clang-tidy"), *command)
    compiled_by = compile_commands()
    PASSES.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(jobs) as pool:
        passed = list(pool.map(
            lambda file: check(file, command, setup + compiled_by.get(ROOT + file, "")), files))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
