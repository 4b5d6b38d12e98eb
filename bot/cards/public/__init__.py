"""Cards built from what players may know. Nothing here can import or be handed a secret."""
