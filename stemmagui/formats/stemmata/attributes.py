"""A link's values as the named attributes that DOT and GraphML share."""

import re
from collections.abc import Mapping

from stemmagui.formats.stemmata.draft import number, spelt
from stemmagui.model.stemma import Link


def link_attributes(link: Link) -> dict[str, str]:
    """Places are numbered from 1, and a range includes its end."""
    numbers = {"support": link.support, "length": link.length}
    attributes = {key: spelt(value) for key, value in numbers.items() if value is not None}
    if link.stretches:
        attributes["places"] = " ".join(f"{start + 1}-{end}" for start, end in link.stretches)
    return attributes


def link_from(exemplar: str, copy: str, attributes: Mapping[str, str]) -> Link:
    ranges = re.findall(
        r"(?<![0-9])([0-9]{1,9})(?:-|to)([0-9]{1,9})(?![0-9])", attributes.get("places", "")
    )
    return Link(
        exemplar,
        copy,
        number(attributes.get("support")),
        number(attributes.get("length")),
        tuple((int(start) - 1, int(end)) for start, end in ranges),
    )
