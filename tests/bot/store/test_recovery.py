"""Recovering the memory from entries whose states an export left out. The notes are as release 1.2.0 wrote them."""

import pytest

from bot.store.log import Entry
from bot.store.records import Kind, PublicRecord, SecretRecord
from bot.store.upgrades.recovery import Recovery
from rules.campaign.adventures.state import Adventure
from rules.campaign.cargo.state import LedgerLine
from rules.campaign.memory.state import Memory
from rules.campaign.scenes.definition import JobTerms, Scene
from rules.core import Note, SecretNote, Voice, bold, mark_personal
from tests.support.expedition import spacefarers
from tests.support.stories import at_gate

ADVENTURES = [Adventure(1, "Ferry", "", 1, terms=JobTerms("Ferry")), Adventure(2, "Toll", "", 1)]
SCENES = [
    *(Scene(number, name, adventure=1) for number, name in enumerate(("offer", "paid", "note"), 1)),
    *(Scene(number, name, adventure=2) for number, name in enumerate(("offer", "gate"), 4)),
    Scene(6, "note"),
]
NEW_JOB = f"{bold('New job')}: Ferry, for Cr1,000, within 3 d."
DONE = f"{bold('Job done')}: Ferry, which pays {bold('Cr1,000')}."


def entry(*events, title="", fired=(), money=(), undone=False, clock=0):
    notes = [Note(Voice.TITLE, title)] * bool(title) + [Note(Voice.EVENT, text) for text in events]
    public = PublicRecord(
        clock=clock, notes=notes, ledger=[LedgerLine(1, "", what, amount, 0) for what, amount in money]
    )
    secret = SecretRecord([SecretNote(f"Your scene {bold(name)} has fired.") for name in fired])
    return Entry(7, 1, Kind.PLAY, None, 0, public, secret, undone)


def recovered(*entries, state=None):
    recovery = Recovery(SCENES, ADVENTURES, spacefarers().atlas.worlds.values())
    for each in entries:
        recovery.add_memory(each, state if each is entries[-1] else None)
    return Memory.total(each.memory for each in entries if each.memory and not each.undone)


@pytest.mark.parametrize(
    ("entries", "played"),
    [
        ([entry(fired=["paid"])], {"ferry__paid"}),
        ([entry(fired=["offer"])], set()),
        ([entry(title="Toll", fired=["offer"])], {"toll__offer"}),
        ([entry(title="Toll", fired=["offer"]), entry(fired=["gate"])], {"toll__offer", "toll__gate", "toll__"}),
        ([entry(NEW_JOB), entry(fired=["offer"])], {"ferry__offer"}),
        ([entry(NEW_JOB), entry(title="Toll", fired=["offer"])], {"toll__offer"}),
        ([entry(NEW_JOB, undone=True), entry(fired=["offer"])], set()),
        ([entry(NEW_JOB), entry(fired=["note", "removed"])], set()),
    ],
)
def test_a_scene_is_recovered_only_if_the_log_tells_whose_it_was(entries, played):
    assert recovered(*entries).played.keys() == played


def test_only_the_first_time_is_kept_and_an_undone_one_is_not_the_first():
    entries = [entry(fired=["paid"], clock=clock, undone=clock == 1) for clock in (1, 2, 3)]
    assert recovered(*entries).played == {"ferry__paid": 2}


def test_worlds_are_followed_by_the_cards_titles():
    titles = ("In orbit of Anvil", "Ferry", "Arrival at Cairn", "Arrival at Gone", "Towed to Brill")
    memory = recovered(*(entry(title=title, fired=["offer"] * (title == "Ferry")) for title in titles), entry(DONE))
    assert list(memory.logbook.visited.values()) == ["Anvil", "Cairn", "Brill"]
    assert memory.begun_on == {"ferry__": 1} and memory.logbook.jobs[0].world == "Brill"


@pytest.mark.parametrize(
    ("intro", "decision"),
    [("The crew decides", "The crew voted for"), ("The answer is", "Nobody answered, so the crew went with")],
)
def test_a_job_whose_start_was_cut_from_the_log_has_its_fee_alone(intro, decision):
    ending = entry(f"{intro}: {bold('Pay')}.", DONE, money=[("Ferry", 1000), ("Drinks", -5)])
    (job,) = recovered(entry(money=[("Received: Ferry", 9)]), ending).logbook.jobs
    assert (job.takings, job.decision, job.world, job.is_done) == (1000, f"{decision} “Pay”.", "", True)


def test_an_open_job_keeps_what_it_has_paid_so_far():
    state = at_gate(spacefarers()).state
    recovered(entry(NEW_JOB.replace("Ferry", "The Gate")), entry(money=[("Paid: The Gate", -30)]), state=state)
    assert state.public.jobs[0].takings == -30


@pytest.mark.parametrize("who", [mark_personal("Dr. J. " + "Long " * 10, 7), "Someone"])
def test_full_stops_in_a_title_or_a_name_do_not_confuse_a_job_that_was_given_up(who):
    (job,) = recovered(entry(f"{bold('Job failed')}: Mr. Ferry. {who} has given it up.")).logbook.jobs
    assert (job.title, job.ending) == ("Mr. Ferry", f"{who} has given it up.")
