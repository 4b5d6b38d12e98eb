"""Classic Traveller house rules: landing, take-off, hits and encounters."""
