"""Weighing a trip, and the landings for it, before anything is done."""
