"""A campaign as one file: writing it, and distrusting it when it comes back. Both are done in a worker."""

LARGEST_UNPACKED = 128 << 20
MOST_ENTRIES = 200_000
