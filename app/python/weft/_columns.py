"""Columns on their way to the engine and back. int64 and float64 values are not copied."""

import datetime
from typing import Any

import numpy as np
import pandas as pd

from ._engine import Array, Reply

_DAY, _SECOND, _MICROSECOND = 0, 2, 8  # the precisions of the engine's TimeStyle
_INFERRED = {"integer": "Int64", "floating": "float64", "mixed-integer-float": "float64",
             "decimal": "float64", "boolean": "boolean"}


def _with_plain_type(values: pd.Series) -> pd.Series:
    if isinstance(values.dtype, pd.CategoricalDtype):
        holds_text = pd.api.types.is_string_dtype(values.cat.categories)
        return values if holds_text else _with_plain_type(values.astype(object))
    if values.dtype.kind == "m":
        return values.dt.total_seconds()
    if values.dtype != object:
        return values
    kind = pd.api.types.infer_dtype(values)
    if kind in ("datetime", "date"):
        zone = getattr(values.dropna().iloc[0], "tzinfo", None)
        times = pd.to_datetime(values, utc=zone is not None)
        return times if zone is None else times.dt.tz_convert(zone)
    if kind == "integer" and not -2**63 <= min(values.dropna()) <= max(values.dropna()) < 2**63:
        return values
    return values.where(values.notna(), np.nan).astype(_INFERRED.get(kind, object))


def as_reals(values: pd.Series) -> Array:
    if values.dtype == np.float64:
        return np.asarray(values)
    return np.asarray(values.to_numpy(np.float64, na_value=np.nan))


def _zone_of(values: pd.Series) -> str:
    """As in a file, the times' offset if they have just one, and else UTC."""
    offsets = (values.dt.tz_localize(None) - values.dt.tz_convert(None)).dropna().unique()
    minutes = int(pd.Timedelta(offsets[0]).total_seconds() / 60) if len(offsets) == 1 else 0
    hours, rest = divmod(abs(minutes), 60)
    return f"{'-' if minutes < 0 else '+'}{hours:02}:{rest:02}" if minutes else "Z"


def _times(values: pd.Series, gaps: Array) -> dict[str, Any]:
    has_zone = values.dt.tz is not None
    instants = values.dt.tz_convert(None) if has_zone else values
    micros = np.where(gaps, 0, instants.to_numpy().astype("datetime64[us]").view(np.int64))
    are_days = not has_zone and not (micros % 86_400_000_000).any()
    precision = _DAY if are_days else _MICROSECOND if (micros % 1_000_000).any() else _SECOND
    return {"type": "time", "values": micros, "precision": precision,
            "zone": _zone_of(values) if has_zone else ""}


def _texts(values: pd.Series) -> dict[str, Any]:
    if values.dtype == object and pd.api.types.infer_dtype(values) != "string":
        values = values.map(str, na_action="ignore")
    codes, texts = pd.factorize(values)
    return {"type": "text", "values": np.maximum(codes, 0).astype(np.uint32),
            "texts": [str(text) for text in texts]}


def to_engine(name: str, values: pd.Series) -> dict[str, Any]:
    """What is no number, truth value or time goes as its text."""
    values = _with_plain_type(values)
    kind = values.dtype.kind
    column: dict[str, Any] = {"name": name}
    if kind == "f":
        return {**column, "type": "real", "values": as_reals(values)}
    gaps = values.isna().to_numpy()
    if gaps.any():
        column["validity"] = np.packbits(~gaps, bitorder="little")
    if values.dtype == np.int64:
        return {**column, "type": "integer", "values": np.asarray(values)}
    if kind == "i" or (kind == "u" and not (values >= 2**63).any()):
        return {**column, "type": "integer", "values": values.fillna(0).to_numpy(np.int64)}
    if kind == "b":
        return {**column, "type": "boolean", "values": values.fillna(False).to_numpy(np.uint32)}
    return {**column, **(_times(values, gaps) if kind == "M" else _texts(values))}


def from_engine(reply: Reply, column: Any) -> Any:
    """An array for pandas."""
    values = reply.array(column["values"])
    if column["type"] == "real":
        return values
    gaps = reply.array(column["gaps"]).astype(bool)
    if column["type"] == "text" or "texts" in column:
        texts = np.array([*column.get("texts", []), None], object)
        return texts[np.where(gaps, -1, values) if gaps.size else values]
    if column["type"] == "time":
        times = values.astype("datetime64[us]")
        times[np.flatnonzero(gaps)] = np.datetime64("NaT", "us")
        if "offset" not in column:
            return pd.DatetimeIndex(times).array
        zone = datetime.timezone(datetime.timedelta(microseconds=column["offset"]))
        return pd.DatetimeIndex(times).tz_localize("UTC").tz_convert(zone).array
    if column["type"] == "boolean":
        truths = values.astype(bool)
        return pd.arrays.BooleanArray(truths, gaps) if gaps.size else truths
    return pd.arrays.IntegerArray(values.copy(), gaps) if gaps.size else values


def all_from_engine(reply: Reply) -> dict[str, Any]:
    return {column["name"]: from_engine(reply, column) for column in reply.answer["columns"]}
