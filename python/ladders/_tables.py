"""Turns pandas' objects and lists of dicts into plain ones, without importing pandas.

The native module calls these for any argument that has columns, an index or named fields.
"""

import json
from collections.abc import Mapping
from typing import Any

from ._diagnostics import warn
from ._records import Jump

ENDS = {"from", "from_", "to", "start", "end", "top", "bottom", "head", "tail"}


def plain(value: Any, name: str) -> Any:
    """A column of values as a list. A Series whose index has a meaning stays as it is."""
    if hasattr(value, "columns"):
        columns = _columns(value)
        if len(columns) != 1:
            raise TypeError(f"{name} must be one column, but has {len(columns)}; choose one")
        [(heading, values)] = columns.items()
        if isinstance(heading, str) and heading.isdigit():
            cure = "read the table with header=None"
            raise ValueError(f"the heading {heading!r} of {name} may be its first value; {cure}")
        return values
    if not hasattr(value, "iloc"):
        return value
    # `value_counts` gives weights by face, whatever the faces.
    if value.index.name is not None or value.name in ("count", "proportion"):
        return value
    index = value.index.tolist()
    if set(index) == set(range(len(index))):
        return value.tolist()
    if value.name is not None or 0 in index:
        cure = f"give {name}.tolist() if it is only row numbers, and otherwise {name}.to_dict()"
        raise TypeError(f"the index of {name} may or may not have a meaning; {cure}")
    # A slice of a list of faces looks just like whole weights.
    if name == "die" and value.dtype.kind in "iu":
        cause = "the index of die was taken as its faces, and the values as weights"
        warn("assumed", f"{cause}; if that is wrong, give die.tolist()")
    return value


def as_json(value: Any) -> str | None:
    """A table whose columns have names, as a file would hold it. Otherwise `None`."""
    table: Any
    if hasattr(value, "iloc"):
        value = _upright(value)
    if hasattr(value, "columns"):
        table = _columns(value)
        if not any(isinstance(heading, str) for heading in table):
            return None
    elif getattr(getattr(value, "dtype", None), "names", None):
        table = {name: value[name].tolist() for name in value.dtype.names}
    elif isinstance(value, list | tuple) and value and isinstance(value[0], Mapping):
        table = [dict(row) if isinstance(row, Mapping) else row for row in value]
    elif isinstance(value, list | tuple) and value and hasattr(value[0], "_asdict"):
        # A game's own jumps are pairs already, and may be more than a file can hold.
        if ENDS.isdisjoint(value[0]._fields) or all(type(row) is Jump for row in value):
            return None
        table = [row._asdict() if hasattr(row, "_asdict") else row for row in value]
    else:
        return None
    return json.dumps(table, default=_number_or_text, ensure_ascii=False)


def bank_as_json(value: Any) -> str:
    """Questions as a file would hold them. They are a table, a dict with answers, or a list."""
    if isinstance(value, Mapping):
        value = value.items()
    elif hasattr(value, "columns"):
        return as_json(value) or bank_as_json(value.to_numpy().tolist())
    rows = [row._asdict() if hasattr(row, "_asdict") else row for row in value]
    return json.dumps(rows, default=_number_or_text, ensure_ascii=False)


def _upright(value: Any) -> Any:
    """A pandas object with all its names as those of columns."""
    is_table = hasattr(value, "columns")
    if is_table and len(value) <= 3 and not ENDS.isdisjoint(value.index):
        return value.T
    # An index with a name is a column that was set aside.
    if value.index.name is not None and (is_table or value.name in ENDS):
        return value.reset_index()
    return value


def _columns(table: Any) -> dict[Any, list[Any]]:
    headings = list(table.columns)
    if len(set(headings)) < len(headings):
        raise ValueError(f"the table has two columns of one name, among {headings}; rename one")
    return {heading: list(table[heading].to_list()) for heading in headings}


def _number_or_text(value: Any) -> object:
    """JSON lacks NumPy's numbers, and pandas' mark for a missing value."""
    if hasattr(value, "item"):
        return value.item()
    return None if str(value) == "<NA>" else str(value)
