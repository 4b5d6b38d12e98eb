"""The one way a rule says no."""


class Refusal(Exception):
    """A move that cannot be made. The message names the cause and the way forward, and nothing has changed."""


class NotNow(Refusal):
    """A refusal whose way forward is one of the live buttons."""


class TryInstead(Refusal):
    """A refusal that comes with a button of its own, for the nearest thing that can be done."""

    def __init__(self, words: str, label: str, move: str, argument: str) -> None:
        super().__init__(words)
        self.label = label
        self.move = move
        self.argument = argument
