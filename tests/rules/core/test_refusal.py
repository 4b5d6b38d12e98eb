from rules.core import Suggestion


def test_a_suggestion_reads_as_its_refusal_and_carries_its_button():
    suggestion = Suggestion("That is at sea.", "Drive to the shore", "shore", "1x2")
    assert str(suggestion) == "That is at sea."
    assert (suggestion.label, suggestion.move, suggestion.argument) == ("Drive to the shore", "shore", "1x2")
