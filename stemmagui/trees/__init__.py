"""Binary trees, and what every method does with them."""
