"""What the crew owns: its cargo and its purse."""
