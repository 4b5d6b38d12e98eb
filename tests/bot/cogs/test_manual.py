import re

import pytest

from rules.campaign import catalog
from tests.support import manual
from tests.support.table import DUST

ROOT = manual.DOCS.parent
PAGES = [ROOT / "README.md", *manual.DOCS.rglob("*.md")]


async def test_the_command_reference_and_the_rulings_match_the_code():
    for path, text in (await manual.pages()).items():
        assert path.read_text(encoding="utf-8") == text, "run: python -m tests.support.manual"


async def test_every_command_and_option_that_the_manual_or_a_card_names_exists():
    options = {
        each.qualified_name: {option.display_name for option in each.parameters} for each in await manual.commands()
    }
    groups = {name.split()[0] for name in options}
    sources = [
        path
        for package in ("bot", "rules")
        for suffix in ("py", "toml")
        for path in (ROOT / package).rglob(f"*.{suffix}")
    ]
    for path in PAGES + sources:
        for name, rest in re.findall(r"`/([a-z]+(?: [a-z]+(?![a-z_]*:))?)([^`]*)`", path.read_text(encoding="utf-8")):
            assert name in options or name in groups or name == "data", (path, name)
            assert set(re.findall(r" ([a-z_]+):", rest)) <= options.get(name, set()), (path, name, rest)


def test_every_link_leads_somewhere_and_every_roll_is_listed():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page, target)
    rules = "".join(page.read_text(encoding="utf-8") for page in (manual.DOCS / "rules").iterdir())
    assert not [roll for roll in catalog.ROLLS if f"`{roll}`" not in rules]


@pytest.mark.parametrize("kind", ["tab", "column", "sec", "swn", "spreadsheet"])
async def test_each_example_file_gives_worlds_to_land_on(table, kind):
    report = await table.gm("/campaign start", "/world import file:f", f=("example", manual.example(kind).encode()))
    assert "\n- " not in report.whispers("Added 2 worlds").private  # each problem and warning is a bullet
    (await table.gm("/land")).shows("on Anvil", "Take off")


async def test_the_example_table_can_be_rolled_on(table):
    await table.gm("/campaign start", "/gm table name:docks file:f", f=("docks.csv", manual.example("table").encode()))
    (await table.gm("/encounter table:docks")).whispers("Smugglers", "dock hands")


async def test_the_example_sequel_follows_the_librarys_story(table):
    await table.crewed(DUST)
    report = await table.gm("/adventure add file:f", f=("a.md", manual.example("sequel", "adventures.md").encode()))
    assert "Worth a look" not in report.privately("Added The Captain's Passage").private
    (await table.gm("/adventure list")).privately("It can be played once, 21 d after “the plover: owned”.")


async def test_the_gms_single_scene_plays_as_it_is_told(table):
    await table.crewed(DUST)
    line = manual.example("scene", "preparing.md").strip()
    (await table.gm(re.sub(r"(\w+):(.*?)(?= \w+:|$)", r'\1:"\2"', line))).privately("Added nest")
    await table.ana("/land at:57Nx64W", "/orders lifeforms:leave", '/transit start to:"200 km north" speed:60')
    (await table.ana("/transit run")).shows("dragging cable")
