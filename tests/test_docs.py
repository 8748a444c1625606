"""The manual's examples run, and its tables are true."""

import re
from pathlib import Path

import pytest

from bot.rules.values import limits
from bot.scenes.ready_fights import EXAMPLES
from bot.settings import Settings
from tests.forms import paste, upload

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def commands(*texts):
    return "".join(texts).replace("@player1", "@ann").replace("@player2", "@bob").splitlines()


async def test_the_players_guide_plays(server):
    set_up, *turn = blocks("docs/players.md", "text")
    await server.run(*commands(set_up), *(f"@ann {line}" for line in commands(*turn)))
    assert len((await server.unit("Meridian")).crew) == 3


async def test_the_gms_guide_plays(server):
    *first_fight, second_fight = blocks("docs/gms.md", "text")
    await server.press("gm", await upload(server, *blocks("docs/gms.md", "scene")), "Run")
    await server.press("gm", await server.run(*commands(*first_fight)), "Start")
    await server.run(*commands(second_fight))
    assert [unit.name for unit in (await server.stored()).encounter.units] == ["Meridian", "Raider 1"]


async def test_the_ground_page_plays(server):
    *before_melee, melee = blocks("docs/ground.md", "text")
    await server.run(*commands(*before_melee))
    assert (await server.unit("Tom")).position.at == (5, 0)
    assert "Crates" in (await paste(server, *blocks("docs/ground.md", "blocks"))).public
    assert "Attack with Sword" in await server.run(*commands(melee))


async def test_the_layers_page_plays(server):
    set_up, hits, *gear_and_rulings = blocks("docs/layers.md", "text")
    await server.run(*commands(set_up, hits))
    tom = await server.unit("Tom")
    assert (tom.shield.points, tom.layers[0].points, tom.current_hp) == (0, 0, 5)
    assert "Torch" in await server.run(*commands(*gear_and_rulings))
    assert [supply.shield.dr for supply in (await server.unit("Sue")).supplies] == [20]
    assert "Left out" not in await paste(server, *blocks("docs/layers.md", "blocks"))
    sentinel = await server.unit("Sentinel")
    assert (sentinel.shield.weakness, sentinel.weakness, len(sentinel.layers)) == ({"ion": 2}, {"imp": 1.5}, 2)


async def test_the_scenes_page_is_read_whole(server):
    card = await upload(server, *blocks("docs/scenes.md", "scene"))
    assert "Left out" not in card
    await server.press("gm", card, "Run")
    assert "Left out" not in await paste(server, *blocks("docs/scenes.md", "blocks"))
    fight = (await server.stored()).encounter
    assert (len(fight.units), len(fight.absent), len(fight.header.when_lines)) == (8, 2, 5)


async def test_the_fleet_page_plays(server, loaded_dice):
    loaded_dice()
    await server.run(*commands(*blocks("docs/fleets.md", "text")))
    assert [attack.damage for attack in (await server.unit("Wolf")).incoming] == ["fighters 6"]


async def test_the_map_page_plays(server, loaded_dice):
    loaded_dice()
    await server.run(*commands(*blocks("docs/map.md", "text")))
    assert [attack.damage for attack in (await server.unit("Ajax")).incoming] == ["salvo launcher"]


async def test_the_readmes_commands_play(server):
    await server.run(*commands(*blocks("README.md", "text")))
    assert (await server.unit("Tom")).shield.points < 60


async def test_the_readmes_scene_is_read_whole(server):
    card = await upload(server, *blocks("README.md", "scene"))
    assert "Left out" not in card
    await server.press("gm", card, "Run")
    assert (await server.unit("Grunt 3")).tactic.flees_below == 30


async def test_the_first_fight_plays_by_the_buttons_that_its_page_names(server, loaded_dice):
    loaded_dice()
    answer = await server.run(*commands(*blocks("docs/first-fight.md", "text")))
    for label in ("Play solo", "Play", "Suggest", "Fire Blaster", "Play", "Done", "Enemy turn", "Dodge"):
        assert f"**{label}**" in page("docs/first-fight.md")
        answer = await server.press("gm", answer, label)
        assert not answer.refused
    for scenario, example in EXAMPLES.items():
        assert f"| {example.title} | `{scenario}` |" in page("docs/first-fight.md")


async def test_the_tactics_page_plays(server):
    await server.run(*commands(*blocks("docs/tactics.md", "text")))
    assert (await server.unit("Grunt 1")).tactic.mark == "Warden"


async def test_the_sample_export_imports(server):
    await server.say("/import", file=("sample.json", blocks("docs/files.md", "json")[0].encode()))
    assert "51/60" in await server.run("/status")


def test_the_library_example_runs():
    names = {}
    exec(blocks("docs/architecture.md", "python")[0], names)
    assert names["events"][0].type == "struck"


async def test_every_command_and_option_is_listed(server):
    rows = re.findall(r"^\| `/([a-z -]+)` \|([^|]*)\|", page("docs/commands.md"), re.MULTILINE)
    shared = set(
        re.findall(r"([a-z-]+)\?", re.search(r"Every `/add` but `text` also takes.*\n.*", page("docs/commands.md"))[0])
    )
    listed = {command: set(re.findall(r"[a-z-]+", options)) for command, options in rows}
    assert listed.keys() == server.commands.keys()
    for command, options in server.commands.items():
        assert listed[command] <= options.keys()
        assert options.keys() - listed[command] <= (shared if command.startswith("add") else set())


def test_every_limit_is_listed():
    listed = re.findall(r"^\| ([\d,]+) \| (.+) \|$", page("docs/commands.md"), re.MULTILINE)
    assert set(listed) == {(f"{each.most:,}", each.of) for each in vars(limits).values() if type(each) is limits.Limit}


@pytest.mark.parametrize("name", [".env.example", "docs/hosting.md"])
def test_every_setting_is_listed(name):
    assert {*re.findall(r"SHIELDS_UP_(\w+)", page(name)), "TOKEN"} == {each.upper() for each in Settings.model_fields}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for file, heading in re.findall(r"]\((?!https:)([^#)]*)#?([^)]*)\)", page(path)):
        target = path.parent / file if file else path
        assert target.exists()
        if heading:
            titles = re.findall(r"(?m)^#+ (.+)", page(target))
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
