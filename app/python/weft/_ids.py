"""The caller's ids. The engine knows each by its text."""

import numbers
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ._engine import Array, Reply
from .errors import InputError

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]*")


@dataclass(frozen=True)
class Ids:
    """How to get back from the texts. By default they are numbers if all spell one."""

    as_numbers: bool = True
    dtype: Any = None  # of ids that came as whole numbers
    objects: dict[str, Any] | None = None  # by their texts, if they are neither those nor strings

    def text_of(self, vertex: Any) -> str:
        is_whole = isinstance(vertex, (float, np.floating)) and float(vertex).is_integer()
        return str(int(vertex) if is_whole and self.as_numbers else vertex)

    def index(self, reply: Reply) -> pd.Index:
        ids = reply.answer["ids"]
        if isinstance(ids, dict):
            return pd.Index(reply.array(ids).astype(self.dtype or np.int64), name="id")
        # The window, or a second side, may have added ids of another kind.
        if self.dtype is not None:
            ids = [int(text) if _WHOLE_NUMBER.fullmatch(text) else text for text in ids]
        elif self.objects is not None:
            ids = [self.objects.get(text, text) for text in ids]
        return pd.Index(ids, name="id", tupleize_cols=False)


def list_some(values: Any) -> str:
    return ", ".join(map(repr, list(values[:5]))) + (", ..." if len(values) > 5 else "")


def _refuse_gaps(column: pd.Series, gaps: Array) -> None:
    if gaps.any():
        rows = column.index[gaps]
        raise InputError(f"the column {column.name!r} has no id in {len(rows):,} of its rows, "
                         f"at the index {list_some(rows)}")


def _refuse_mixed_types(columns: list[pd.Series], distinct: list[Array]) -> None:
    examples: dict[type, str] = {}
    for column, values in zip(columns, distinct):
        for kind, value in dict(zip(map(type, values[::-1]), values[::-1])).items():
            family = next((one for one in (str, numbers.Real) if issubclass(kind, one)), kind)
            examples.setdefault(family, f"{column.name!r} has the {kind.__name__} {value!r}")
    if len(examples) > 1:
        raise InputError(f"the ids are of mixed types: {' and '.join(examples.values())}")


def _holds_whole_numbers(column: pd.Series) -> bool:
    if column.dtype.kind == "f":
        return bool(((column % 1 == 0) & (column.abs() < 2**63)).all())
    return bool(column.dtype.kind == "i" or (column.dtype.kind == "u" and column.max() < 2**63))


def number_ids(columns: list[pd.Series]) -> tuple[Ids, list[Array], list[str]]:
    """Each column as int64, and the texts that those stand for, if they are not the ids."""
    filled = [column for column in columns if len(column)]
    for column in filled:
        _refuse_gaps(column, column.isna().to_numpy())
    if filled and all(map(_holds_whole_numbers, filled)):
        dtypes = {getattr(column.dtype, "numpy_dtype", column.dtype) for column in filled}
        ids = Ids(dtype=dtypes.pop() if len(dtypes) == 1 else np.dtype(np.int64))
        return ids, [column.to_numpy(np.int64) for column in columns], []

    try:
        codes, found = zip(*(pd.factorize(column.to_numpy() if column.dtype == object else column)
                             for column in columns))
    except TypeError as error:
        raise InputError(f"an id must be hashable: {error}") from None
    distinct = [np.asarray(values.astype(object)) for values in found]
    _refuse_mixed_types(columns, distinct)
    places, everyone = pd.factorize(np.concatenate(distinct))
    starts = np.cumsum([0, *map(len, distinct)])
    ends = [places[start:][own].astype(np.int64, copy=False) for start, own in zip(starts, codes)]
    kind = pd.api.types.infer_dtype(everyone)
    if kind == "integer" and -2**63 <= min(everyone) <= max(everyone) < 2**63:
        return Ids(dtype=np.dtype(np.int64)), [everyone.astype(np.int64)[own] for own in ends], []
    texts = [str(vertex) for vertex in everyone]
    if "" in texts:
        for column, own in zip(columns, ends):
            _refuse_gaps(column, own == texts.index(""))
    if kind == "string":
        return Ids(as_numbers=False), ends, texts
    objects = dict(zip(texts, everyone))
    if len(objects) < len(texts):
        twice = pd.Index(texts)[pd.Index(texts).duplicated()]
        raise InputError(f"different ids have the same text: {list_some(twice)}")
    return Ids(as_numbers=False, objects=objects), ends, texts
