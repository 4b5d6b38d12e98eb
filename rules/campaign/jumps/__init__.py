"""Travel between the stars, by starfall or spike drill."""
