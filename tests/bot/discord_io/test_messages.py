"""How buttons are laid out for a phone."""

import pytest

from bot.cards.card import Alert, Card, Control
from bot.discord_io import messages
from tests.support.table import assert_within_limits, parts

LONG_NAME = "Tell the sergeant everything, and hope for the best"


def laid_out(card):
    return messages.card_arguments(card, {})["view"].to_components()


def buttons_of(card):
    return [part for part in parts(laid_out(card)) if "custom_id" in part]


@pytest.mark.parametrize(
    ("name", "terms", "label", "caption"),
    [
        ("Rest", "", "Rest", None),
        ("Rest", "3 d", "Rest (3 d)", None),
        ("x" * 32, "3 d", "x" * 32 + " (3 d)", None),
        ("x" * 33, "3 d", "x" * 33, "3 d"),
        ("x" * 38, "3 d", "x" * 38, "3 d"),
    ],
)
def test_terms_stand_beside_a_button_only_if_its_label_has_no_room(name, terms, label, caption):
    (button,) = buttons_of(Card(["Text"], [[Control("a", name, terms=terms)]]))
    assert (button["label"], button.get("caption")) == (label, caption)


@pytest.mark.parametrize(("terms", "caption"), [("", f"**{LONG_NAME}**"), ("59%", f"**{LONG_NAME}** (59%)")])
def test_a_name_that_is_too_long_is_given_in_full_beside_its_button(terms, caption):
    (button,) = buttons_of(Card(["Text"], [[Control("a", LONG_NAME, terms=terms)]]))
    assert button["label"].startswith("Tell the sergeant") and len(button["label"]) <= 38
    assert button["caption"].replace("\\", "") == caption


def test_buttons_keep_their_order_around_a_section():
    row = [Control("a", "One"), Control("b", "Two"), Control("c", LONG_NAME), Control("d", "Four")]
    (container,) = laid_out(Card(["Text"], [row]))
    rows = [[part["custom_id"] for part in parts([each]) if "custom_id" in part] for each in container["components"]]
    assert rows == [[], ["a", "b"], ["c"], ["d"]]


@pytest.mark.parametrize("terms", ["y" * 40, "y" * 300])
def test_a_card_with_too_many_sections_keeps_its_first_and_last_buttons(terms):
    rows = [[Control(str(number), "Go", terms=terms) for number in range(30)], [Control("last", "GM screen")]]
    card = Card(["z" * 5000], rows)
    assert_within_limits(laid_out(card))
    ids = [button["custom_id"] for button in buttons_of(card)]
    assert (ids[:2], ids[-1]) == (["0", "1"], "last")


def test_an_alert_ends_with_the_terms_that_its_labels_have_no_room_for():
    terms = "Ana's Vehicle Technology, 59% chance"
    alert = Alert("x" * 3000, [], [[Control("a", "Cut the weld", terms=terms), Control("b", "Leave", terms="1 h")]])
    sent = messages.send_arguments(alert, {})
    assert sent["content"].endswith(f"\n-# Cut the weld · {terms}") and len(sent["content"]) <= 2000
    assert [item.label for item in sent["view"].children] == ["Cut the weld", "Leave (1 h)"]
