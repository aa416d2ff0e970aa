"""What the readings say: the apparatus, the evidence for a group, and a witness's relatives."""
