"""The ship: landing, take-off, hits and repairs."""
