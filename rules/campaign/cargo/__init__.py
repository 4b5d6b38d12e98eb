"""What the party carries."""
