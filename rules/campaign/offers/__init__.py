"""Offers: adventures that the bot hands out by itself, as jobs, signals, leads, ruins and meetings.

The bot lists the candidates (`sources`), tries each on the ship's world (`screening`, `fitness`), shows those that fit
(`boards`, `leads`, `signals`), and starts the one that the crew picks (`preparing`). A ruin or a meeting is started at
once (`on_the_spot`). These are house rules.
"""
