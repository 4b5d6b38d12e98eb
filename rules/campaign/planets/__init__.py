"""A world's map: its land and sea, and what they mean for landings, routes and terrain."""
