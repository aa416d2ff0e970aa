"""Reconstruct, score and draw the family tree of a text's manuscripts."""
