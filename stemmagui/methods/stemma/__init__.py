"""The default method: a stemma with extant ancestors, lost copies and contamination."""

from stemmagui.methods.stemma.inference import infer

__all__ = ["infer"]
