"""A bar for work that takes a while."""

import sys
import time
from typing import Any

_QUIET_SECONDS = 0.5
_chosen: bool | None = None


def show_progress(shown: bool | None) -> None:
    """Turns the bars on or off. None, as at first, shows them in a notebook and on a terminal."""
    global _chosen
    _chosen = shown


def _is_wanted() -> bool:
    if _chosen is not None:
        return _chosen
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class Bar:
    def __init__(self) -> None:
        self._start = time.monotonic()
        self._bar: Any = None

    def show(self, phase: str, fraction: float) -> None:
        if self._bar is None:
            if time.monotonic() - self._start < _QUIET_SECONDS or not _is_wanted():
                return
            from tqdm import tqdm
            self._bar = tqdm(desc=phase, total=1, initial=fraction, leave=False, miniters=0,
                             bar_format="{l_bar}{bar}| {remaining} left")
        self._bar.set_description_str(phase, refresh=False)
        self._bar.update(fraction - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
