from random import Random

import pytest

from rules.core import Dice, Face, Note, Referee, Roll, SecretNote, Tables, Voice, d

OPEN = Roll("open", d(6))
HIDDEN = Roll("hidden", d(6), secret=True)


def worked(roll, staged, **options):
    referee = Referee(Dice(Random(0), [Face(roll.name, 3, staged)]), Tables())
    referee.working(referee.roll(roll), "Luck", " → fair", **options)
    return referee


@pytest.mark.parametrize(
    ("write", "voice"),
    [
        (Referee.title, Voice.TITLE),
        (Referee.narrate, Voice.COLOUR),
        (Referee.report, Voice.EVENT),
        (Referee.tell, Voice.STORY),
        (Referee.small_print, Voice.DICE),
    ],
)
def test_each_way_of_speaking_to_the_table_has_its_own_voice(write, voice):
    referee = Referee(Dice(Random(0)), Tables())
    write(referee, "Dust.")
    assert referee.notes == [Note(voice, "Dust.")]
    assert referee.secrets == []


def test_a_whisper_is_for_the_gm_alone():
    referee = Referee(Dice(Random(0)), Tables())
    referee.whisper("A trap.")
    referee.whisper("It was close.", "hidden", small=True)
    assert referee.notes == []
    assert referee.secrets == [SecretNote("A trap."), SecretNote("It was close.", "hidden", small=True)]


@pytest.mark.parametrize(("staged", "line"), [(False, "Luck: 3 → fair"), (True, "Luck (GM's dice): 3 → fair")])
def test_an_open_roll_is_worked_on_the_card_and_says_if_the_gm_chose_it(staged, line):
    referee = worked(OPEN, staged)
    assert referee.notes == [Note(Voice.DICE, line)]
    assert referee.secrets == []


@pytest.mark.parametrize(("roll", "options"), [(HIDDEN, {}), (OPEN, {"secret": True})])
@pytest.mark.parametrize(("staged", "line"), [(False, "Luck: 3 → fair"), (True, "Luck: 3 → fair (GM's dice)")])
def test_a_secret_roll_is_worked_behind_the_screen_and_only_the_gm_reads_who_chose_it(roll, options, staged, line):
    referee = worked(roll, staged, **options)
    assert referee.notes == []
    assert referee.secrets == [SecretNote("Luck: 3 → fair", roll.name, staged)]
    assert referee.secrets[0].for_gm == line
