"""Where the party is, its vehicle, and the time that it spends."""
