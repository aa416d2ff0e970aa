"""The one place where derived data is kept: on the frozen value that it was derived from."""

from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")


def derived(owner: object, work: Callable[..., Answer], *inputs: object, **aids: object) -> Answer:
    """`work(owner, *inputs, **aids)`, or its last answer if the `inputs` are equal to the last.

    This is `cached_property` for what takes arguments or belongs to a higher layer. The `aids`,
    such as a job, have no say in the answer. The answer goes when its owner does, and so must
    not refer to it: a cycle of large arrays would wait long for the garbage collector.
    """
    kept: dict[object, tuple[object, Answer]] = vars(owner).setdefault("_derived", {})
    last = kept.get(work)
    if last is None or last[0] != inputs:
        last = kept[work] = inputs, work(owner, *inputs, **aids)
    return last[1]
