"""One person's console, worked by its words, with a count of the taps."""

import re

from bot.practice import display
from bot.practice.controls import bare_label
from tests.server import Answer, shown, text_of, whole_label

_NAMED = re.compile(r"^(Fire|Again)\b.*")


class Console:
    def __init__(self, server, who, opened, taps=0):
        assert opened.private
        self.server, self.who, self.taps = server, who, taps
        (self.message,) = opened.messages

    @classmethod
    async def typed(cls, server, who, options=""):
        return cls(server, who, await server.run(f"@{who} /play {options}"))

    @classmethod
    async def from_card(cls, server, who, card):
        return cls(server, who, await server.press(who, card, "Play"), taps=1)

    @property
    def text(self):
        """Without its menus and buttons."""
        (embed,) = self.message.embeds
        return shown(f"{embed.title}\n{embed.description}")

    @property
    def everything(self):
        return shown(text_of(self.message))

    @property
    def buttons(self):
        """Those that can be pressed, each by its name alone: `Fire` for `Fire Laser`."""
        return [_NAMED.sub(r"\1", button.label) for button in display.buttons(self.message) if not button.disabled]

    @property
    def labels(self):
        """Each button's whole label, in brackets if it cannot be pressed."""
        return [f"({each.label})" if each.disabled else each.label for each in display.buttons(self.message)]

    @property
    def footer(self):
        return self.message.embeds[0].footer.text or ""

    @property
    def menus(self):
        return {menu.placeholder.split()[0].rstrip(","): menu for menu in display.menus(self.message)}

    def entries(self, menu):
        return [bare_label(self.menus[menu], entry) for entry in self.menus[menu].options]

    def chosen(self, menu):
        return [bare_label(self.menus[menu], entry) for entry in self.menus[menu].options if entry.default]

    def _answered(self, result):
        self.taps += 1
        answer = Answer(result)
        if not result.modal:
            (redrawn,) = (message for message in answer.messages if message.flags.ephemeral)
            assert redrawn.id == self.message.id, "it changes in place"
            self.message = redrawn
        return answer

    async def press(self, label):
        return self._answered(
            await self.server.people[self.who].click(self.message, label=whole_label(self.message, label))
        )

    async def choose(self, menu, *starts):
        entries = list(zip(self.entries(menu), self.menus[menu].options, strict=True))
        person = self.server.people[self.who]
        values = [next(entry.value for label, entry in entries if label.startswith(start)) for start in starts]
        return self._answered(await person.select(self.message, values, custom_id=self.menus[menu].custom_id))

    async def more(self):
        """Open the page of rare orders."""
        return await self.choose(list(self.menus)[-1], "More orders")

    async def form(self, label):
        """Open one of the forms on the page of rare orders."""
        if label not in self.buttons:
            await self.more()
        return await self.press(label)

    async def submit(self, form, **typed):
        empty = {field["component"]["custom_id"]: "" for field in form.result.modal["components"]}
        typed = {name.rstrip("_"): text for name, text in typed.items()}
        return self._answered(await self.server.people[self.who].submit_modal(form.result, empty | typed))
