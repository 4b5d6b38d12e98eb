"""Stars Without Number: spike drills."""
