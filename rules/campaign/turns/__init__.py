"""Taking turns at the crew's decisions, so that no one player can spend everyone's game. This is a house rule."""
