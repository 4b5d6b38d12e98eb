import pytest

from rules.campaign.scenes import scene_text
from rules.core import Refusal

VALUES = {"Reward": "5 MU", "Ice": "R*me"}


def test_placeholders_are_filled_in_any_case_and_a_name_stays_text():
    text = r"{reward} at \{ICE\}, from {here}."
    assert scene_text.fill_placeholders(text, VALUES, is_prose=True) == r"5 MU at R\*me, from {Here}."
    assert scene_text.fill_placeholders("To {Ice}", VALUES, is_prose=False) == "To R*me"
    assert scene_text.fill_here("At {Here}.", "A_b") == r"At A\_b."


@pytest.mark.parametrize(
    ("text", "is_prose", "hint"),
    [
        ("{Rewrd}", True, "Reward"),
        ("{Zzz}", True, "You can use {Here}, {Reward} and {Ice}"),
        ("{Here}", False, "use {Reward}"),
    ],
)
def test_any_other_is_refused(text, is_prose, hint):
    with pytest.raises(Refusal, match="not a placeholder") as refused:
        scene_text.fill_placeholders(text, VALUES, is_prose=is_prose)
    assert hint in str(refused.value)
