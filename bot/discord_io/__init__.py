"""Talking to Discord: responding, routing, sending and throttling."""
