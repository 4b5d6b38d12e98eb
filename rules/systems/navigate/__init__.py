"""The d20 Navigate skill: courses, in-system travel and astrogation."""
