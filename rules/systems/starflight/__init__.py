"""Starflight RPG, chapter 8.2: surface transit and teleportation."""
