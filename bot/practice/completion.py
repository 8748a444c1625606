"""Tab completion at the prompt, from the bot's own commands and autocomplete."""

import re
from collections.abc import AsyncGenerator, Iterable
from typing import TYPE_CHECKING

from discord import AppCommandOptionType as OptionType
from prompt_toolkit import completion
from prompt_toolkit.document import Document

from bot.practice import script

if TYPE_CHECKING:
    from bot.practice.terminal import Terminal


class Completion(completion.Completer):
    def __init__(self, terminal: "Terminal") -> None:
        self._terminal = terminal

    def get_completions(
        self, document: Document, complete_event: completion.CompleteEvent
    ) -> Iterable[completion.Completion]:
        return ()  # the prompt uses the asynchronous form

    async def get_completions_async(
        self, document: Document, complete_event: completion.CompleteEvent
    ) -> AsyncGenerator[completion.Completion, None]:
        for replaced, word in await self.candidates(document.text_before_cursor):
            yield completion.Completion(word, -len(replaced))

    async def candidates(self, line: str) -> list[tuple[str, str]]:
        """Pairs of the text that is replaced, and what replaces it."""
        terminal, people = self._terminal, self._terminal.room.people
        if re.fullmatch(r"@\S*", line):
            return _starting(line, (f"@{name}" for name in people))
        named, text = script.split_speaker(line)
        person = people.get(named or terminal.speaker, people[terminal.speaker])
        if text.startswith("press "):
            return _starting(text[6:], (label for _, label in terminal.pressable(person)))
        commands = _starting(text, ("press ", *(f"/{name} " for name in terminal.commands)))
        if commands and commands != [(text, text)]:
            return commands
        stem = re.split(r"[\s:]", text)[-1]
        in_value = bool(re.search(r":\S*$", text))
        try:
            command, typed = script.split_command(text if in_value else text.removesuffix(stem), terminal.commands)
        except script.Mistyped:
            return []
        options = terminal.commands[command]
        if not in_value:
            return _starting(stem, (f"{name}:" for name in options if name not in typed))
        name, value = typed.popitem()
        option = options[name]
        if option.get("autocomplete"):
            filled = {other: words for other, words in typed.items() if options[other].get("autocomplete")}
            choices = await person.autocomplete(terminal.room.channel, command, name, value, **filled)
            return [(value, choice["value"]) for choice in choices]
        fixed = {OptionType.boolean.value: ["true", "false"], OptionType.user.value: list(people)}.get(
            option["type"], []
        )
        return _starting(value, [str(choice["name"]) for choice in option.get("choices", ())] or fixed)


def _starting(typed: str, words: Iterable[str]) -> list[tuple[str, str]]:
    return [(typed, word) for word in dict.fromkeys(words) if word.lower().startswith(typed.lower())]
