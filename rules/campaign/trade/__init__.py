"""Dealing at a port."""
