"""Where the party is, its vehicle, and what time does to it."""
