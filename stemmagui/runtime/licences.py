"""The libraries that StemmaGUI runs on, and their licences, from the installed metadata."""

import re
from importlib import metadata

_LICENCE_FILE = re.compile(r"licen[cs]e|copying", re.IGNORECASE)


def distributions(name: str = "stemmagui") -> list[metadata.Distribution]:
    """This distribution, then all that it needs, directly or not, by name."""
    found: dict[str, metadata.Distribution] = {}
    waiting = [name]
    while waiting:
        try:
            distribution = metadata.distribution(waiting.pop())
        except metadata.PackageNotFoundError:  # needed on another system only
            continue
        if distribution.name not in found:
            found[distribution.name] = distribution
            needs = (need for need in distribution.requires or () if "extra" not in need)
            waiting += [re.split(r"[^\w.-]", need)[0] for need in needs]
    return sorted(found.values(), key=lambda one: (one.name != name, one.name.casefold()))


def licence_name(distribution: metadata.Distribution) -> str:
    stated = distribution.metadata
    classes = [c for c in stated.get_all("Classifier", []) if c.startswith("License ::")]
    names = [
        *stated.get_all("License-Expression", []),
        *(name.rpartition(" :: ")[2] for name in classes),
        *stated.get_all("License", []),
    ]
    return str(names[0]).partition("\n")[0] if names else ""


def licence_text(distribution: metadata.Distribution) -> str:
    """Its licence files in full, its own before those of what it includes."""
    inside = (file.parts[1:] for file in distribution.files or () if ".dist-info" in file.parts[0])
    names = ["/".join(parts) for parts in sorted(inside, key=lambda parts: (len(parts), parts))]
    texts = (distribution.read_text(name) for name in filter(_LICENCE_FILE.search, names))
    return "\n\n".join(filter(None, texts))
