"""The Edition page: the text of any copy, its apparatus, the open places and the proof."""
