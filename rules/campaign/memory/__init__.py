"""What a campaign remembers: which scenes of its adventures have ever fired, and the crew's logbook.

It grows for as long as the campaign lasts, so it is kept in the log and not in the state. These are house rules.
"""
