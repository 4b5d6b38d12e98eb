"""The party's hours: crossing a world, or waiting on it."""
