"""A ready fight played solo through the test server, by pressing whatever leads on."""

from bot.practice import display
from tests.server import Answer

_MOST_TAPS = 600
# In the order in which a player who follows the advice would press them.
_LEADS_ON = ("End fight", "Dodge", "Point defence", "Roll HT", "Enemy turn", "Fire", "Seal", "Suggest", "Play", "Done")


def next_tap(labels, is_advised):
    """Advice has a button of its own, which comes first."""
    if is_advised and labels and labels[0] != "Dismiss message":
        return labels[0]
    wanted = [each for each in _LEADS_ON if is_advised or each not in {"Fire", "Seal"}]
    return next((label for start in wanted for label in labels if label.startswith(start)), None)


async def play_solo(server, scenario):
    """Gives every answer, from Play solo to the closing card."""
    answers = [await server.press("gm", await server.run(f"/encounter example scenario:{scenario}"), "Play solo")]
    while (await server.stored()).encounter.header.live:
        assert len(answers) < _MOST_TAPS, answers[-1]
        assert not answers[-1].refused, answers[-1]
        answers.append(await _tap(server, answers[-1]))
    return answers


async def _tap(server, answer):
    is_decided = (await server.stored()).encounter.header.is_decided
    for message in sorted(answer.messages, key=lambda each: each.flags.ephemeral == is_decided):
        labels = [button.label for button in display.buttons(message) if not button.disabled]
        if label := next_tap(labels, message.flags.ephemeral and "➤" in answer):
            return Answer(await server.people["gm"].click(message, label=label))
    raise AssertionError(f"No button leads on from:\n{answer}")
