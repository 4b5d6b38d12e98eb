import re
from pathlib import Path

import pytest

from bot import config
from bot.problem import Problem
from bot.store.database import Database

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DIRTSIDE_DATABASE"):
        monkeypatch.delenv(name, raising=False)


async def output(wire, *arguments, **settings):
    wire.log.write_text("")
    return await (await wire.spawn(*arguments, **settings)).wait(), wire.log.read_text()


def test_the_environment_overrides_the_file(monkeypatch):
    Path("config.toml").write_text('discord_token = "file"\ndatabase = "file.db"', encoding="utf-8-sig")
    assert (config.load().token, config.load().database) == ("file", "file.db")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert (config.load().token, config.load().database) == ("environment", "file.db")


def test_the_example_holds_every_setting_at_its_default():
    assert config.load(EXAMPLE) == config.load()
    assert set(re.findall(r"(?m)^#? ?(\w+) = ", EXAMPLE.read_text())) == set(config.Config.model_fields)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('tokn = "hush"', "Unknown setting tokn"),
        ("shard_count = 0", "shard_count"),
        ("shard_ids = [1]", "from 0 to 0"),
        ("discord_token = hush", "line 1"),
    ],
)
def test_a_bad_setting_is_one_line_that_does_not_quote_it(text, cause):
    Path("config.toml").write_text(text)
    with pytest.raises(Problem, match=cause) as problem:
        config.load()
    assert "\n" not in str(problem.value) and "hush" not in str(problem.value)


@pytest.mark.parametrize("setting", ["mysql://a:hush@b/c", "sqlite://", ":memory:"])
def test_a_database_that_would_not_do_is_refused(setting):
    with pytest.raises(Problem, match="Bad setting database"):
        Database(setting)


@pytest.mark.parametrize(("token", "cause"), [("", "no bot token"), ("wrong", "rejected the token")])
async def test_a_missing_or_rejected_token_is_one_clear_line(wire, token, cause):
    status, text = await output(wire, "run", DISCORD_TOKEN=token)
    assert status == 1 and cause in text and text.count("\n") == 1


async def test_check_names_each_thing_that_is_wrong(wire):
    status, text = await output(wire, "check")
    assert status == 0 and text.count("ok ") == 3 and not list(wire.folder.glob("*.db"))
    (wire.folder / "dirtside.db").write_text("not a database at all")
    status, text = await output(wire, "check", DISCORD_TOKEN="wrong")
    assert status == 1 and "FAIL database" in text and "not a database" in text and "FAIL token" in text


async def test_a_backup_taken_while_the_bot_runs_restores(walking):
    await walking.do("/transit hour")
    assert (await output(walking, "backup", "copy.db"))[0] == 0
    await walking.do("/transit hour")
    await walking.kill()
    await walking.start(DIRTSIDE_DATABASE="copy.db")
    assert (await walking.do("/transit hour")).text.startswith("Hour 2")


async def test_discords_refusals_are_not_blamed_on_the_network(wire):
    wire.fail("sync", 400, 50035)
    status, text = await output(wire, "run")
    assert status == 1 and "refused the bot's commands (400, code 50035)" in text and "network" not in text
    wire.close_code = 4004
    status, text = await output(wire, "run")
    assert status == 1 and "rejected the token" in text and "network" not in text


async def test_the_host_can_list_export_and_erase_a_campaign_while_the_bot_runs(walking):
    await walking.do("/campaign start name:Other", channel=301)
    _, first, second = (line.split("\t") for line in (await output(walking, "list"))[1].splitlines() if "\t" in line)
    assert (first[1:4], first[-1], second[-1]) == (["200", "300", "401"], "A new voyage", "Other")
    assert (await output(walking, "export", first[0]))[0] == 0
    assert (await output(walking, "erase", first[0]))[0] == 1, "nobody said yes"
    assert (await output(walking, "erase", first[0], "--yes"))[0] == 0
    assert "no campaign" in (await walking.do("/status")).text
    assert "Other" in (await walking.do("/status", channel=301)).text
    content = (walking.folder / "a-new-voyage.dirtside.json.gz").read_bytes()
    asked = await walking.deliver(walking.upload("/campaign import", content))
    assert "This is A new voyage" in (await walking.until(lambda: asked.said))[0].text
