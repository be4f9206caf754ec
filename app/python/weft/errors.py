"""The engine's failures and warnings as Python's."""

import re
import sys
import warnings
from collections.abc import Iterable

_SPELLINGS = {"undirected": "directed=False", "one-mode": "two_mode=False",
              "two-mode": "two_mode=True", "no-header": "header=False"}
_CHOICES = "strength|length|ignore|id|missing|point|comma|edgelist|adjlist|matrix"


class Error(Exception):
    """Anything that Weft refuses, or that fails in it."""


class InputError(Error, ValueError):
    """Data that cannot be read or written, or a graph that an analysis cannot take."""


class UsageError(Error, ValueError):
    """An option's value that is wrong, or options that do not go together."""


class ResourceError(Error, RuntimeError):
    """No memory, no such device, or a stated limit passed."""


class WeftWarning(UserWarning):
    """A result that needs care, or something that a file could not hold."""


def with_keywords(message: str) -> str:
    """The engine names options as the command line spells them."""
    message = re.sub(rf"(--[a-z-]+) ({_CHOICES})\b", r"\1='\2'", message)
    message = re.sub(r"(--weight) (\d+)\b", r"\1=\2", message)
    return re.sub(r"(?<!\S)--([a-z][a-z-]*)",
                  lambda option: _SPELLINGS.get(option[1], option[1].replace("-", "_")), message)


def failure(exit_code: int, message: str) -> Error:
    return {1: InputError, 2: UsageError}.get(exit_code, ResourceError)(with_keywords(message))


def warn(messages: Iterable[str]) -> None:
    """Blames the line that called into the package."""
    level = 1
    while sys._getframe(level - 1).f_globals.get("__package__") == __package__:
        level += 1
    for message in messages:
        warnings.warn(with_keywords(message), WeftWarning, stacklevel=level)
