"""Writes _catalogue.py and its stub: a method for each analysis, and a keyword for each option.

Usage: write_catalogue.py PACKAGE_FOLDER
"""

import ctypes
import json
import sys
import textwrap
from keyword import iskeyword
from pathlib import Path
from typing import Any, NamedTuple

# Of two flags that exclude each other, the second is the first set to False.
OPPOSITES = {"directed": "undirected", "header": "no-header", "two-mode": "one-mode"}
TYPES = {"integer": "int", "real": "float", "flag": "bool", "vertex": "Hashable", "text": "str",
         "path": "str | PathLike[str]", "N": "int", "COLUMN": "str | int", "SIZE": "str | int",
         "CONDITION": "str | Sequence[str]", "N,N...": "Sequence[int]", "FILE": "Any",
         "ROLE,ROLE...": "Sequence[str]", "NAME,NAME...": "Sequence[str]", "NUMBER": "float",
         "'NAME = FORMULA'": "str | Sequence[str]", "TIME": "Any", "SPAN": "str | float",
         "1|2": "Literal[1, 2]", "": "bool"}
HEAD = '''"""Written by the build, from the engine's catalogue."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from os import PathLike
from typing import Any, Literal

from .result import Result

VERSION: str = {version!r}
FLAGS: list[str] = {flags!r}
OPPOSITES: dict[str, str] = {opposites!r}
VERTEX_OPTIONS: dict[str, list[str]] = {vertex_options!r}


class Catalogue:
    def _open(self, data: Any, options: dict[str, Any]) -> None:
        raise NotImplementedError

    def _run(self, analysis: str, options: dict[str, Any]) -> Result:
        raise NotImplementedError
'''


class Keyword(NamedTuple):
    name: str
    annotation: str
    help: str
    default: Any = None
    required: bool = False
    positional: bool = False

    @property
    def identifier(self) -> str:
        return self.name.replace("-", "_") + "_" * iskeyword(self.name)

    def declaration(self) -> str:
        if self.required:
            return f"{self.identifier}: {self.annotation}"
        optional = " | None" if self.default is None and self.annotation != "Any" else ""
        return f"{self.identifier}: {self.annotation}{optional} = {self.default!r}"


DATA = Keyword("data", "Any", "A path or a generator spec, a DataFrame, an Arrow table, pairs, "
               "a SciPy matrix, or a NetworkX or igraph graph.", required=True,
               positional=True)
SEED = Keyword("seed", "int", "The same seed gives the same result. Default: the network's.")
DETAILS = Keyword("details", "bool", "False may leave the columns out, and counts faster.", True)
EVERY = Keyword("every", "str | float", "Runs it for each period of this span, such as '1d'.")
CLIENT = Keyword("client", "Any", "A Dask client, whose workers then share the work.")


def read_catalogue(package: Path) -> Any:
    library = ctypes.CDLL(str(package / "libweft_bridge.so"))
    library.weft_new_job.restype = library.weft_call.restype = ctypes.c_void_p
    library.weft_reply_text.restype = ctypes.c_char_p
    reply = library.weft_call(ctypes.c_void_p(library.weft_new_job()),
                              b'{"function": "list_catalogue"}')
    return json.loads(library.weft_reply_text(ctypes.c_void_p(reply)))["answer"]


def one_of(choices: list[str]) -> str:
    return f"Literal[{', '.join(map(repr, choices))}]"


def keyword_of_parameter(parameter: Any) -> Keyword:
    kind, text = parameter["kind"], parameter["default"]
    default = json.loads(text) if text and kind in ("integer", "real", "flag") else text or None
    unset = f" Default: {parameter['unset']}." if parameter["unset"] else ""
    return Keyword(parameter["name"], TYPES.get(kind) or one_of(parameter["choices"]),
                   f"{parameter['help']}.{unset}", default, parameter["required"],
                   parameter["required"] or kind == "vertex")


def keyword_of_option(option: Any, helps: dict[str, str]) -> Keyword:
    name, takes = option["name"], option["takes"]
    opposite = f" False: {helps[OPPOSITES[name]]}" if name in OPPOSITES else ""
    annotation = TYPES.get(takes) or (one_of(takes.split("|")) if "|" in takes else "str")
    return Keyword(name, annotation, option["help"] + opposite)


def method(name: str, returns: str, summary: str, keywords: list[Keyword], body: str) -> str:
    heads = ["self", *(keyword.declaration() for keyword in keywords if keyword.positional), "*",
             *(keyword.declaration() for keyword in keywords if not keyword.positional)]
    described = [textwrap.fill(f"{keyword.identifier}: {keyword.help}", 88, initial_indent=" " * 4,
                               subsequent_indent=" " * 8) for keyword in keywords]
    lines = ['r"""' + summary, "", "Args:", *described, '"""', body]
    return "\n    def {}(\n        {},\n    ) -> {}:\n{}\n".format(
        name, ",\n        ".join(heads), returns, textwrap.indent("\n".join(lines), " " * 8))


def as_dictionary(keywords: list[Keyword]) -> str:
    return "{" + ", ".join(f"{keyword.name!r}: {keyword.identifier}" for keyword in keywords) + "}"


def module(catalogue: Any, is_stub: bool) -> str:
    analyses = catalogue["analyses"]
    text = HEAD.format(
        version=catalogue["version"], opposites=OPPOSITES,
        flags=[option["name"] for option in catalogue["options"] if not option["takes"]],
        vertex_options={analysis["name"]: [one["name"] for one in analysis["parameters"]
                                           if one["kind"] == "vertex"] for analysis in analyses})
    helps = {option["name"]: option["help"] for option in catalogue["options"]}
    options = [keyword_of_option(option, helps) for option in catalogue["options"]
               if option["name"] not in OPPOSITES.values()]
    text += method("__init__", "None", "Opens a graph.", [DATA, *options],
                   "..." if is_stub else f"self._open(data, {as_dictionary(options)})")
    for analysis in analyses:
        keywords = [*map(keyword_of_parameter, analysis["parameters"]), SEED, DETAILS]
        keywords += [EVERY] if analysis["name"] != "layout" else []
        keywords += [CLIENT] if analysis["spreads"] else []
        summary = analysis["help"] + "." + (f"\n\n{analysis['credit']}." * bool(analysis["credit"]))
        body = f"return self._run({analysis['name']!r}, {as_dictionary(keywords)})"
        text += method(analysis["name"], "Result", summary, keywords, "..." if is_stub else body)
    return text


def main() -> None:
    package = Path(sys.argv[1])
    catalogue = read_catalogue(package)
    (package / "_catalogue.py").write_text(module(catalogue, False), "utf-8")
    (package / "_catalogue.pyi").write_text(module(catalogue, True), "utf-8")


if __name__ == "__main__":
    main()
