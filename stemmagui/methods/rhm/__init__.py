"""The method of Roos, Heikkilä and Myllymäki: the binary tree along which the text packs best."""

from stemmagui.methods.rhm.search import infer

__all__ = ["infer"]
