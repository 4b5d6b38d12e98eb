"""What every system shares: dice, tables, notes, text and hexes."""
