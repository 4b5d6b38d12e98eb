"""Dirtside on Discord. Cogs call the game, and the game calls the store and the rules."""

import os

# Nothing here multiplies matrices, and each thread that numpy would start for that takes tens of MiB of a
# worker's memory. So whatever the host has set for its other programs is overridden, for each library they may use.
os.environ.update(
    BLIS_NUM_THREADS="1",
    MKL_NUM_THREADS="1",
    OMP_NUM_THREADS="1",
    OPENBLAS_NUM_THREADS="1",
    VECLIB_MAXIMUM_THREADS="1",
)
