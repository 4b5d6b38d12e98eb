"""Crossing a world hour by hour."""
