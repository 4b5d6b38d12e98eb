"""Dirtside on Discord. Cogs call the game, and the game calls the store and the rules."""

import os

# Nothing here multiplies matrices, and each of the threads that numpy would start for that reserves memory.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
