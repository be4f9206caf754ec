"""Checks that no two headers give a type the same name, since a linker would keep one of them.

Usage: names_test.py ROOT
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

root = Path(sys.argv[1])
headers = defaultdict(set)
for folder in ("engine", "render", "app"):
    for path in (root / folder).rglob("*.*h"):
        text = path.read_text("utf-8")
        space = re.search(r"^namespace ([\w:]+)", text, re.MULTILINE)
        definition = r"^(?:struct|class|enum class|enum) (?:alignas\(\w+\) )?(\w+) [^;\n]*\{"
        for name in re.findall(definition, text, re.MULTILINE):
            headers[f"{space[1] if space else ''}::{name}"].add(str(path.relative_to(root)))
faults = [f"{name} is in {' and '.join(sorted(paths))}"
          for name, paths in headers.items() if len(paths) > 1]
print("\n".join(faults) or f"{len(headers)} types have names of their own")
sys.exit(1 if faults or not headers else 0)
