"""An adventure is one piece of text. This reads it, checks it, places it, and makes it into scenes. All house."""
