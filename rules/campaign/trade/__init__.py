"""Money: the purse, its ledger, and markets."""
