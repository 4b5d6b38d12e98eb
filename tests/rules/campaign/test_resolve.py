from random import Random

import pytest

from rules.campaign import Context, buttons
from rules.campaign.encounters.state import Find
from rules.campaign.resolve import resolve
from rules.campaign.scenes.state import SceneWait
from rules.campaign.setup.state import Secrecy
from rules.campaign.transit import runs
from rules.core import Dice, d
from rules.systems.starflight import book
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import GM, Expedition, landed

TIN = Find(Lot(FindKind.MINERALS, "Tin", 20))


def test_a_move_never_touches_the_state_that_it_was_given():
    game = Expedition(random=Random(1)).set(ship_at="57Nx64W").start("Ruins")
    state = game.state
    before = repr(game.state)
    game.do(runs.run)
    assert repr(state) == before != repr(game.state)


@pytest.mark.parametrize(
    ("is_away", "is_seen", "pause_reason", "defaults"),
    [(True, True, None, True), (False, True, None, False), (True, False, None, False), (True, True, "", False)],
)
def test_an_unattended_choice_defaults_at_once_but_not_on_hold_or_in_a_secret_move(
    is_away, is_seen, pause_reason, defaults
):
    def move(play):
        play.public.pause_reason = pause_reason
        play.ask(SceneWait())
        play.ask(TIN)
        if is_seen:
            play.report("A find.")

    game = landed()
    context = Context(GM, game.tables, game.atlas, game.turn + 1, game.now)
    outcome = resolve(game.state, move, context, Dice(Random(0)), lambda public, choice: is_away)
    left = [choice.subject for choice in outcome.state.public.choices]
    assert left == ([SceneWait()] if defaults else [SceneWait(), TIN])
    assert any(note.text.startswith(buttons.OWNER_AWAY) for note in outcome.notes) is defaults


def test_the_gm_alone_hears_of_a_queued_face_that_did_not_fit():
    game = Expedition(example=False).queue(deposit=42).do(lambda play: play.roll(book.DEPOSIT, d(10)))
    assert "42" in game.whispered and "`deposit`" in game.whispered
    assert game.said == ""


@pytest.mark.parametrize(
    ("secrets", "is_seen", "said"),
    [(Secrecy.OPEN, True, "Dust.\nHourly: 42"), (Secrecy.OPEN, False, ""), (Secrecy.HIDDEN, True, "Dust.")],
)
def test_open_secrets_put_secret_rolls_on_a_card_but_never_advice_or_a_secret_move(secrets, is_seen, said):
    def move(play):
        play.working(play.roll(book.HOURLY), "Hourly", "")
        play.whisper("A trap.")
        if is_seen:
            play.report("Dust.")

    game = Expedition(example=False).settings(secrets=secrets).queue(hourly=42).do(move)
    assert (game.said, game.whispered) == (said, "Hourly: 42\nA trap.")
