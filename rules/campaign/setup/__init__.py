"""What the GM sets up and corrects: the campaign, its worlds, the ship and the vehicle."""
