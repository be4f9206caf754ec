"""Checks that no layer includes one above it, and that the engine has no Qt.

Usage: includes_test.py ROOT LAYER...    The engine's layers, the lowest first.
"""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1])
layers = [f"engine/{name}/" for name in sys.argv[2:]] + ["render/", "app/"]
faults = [
    f"{folder} is no layer"
    for folder in (root / "engine").iterdir()
    if folder.is_dir() and f"engine/{folder.name}/" not in layers
]
checked = 0
for height, layer in enumerate(layers):
    for path in (root / layer).rglob("*"):
        if path.suffix not in (".h", ".cpp", ".cuh", ".cu"):
            continue
        for name in re.findall(r'^#include [<"](.*)[>"]', path.read_text("utf-8"), re.MULTILINE):
            checked += 1
            is_qt = layer.startswith("engine/") and re.match("Q[A-Zt]", name)
            if is_qt or name.startswith(("tests/", *layers[height + 1:])):
                faults.append(f"{path.relative_to(root)} includes {name}")
print("\n".join(faults) or f"{checked} includes are in order")
sys.exit(1 if faults or not checked else 0)
