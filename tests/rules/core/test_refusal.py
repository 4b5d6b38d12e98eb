from rules.core import TryInstead


def test_a_refusal_can_carry_a_button_to_try_instead():
    refusal = TryInstead("That is at sea.", "Drive to the shore", "shore", "1x2")
    assert str(refusal) == "That is at sea."
    assert (refusal.label, refusal.move, refusal.argument) == ("Drive to the shore", "shore", "1x2")
