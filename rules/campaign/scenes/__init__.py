"""The GM's story: scenes that wait for their moment, and narration."""
