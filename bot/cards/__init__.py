"""What the bot says. Cards are data, and `discord_io` sends them."""
