"""One person's console, worked by its words, with a count of the taps."""

from bot.practice import display
from tests.server import Answer, shown, text_of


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
        return [button.label for button in display.buttons(self.message)]

    @property
    def menus(self):
        return {menu.placeholder.split()[0]: menu for menu in display.menus(self.message)}

    def entries(self, menu):
        return [entry.label for entry in self.menus[menu].options]

    def chosen(self, menu):
        return [entry.label for entry in self.menus[menu].options if entry.default]

    def _answered(self, result):
        self.taps += 1
        answer = Answer(result)
        if not result.modal:
            (redrawn,) = (message for message in answer.messages if message.flags.ephemeral)
            assert redrawn.id == self.message.id, "it changes in place"
            self.message = redrawn
        return answer

    async def press(self, label):
        return self._answered(await self.server.people[self.who].click(self.message, label=label))

    async def choose(self, menu, *starts):
        entries, person = self.menus[menu].options, self.server.people[self.who]
        values = [next(entry.value for entry in entries if entry.label.startswith(start)) for start in starts]
        return self._answered(await person.select(self.message, values, custom_id=self.menus[menu].custom_id))

    async def submit(self, form, **typed):
        empty = {field["component"]["custom_id"]: "" for field in form.result.modal["components"]}
        typed = {name.rstrip("_"): text for name, text in typed.items()}
        return self._answered(await self.server.people[self.who].submit_modal(form.result, empty | typed))
