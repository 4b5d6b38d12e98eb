"""`dirtside practice`: a short adventure on the real bot, with no Discord account."""
