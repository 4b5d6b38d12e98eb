import pytest

from rules.campaign.scenes import placeholders
from rules.core import Refusal

VALUES = {"Reward": "5 MU", "Ice": "R*me"}


def test_placeholders_are_filled_in_any_case_and_a_name_stays_text():
    text = r"{reward} at \{ICE\}, from {here}."
    assert placeholders.filled(text, VALUES, is_prose=True) == r"5 MU at R\*me, from {Here}."
    assert placeholders.filled("To {Ice}", VALUES, is_prose=False) == "To R*me"
    assert placeholders.with_here("At {Here}.", "A_b") == r"At A\_b."


@pytest.mark.parametrize(
    ("text", "is_prose", "hint"),
    [
        ("{Rewrd}", True, "Reward"),
        ("{Zzz}", True, "There is {Here}, {Reward} and {Ice}"),
        ("{Here}", False, "is {Reward}"),
    ],
)
def test_any_other_is_refused(text, is_prose, hint):
    with pytest.raises(Refusal, match="Nothing fills in") as refused:
        placeholders.filled(text, VALUES, is_prose=is_prose)
    assert hint in str(refused.value)
