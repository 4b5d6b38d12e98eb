"""One ship, one party, one clock: the campaign's state, and the moves that join the five systems."""
