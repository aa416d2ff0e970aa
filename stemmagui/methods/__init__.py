"""Ways of getting from readings to a stemma."""
