"""The commands as Discord is told of them. The simulator checks none of this."""

import asyncio
import re

import discord

from cogs.slash.registrar import Registrar

GURPS = "hp? armor? speed? dodge? ht? traits? attacks? layers?"
JOINING = "owner? visibility? count? side? auto-roll?"
SUPPOSING = "damage target? facing? kind? dr? level? points? overflow? armor? hp? body? hits? range? rerolls? private?"
SUPPOSING += " weakness? location? distance? layers?"

# People's habits depend on these: add to them, but never take one away or make one required.
CONTRACT = {
    "about": "",
    "add copy": f"unit name? {JOINING}",
    "add depleting": f"name dr facings? levels? power? spare-power? engineering? electronics? {GURPS} {JOINING}",
    "add energy-levels": f"name dr facings? levels? power? spare-power? {GURPS} {JOINING}",
    "add full-thrust": f"name hull screen? generators? armor? rows? systems? parties? attacks? {JOINING}",
    "add saved": f"name {JOINING}",
    "add semi-ablative": f"name dr variants? {GURPS} {JOINING}",
    "add text": "",
    "add unshielded": f"name {GURPS} {JOINING}",
    "add video-game": f"name dr delay? rate? overflow? variants? weakness? {GURPS} {JOINING}",
    "amend": "step target? facing? damage? void? location?",
    "attack": "target by? weapon? facing? skill? modifier? shots? range? rolled? bypass? wounding? location? aim? "
    "arc? system?",
    "condition": "name unit? rounds? remove? effect?",
    "crew": "user unit? remove?",
    "done": "",
    "edit shield": "unit kind? facing? points? dr? facings? levels? toughness? pool? power? spare-power? delay? rate? "
    "overflow? variants? divisors-wear? weakness? model? layers?",
    "edit ship": "unit hull? current-hull? current-armor? rows? armor? screen? generators? working? "
    "systems? lost? repaired? parties?",
    "edit text": "unit?",
    "edit unit": "unit name? side? visibility? hp? current-hp? armor? body? speed? dodge? engineering? electronics? "
    "auto-roll? ht? size? location? thrust? traits? attacks? seats? move? parry? block? weakness? tactic?",
    "encounter end": "",
    "encounter example": "scenario",
    "encounter duel": "opponent title? deadline? scale?",
    "encounter gm": "user remove?",
    "encounter history": "",
    "encounter settings": "title? order? trust? rerolls? reminders? auto-roll? deadline? scale? enemies?",
    "encounter start": "title? order? keep? refresh? from?",
    "encounter tech-shift": "",
    "export": "",
    "forget-me": "",
    "give": "name to unit? count?",
    "help": "",
    "hit": "target damage facing? hits? by? range? rolled? bypass? wounding? location? system?",
    "import": "file kind? dr? ship? visibility? side?",
    "launch": "unit? groups? recall?",
    "log": "unit? file? fight? private?",
    "map": "private?",
    "next": "rounds?",
    "move": "to unit?",
    "zone": "name at? radius? effect? remove? visibility?",
    "place": "unit at heading? velocity?",
    "play": "unit?",
    "plot": "order? unit? launch?",
    "recharge": "unit? facing? divert? drop? repeat?",
    "redo": "steps?",
    "remove": "unit",
    "repair": "unit? facing? parties? rolled? system?",
    "restore": "unit? points? hp? facing? layer?",
    "roll": "dice? skill? modifier? private?",
    "roster delete": "name",
    "roster list": "",
    "roster save": "unit? as-is?",
    "ruling design": "dr levels? facings? mass? cost? power? private?",
    "ruling balance": "scene?",
    "ruling explain": "topic private?",
    "ruling hit": f"{SUPPOSING} rolled?",
    "ruling odds": f"{SUPPOSING.replace('damage', 'damage?')} per-round? skill? shots? recoil? dodge? pds?",
    "scene": "name?",
    "shields": "state unit? facing?",
    "shift-power": "to from? amount? unit? skill? modifier? rolled?",
    "status": "unit? private?",
    "supply": "name count unit? points? hp? layer? shield?",
    "undo": "steps?",
    "use": "name unit? target? facing? layer?",
    "weapon add": "name damage unit? skill? shots? recoil? accuracy? reach? ammo? power?",
    "weapon reload": "name unit?",
    "weapon remove": "name unit?",
}


async def test_names_and_options_are_the_contract(server):
    offered = {
        command: {name + "?" * (not option["required"]) for name, option in options.items()}
        for command, options in server.commands.items()
    }
    assert offered == {command: set(options.split()) for command, options in CONTRACT.items()}


def characters(node):
    """Checks a command or an option, and counts what Discord counts."""
    options, choices = node.get("options", []), node.get("choices", [])
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
    assert 1 < len(node["description"]) <= 100, node["name"]
    assert len(options) <= 25
    assert len(choices) <= 25
    assert not (choices and node.get("autocomplete"))
    assert all(abs(node.get(bound, 0)) < 2**53 for bound in ("min_value", "max_value"))
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True)
    own = [node["name"], node["description"], *(f"{choice['name']}{choice['value']}" for choice in choices)]
    return len("".join(own)) + sum(map(characters, options))


async def test_the_tree_is_within_discords_limits(server):
    tree = server.bot.tree
    payloads = [command.to_dict(tree) for command in tree.get_commands()]
    assert len(payloads) <= 100
    assert max(map(characters, payloads)) <= 8000
    assert all(payload["contexts"] == [0, 1] for payload in payloads)


async def test_no_privileged_intent_is_asked_for(server):
    assert [name for name, wanted in server.bot.intents if wanted] == ["guilds"]


async def test_a_sync_that_discord_puts_off_is_sent_when_it_allows(server, monkeypatch):
    sent = asyncio.Event()

    async def allowed():
        sent.set()

    async def put_off():
        monkeypatch.setattr(server.bot.tree, "sync", allowed)
        raise discord.RateLimited(0)

    monkeypatch.setattr(server.bot.tree, "sync", put_off)
    registrar = Registrar(server.bot)
    await registrar.register(even_if_unchanged=True)
    assert not sent.is_set()
    await asyncio.wait_for(sent.wait(), 60)
    registrar.close()
