"""The one way a rule says no."""


class Refusal(Exception):
    """A move that cannot be made. The message names the cause and the way forward, and nothing has changed."""


class NotNow(Refusal):
    """A refusal whose way forward is one of the live buttons."""
