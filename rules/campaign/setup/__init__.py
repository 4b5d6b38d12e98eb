"""Starting a campaign, its settings, and the GM's corrections."""
