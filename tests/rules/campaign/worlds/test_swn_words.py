import pytest

from rules.campaign.worlds import swn_words


@pytest.mark.parametrize(
    ("attribute", "said", "figure"),
    [
        ("atmosphere", "Breathable mix", 6),
        ("atmosphere", "Thick atmosphere.", 8),
        ("atmosphere", "airlessThin", 1),
        ("atmosphere", "Corrosive and invasive atmosphere", 12),
        ("atmosphere", "Corrosive", 11),
        ("atmosphere", "Not breathable", None),
        ("atmosphere", "Breathable at dawn", None),
        ("temperature", "variableCold", ("arctic", "temperate")),
        ("temperature", "Temperature burning", ("searing", "inferno")),
        ("biosphere", "No native biosphere", 0),
        ("biosphere", "Human-miscible biosphere", 70),
    ],
)
def test_a_phrase_or_an_exports_key_stands_for_a_figure_and_no_other_word_is_guessed_at(attribute, said, figure):
    assert swn_words.meaning(attribute, said) == figure
