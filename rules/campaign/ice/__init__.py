"""Snow and ice as the ground of a transit."""
