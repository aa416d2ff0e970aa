"""Frozen values to plain JSON and back, guided by their annotations.

Only the types that the annotations name are ever built, so a file cannot run code. The names of
the fields are thereby part of the project format: see `upgrades`.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from stemmagui.model.arrays import Flags, Floats, Ints

_ARRAY_TYPES: dict[Any, tuple[str, ...]] = {
    Ints: ("|i1", "<i2", "<i4", "<i8"),
    Floats: ("<f4", "<f8"),
    Flags: ("|b1",),
}


def encode(value: Any, keep: Callable[[bytes], str]) -> Any:
    """`keep` stores the bytes of an array, and gives their name."""
    if value is None or isinstance(value, str | int | float):
        return value
    if is_dataclass(value):
        return {field.name: encode(getattr(value, field.name), keep) for field in fields(value)}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        stored = value.dtype.newbyteorder("<")
        # Place by place, since witnesses mostly agree and so compress well in that order.
        data = keep(value.astype(stored, copy=False).tobytes("F"))
        return {"type": stored.str, "shape": list(value.shape), "data": data}
    if isinstance(value, Mapping):
        return [[encode(key, keep), encode(item, keep)] for key, item in value.items()]
    return [encode(item, keep) for item in (sorted(value) if type(value) is frozenset else value)]


def decode(kind: Any, stored: Any, fetch: Callable[[str], bytes]) -> Any:
    """Raises TypeError, ValueError or LookupError if what is stored is not of this kind."""
    if kind in (str, int, bool):
        return _checked(stored, kind)
    if kind is float:
        return float(_checked(stored, float, int))
    if kind in _ARRAY_TYPES:
        return _array(stored, _ARRAY_TYPES[kind], fetch)
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        [kind] = (part for part in parts if part is not NoneType)
        return None if stored is None else decode(kind, stored, fetch)
    if origin is Literal:
        return parts[parts.index(stored)]
    if is_dataclass(kind):
        hints, given = _hints(kind), _checked(stored, dict).items()
        build: Any = kind
        return build(**{name: decode(hints[name], item, fetch) for name, item in given})
    items = _checked(stored, list)
    if origin is Mapping:
        return {decode(parts[0], key, fetch): decode(parts[1], item, fetch) for key, item in items}
    if origin is frozenset or ... in parts:
        return origin(decode(parts[0], item, fetch) for item in items)
    if origin:
        return tuple(decode(part, item, fetch) for part, item in zip(parts, items, strict=True))
    named = list(_hints(kind).values())  # a named tuple, whose last fields may take their defaults
    return kind(*(decode(named[at], item, fetch) for at, item in enumerate(items)))


_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def _checked(stored: Any, *kinds: type) -> Any:
    if type(stored) not in kinds:
        raise TypeError(f"{type(stored).__name__} in the place of {kinds[0].__name__}")
    return stored


def _array(stored: Any, types: tuple[str, ...], fetch: Callable[[str], bytes]) -> Any:
    flat = np.frombuffer(fetch(stored["data"]), types[types.index(stored["type"])])
    return np.array(flat.reshape(stored["shape"], order="F"), order="C")
