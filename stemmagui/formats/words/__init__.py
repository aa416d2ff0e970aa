"""One notion of a scribe's word, and of what is not text, for every reader."""
