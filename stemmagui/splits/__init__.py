"""Split networks: NeighborNet's circular order, the splits' weights, and delta scores."""
