"""Charted worlds: finding, deriving, editing and importing them."""
