"""The TEI critical apparatus, in parallel segmentation or attached at its end points."""
