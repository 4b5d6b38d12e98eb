"""Adventures that the bot offers by itself, on job boards and as signals. All house."""
