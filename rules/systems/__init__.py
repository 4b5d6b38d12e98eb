"""A folder for each rule text. None imports another."""
