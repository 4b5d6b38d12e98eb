"""Other Suns, Ice World: terrain, snow and their hazards."""
