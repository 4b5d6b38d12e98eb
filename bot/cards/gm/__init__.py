"""Cards for GMs alone. Each is private."""
