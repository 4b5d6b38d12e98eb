"""What the party meets and finds."""
