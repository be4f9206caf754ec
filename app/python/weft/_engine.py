"""Calls into the engine. bridge.h has the other side.

A call runs on a thread of its own, without the interpreter's lock. The caller's thread only
watches it, and so can show its progress and take Ctrl-C.
"""

import ctypes
import json
import threading
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._progress import Bar
from .errors import failure

Array = NDArray[Any]

_POLL_SECONDS = 0.02
_PATIENCE_SECONDS = 0.1  # for a cancelled call, which otherwise ends in the background

_library = ctypes.CDLL(str(Path(__file__).with_name("libweft_bridge.so")))


def _declare(name: str, returns: Any, *takes: Any) -> Any:
    return ctypes.CFUNCTYPE(returns, *takes)((name, _library))


_new_job = _declare("weft_new_job", ctypes.c_void_p)
_cancel = _declare("weft_cancel", None, ctypes.c_void_p)
_fraction = _declare("weft_fraction", ctypes.c_double, ctypes.c_void_p)
_phase = _declare("weft_phase", ctypes.c_char_p, ctypes.c_void_p)
_call = _declare("weft_call", ctypes.c_void_p, ctypes.c_void_p, ctypes.c_char_p)
_reply_text = _declare("weft_reply_text", ctypes.c_char_p, ctypes.c_void_p)


class _Owner:
    free: Any

    def __init__(self, address: int) -> None:
        self.address = address

    def __del__(self) -> None:
        self.free(self.address)

    def __reduce__(self) -> Any:
        raise TypeError("this lives in the engine's memory and cannot be copied; save() a project")


class _Job(_Owner):
    free = _declare("weft_free_job", None, ctypes.c_void_p)


class Reply(_Owner):
    """A call's answer. It owns the arrays in that, and any object that the call made."""

    free = _declare("weft_free_reply", None, ctypes.c_void_p)

    def __init__(self, address: int, read: list[Any]) -> None:
        super().__init__(address)
        self.answer: Any = None
        self._read = read  # the engine may go on reading what the call was given

    def keep(self, *owners: Any) -> None:
        self._read += owners

    def array(self, described: Any) -> Array:
        """Not a copy, and so read-only."""
        if described["size"] == 0:
            return np.empty(0, described["dtype"])
        return np.asarray(_View(self, described))


class _View:
    def __init__(self, reply: Reply, described: Any) -> None:
        self._reply = reply
        self.__array_interface__ = {"version": 3, "shape": (described["size"],),
                                    "typestr": np.dtype(described["dtype"]).str,
                                    "data": (described["address"], True)}


def _wait(job: _Job, ended: threading.Event) -> None:
    with closing(Bar()) as bar:
        while not ended.wait(_POLL_SECONDS):
            bar.show(_phase(job.address).decode(), _fraction(job.address))


def call(function: str, **arguments: Any) -> Reply:
    """Arguments may hold arrays and earlier replies."""
    read: list[Any] = []

    def refer_to(value: Reply | Array) -> Any:
        if isinstance(value, Reply):
            read.append(value)
            return value.address
        read.append(np.require(value, requirements=("C", "A")))
        return {"address": read[-1].ctypes.data, "size": value.size}

    text = json.dumps({"function": function, **arguments}, default=refer_to,
                      ensure_ascii=False).encode()
    job, ended = _Job(_new_job()), threading.Event()
    replies = []

    def work() -> None:
        replies.append(Reply(_call(job.address, text), read))
        ended.set()

    try:
        threading.Thread(target=work, name="weft").start()
        _wait(job, ended)
    except BaseException:
        _cancel(job.address)
        ended.wait(_PATIENCE_SECONDS)
        raise
    reply = replies.pop()
    outcome = json.loads(_reply_text(reply.address))
    if "failure" in outcome:
        raise failure(outcome["code"], outcome["failure"])
    reply.answer = outcome["answer"]
    return reply


def gpu_count() -> int:
    """How many GPUs Weft can use here."""
    return int(call("count_gpus").answer)
