"""Seats, stations and skills."""
