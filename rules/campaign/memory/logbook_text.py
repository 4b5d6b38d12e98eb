"""The logbook in words, for its card and for the journals in an export."""

from collections.abc import Iterator

from rules.campaign import PublicState
from rules.campaign.choice import with_full_stop
from rules.campaign.memory.state import EndedJob, Logbook
from rules.core import bold

Item = list[str]  # lines that belong together
_WORLDS_A_LINE = 12


def _job_item(public: PublicState, job: EndedJob) -> Item:
    day = public.settings.calendar.day(job.day)
    money = public.settings.money(abs(job.takings))
    verb = "paid" if job.takings > 0 else "cost"
    takings = f"It {verb} {money} in all." if job.takings else "It paid nothing."
    heading = " · ".join(filter(None, (bold(job.title), "done" if job.is_done else "failed", day, job.world)))
    return [heading, " ".join(filter(None, (job.decision, job.ending, takings)))]


def _discovery_items(public: PublicState, logbook: Logbook, worlds: dict[int, str]) -> Iterator[Item]:
    for each in reversed(logbook.discoveries):
        where = f" on {worlds[each.world_id]}" if each.world_id in worlds else ""
        yield [f"{each.name}, found{where} by {each.finder} ({public.settings.calendar.day(each.day)})"]


def sections(public: PublicState, logbook: Logbook) -> Iterator[tuple[str, Item]]:
    """Yield each item under the name of its section. The newest jobs and discoveries come first."""
    worlds = logbook.visited | ({public.world.id: public.world.name} if public.world else {})
    yield from (("To remember", [with_full_stop(line)]) for line in logbook.lines.values() if line)
    yield from (("Jobs", _job_item(public, job)) for job in reversed(logbook.jobs))
    yield from (("Discoveries", item) for item in _discovery_items(public, logbook, worlds))
    names = list(worlds.values())
    for start in range(0, len(names), _WORLDS_A_LINE):
        yield "Worlds visited", [", ".join(names[start : start + _WORLDS_A_LINE])]
