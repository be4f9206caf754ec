"""Keywords as the engine takes them."""

import os
from typing import Any

import numpy as np

from ._catalogue import FLAGS, OPPOSITES
from .errors import UsageError, with_keywords


def as_text(value: Any) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "true" if value else "false"
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def check_flags(options: dict[str, Any]) -> None:
    for name, value in options.items():
        if value is not None and isinstance(value, (bool, np.bool_)) != (name in FLAGS):
            raise UsageError(f"{name.replace('-', '_')} cannot be {value!r}")


def as_words(options: dict[str, Any]) -> list[str]:
    """The command line for the options that open a graph."""
    words = []
    for name, value in options.items():
        if value is None:
            continue
        if name in FLAGS:
            if value or name in OPPOSITES:
                words.append(f"--{name if value else OPPOSITES[name]}")
        else:
            values = value if isinstance(value, (list, tuple, range)) else [value]
            texts = [as_text(one) for one in values]
            if not all(texts):
                raise UsageError(with_keywords(f"--{name} is empty"))
            repeats = name.startswith(("where", "define"))
            words += [f"--{name}={text}" for text in (texts if repeats else [",".join(texts)])]
    return words


def as_look(look: dict[str, Any]) -> list[str]:
    """Each as KEY=VALUE. A list sets its key again and again, as for notes."""
    settings = []
    for key, value in look.items():
        for one in value if isinstance(value, list) else [] if value is None else [value]:
            text = ("on" if one else "off") if isinstance(one, bool) else as_text(one)
            settings.append(f"{key.replace('_', '-')}={text}")
    return settings
