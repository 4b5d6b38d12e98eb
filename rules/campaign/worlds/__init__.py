"""Charted worlds: deriving and importing them, and where on one everybody is."""
