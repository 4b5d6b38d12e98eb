"""The three kinds of teleporter."""
