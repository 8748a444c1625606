"""The real bot in simcord, driven by lines as they are typed at the practice table."""

import re
from contextlib import asynccontextmanager
from itertools import takewhile

import discord
import simcord
from simcord.actors import _component_interaction
from simcord.results import ResponseMessage

from bot.client import PERMISSIONS, ShieldsUp
from bot.practice import display, script
from bot.practice.room import Room
from bot.settings import Settings
from bot.store import channels

PEOPLE = ("gm", "ann", "bob", "cat", "admin")


def text_of(message):
    parts = [message.content, *(file.description for file in message.attachments)]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    for menu in display.menus(message):
        parts += [menu.placeholder, *(text for entry in menu.options for text in (entry.label, entry.description))]
    return "\n".join(filter(None, [*parts, *(button.label for button in display.buttons(message))]))


def check_limits(message):
    def size(text):
        return len((text or "").encode("utf-16-le")) // 2

    assert size(message.content) <= 2000
    for embed in message.embeds:
        assert size(embed.title) <= 256
        assert size(embed.description) <= 4096
        assert size(embed.title) + size(embed.description) + size(embed.footer.text) <= 6000
    ids = [part.custom_id for part in (*display.buttons(message), *display.menus(message))]
    assert len(set(ids)) == len(ids)
    assert all(len(each) <= 100 for each in ids)
    assert len(message.components) <= 5
    for menu in display.menus(message):
        assert len({entry.value for entry in menu.options}) == len(menu.options) <= 25
        assert sum(entry.default for entry in menu.options) <= menu.max_values
    assert all(size(file.description) <= 1024 for file in message.attachments)


def _posted_for(result):
    """Its results that went through the channel. The simulator keeps a nonce only in its log of requests."""
    env, interaction = result._env, result._interaction
    since = takewhile(lambda request: f"/{interaction.id}/" not in request.path, reversed(env.http_requests))
    bodies = [request.json for request in since if request.method == "POST" and isinstance(request.json, dict)]
    ours = [_words(body) for body in bodies if body.get("nonce", "").startswith(f"{interaction.id}:")]
    newer = (each for each in env.backend.messages.get(interaction.channel_id, {}).values() if each.id > interaction.id)
    messages = (ResponseMessage(env, each) for each in newer if _words(vars(each)) in ours) if ours else ()
    return [message for message in messages if not message.ephemeral]


def _words(body):
    return body.get("content") or "", [(each.get("title"), each.get("description")) for each in body.get("embeds", ())]


def _edited_for(result):
    """The public cards that it changed through the channel, other than the live card."""
    env, interaction = result._env, result._interaction
    since = takewhile(lambda request: f"/{interaction.id}/" not in request.path, reversed(env.http_requests))
    edits = (request.path.split("/") for request in since if request.method == "PATCH")
    ids = {int(path[-1]) for path in edits if "channels" in path}
    held = (env.backend.messages[interaction.channel_id].get(key) for key in sorted(ids))
    return [ResponseMessage(env, each) for each in held if each and "step" in str(each.embeds or each.content)]


def whole_label(message, name):
    """The label of the message's button with this name, such as `Fire Laser` for `Fire`."""
    labels = [button.label for button in display.buttons(message)]
    return name if name in labels else next(label for label in labels if re.match(f"{name}[ :]", label))


class Answer:
    """All that an interaction was answered with. `"x" in answer` looks in the words as they are shown."""

    def __init__(self, result):
        assert result.acknowledged
        self.result = result
        self._posted = _posted_for(result)
        self.posts_nothing = all(message.flags.ephemeral for message in self.messages)
        if self.posts_nothing and result._interaction.source_message_id:
            self._posted = _edited_for(result)  # an answer is told on the card that asked for it
        for message in self.messages:
            check_limits(message)

    @property
    def messages(self):
        sent = filter(None, (self.result.response, *self.result.followups, *self._posted))
        return sorted((each.message for each in sent), key=lambda message: message.id)

    @property
    def private(self):
        return all(message.flags.ephemeral for message in self.messages)

    @property
    def refused(self):
        return "\nNothing has changed\n" in f"{self.raw}\n"

    @property
    def raw(self):
        return "\n".join(map(text_of, self.messages))

    @property
    def public(self):
        return shown("\n".join(text_of(message) for message in self.messages if not message.flags.ephemeral))

    @property
    def pinged(self):
        return {user.name for message in self.messages for user in message.mentions}

    def __contains__(self, words):
        return words in shown(self.raw)

    def __repr__(self):
        return shown(self.raw)


def shown(markdown):
    return display.styled(markdown, {}).plain


class Server:
    expects_errors = False
    buttons = staticmethod(display.buttons)

    def __init__(self, env, settings):
        self.env, self.settings = env, settings
        self.guild = env.create_guild("Test")
        admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.people = {
            name: self.guild.add_member(env.create_user(name), roles=[admins] if name == "admin" else [])
            for name in PEOPLE
        }
        self.channel = self.guild.create_text_channel("bridge")
        self.room = Room(env, self.channel, self.people)
        self.commands = self.room.commands()

    @property
    def bot(self):
        return self.env.bot

    async def say(self, line, where=None, **extra):
        speaker, text = script.split_speaker(line)
        command = script.split_command(text, self.commands)
        options = {name: option for name, option in self.commands[command.command].items() if name not in extra}
        values = script.values(command, options, self.people, self.guild.channels) | extra
        return Answer(await self.people[speaker or "gm"].slash(where or self.channel, command.command, **values))

    async def in_a_dm(self, line):
        command = script.split_command(line, self.commands)
        values = script.values(command, self.commands[command.command], {}, {})
        return Answer(await self.people["ann"].user.slash(command.command, **values))

    async def run(self, *lines, where=None):
        """Lines that must all be accepted. Gives the last one's answer."""
        for line in lines:
            answer = await self.say(line, where)
            assert not answer.refused, f"{line}: {answer}"
        return answer

    async def press(self, who, card, label):
        messages = card.messages[::-1] if isinstance(card, Answer) else [card]
        message = next(each for each in messages if label in [button.label for button in display.buttons(each)])
        return Answer(await self.people[who].click(message, label=label))

    async def replay(self, who, message, part, *values):
        """A press that the simulator would not allow: on a part as it was drawn, whatever its message shows now."""
        from_a_menu = {"component_type": 3, "values": list(values)} if values else {"component_type": 2}
        held = self.env.backend.get_message(message.channel.id, message.id)
        data = {"custom_id": part.custom_id, **from_a_menu}
        return Answer(await _component_interaction(self.people[who], held, data))

    async def press_again(self, who, message, label):
        label = whole_label(message, label)
        return await self.replay(who, message, next(each for each in display.buttons(message) if each.label == label))

    async def refuses(self, attempt, saying, **extra):
        """A private answer that names the cause, and nothing changed."""
        before = await self.stored()
        answer = await (self.say(attempt, **extra) if isinstance(attempt, str) else attempt)
        assert answer.private
        assert saying in answer
        assert (await self.stored())._replace(card=None) == before._replace(card=None)

    async def suggest(self, who, command, option, typed="", **filled):
        choices = await self.people[who].autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(len(choice["name"]) <= 100 for choice in choices)
        return [choice["value"] for choice in choices]

    async def stored(self, where=None):
        return await self.bot.store.read(lambda db: channels.load(db, (where or self.channel).id))

    async def unit(self, name, where=None):
        return next(unit for unit in (await self.stored(where)).encounter.units if unit.name == name)

    async def live_card(self, where=None):
        wanted = (await self.stored(where)).card.message
        card = ResponseMessage(self.env, self.env.backend.get_message((where or self.channel).id, wanted))
        assert not card.ephemeral
        return card.message

    async def after_hours(self, hours):
        """The bot is down for that long, and does its upkeep as it starts. Gives what it posted."""
        newest = max(message.id for message in self.channel.history())
        self.env.backend.advance_clock(hours * 3600)
        await self.restart()
        return [message for message in self.channel.history() if message.id > newest]

    def now_reads(self, answer):
        """Its public card, with any edits since."""
        sent = answer.messages[-1].id
        return shown(text_of(next(message for message in self.channel.history() if message.id == sent)))

    def file(self, answer, name):
        return self.room.file(
            next(file for each in answer.messages for file in each.attachments if file.filename == name)
        )

    async def delete(self, message):
        await self.bot.get_partial_messageable(message.channel.id).get_partial_message(message.id).delete()

    async def thread(self):
        await self.bot.get_channel(self.channel.id).create_thread(name="away", type=discord.ChannelType.public_thread)
        await self.env.settle()
        return self.channel.threads[-1]

    def withheld(self, **permissions):
        """A channel in which the bot lacks some permissions."""
        stored = self.env.backend.get_guild(self.guild.id)
        for role in stored.members[self.bot.user.id].role_ids:
            stored.roles[role].permissions = PERMISSIONS.value  # simcord makes the bot an administrator
        overwrites = {self.bot.user: discord.PermissionOverwrite(**permissions)}
        return self.guild.create_text_channel("plain", overwrites=overwrites)

    async def restart(self):
        await self.bot.finish()
        await self.env.restart_bot(ShieldsUp(self.settings))


class _QuickEnv(simcord.Env):
    """A simulator that notices sooner when the bot has gone quiet. The usual one looks only every 50 ms."""

    async def _settle_internal(self, **options):
        if "dispatch" not in options:  # after a command or a press, it is woken as the work ends
            options["idle"] = 0.005
        await super()._settle_internal(**options)


@asynccontextmanager
async def open_server(database, **settings):
    settings = Settings(database=database, **{"card_delay": 0} | settings)
    env = _QuickEnv(ShieldsUp(settings, always_sync=True), shard_count=1, settle_timeout=30)
    await env.start()
    try:
        server = Server(env, settings)
        await env.settle()
        yield server
    finally:
        await env.bot.finish()
        await env.shutdown()
