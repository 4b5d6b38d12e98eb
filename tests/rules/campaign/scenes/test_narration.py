from rules.campaign.encounters import meetings
from rules.campaign.scenes import narration
from tests.support.expedition import ANA, GM, labels, landed


def test_a_private_note_does_not_begin_a_meeting():
    game = landed().do(meetings.meet).do(narration.say, "Psst.", ANA)
    assert "Steer clear" in labels(game) and game.public.choices[0].default and "Dismiss" not in labels(game, GM)
    assert "Steer clear" not in labels(game.do(narration.say, "They wave."))
