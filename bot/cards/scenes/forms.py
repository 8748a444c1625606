"""The forms that take stat blocks or a scene, and the card that lets a refused text be opened again."""

from collections.abc import Iterator, Mapping

from bot.cards.kit.card import PLAY, Card, Form, FormField, Tone, component_id, length, paginate
from bot.cards.kit.text import plain, some
from bot.rules.values.refusal import Refusal
from bot.scenes.figures import Notes

_BOX = 4_000  # characters, by Discord's limit
_NEARLY_FULL = _BOX - 10  # a paste that was cut off is at least this long, even once its ends are trimmed
_MOST_BOXES = 5
_NOTES_SHOWN = 50

_A_BLOCK = "Grunt x6\nSide: Guards\nHP 10; HT 10; Dodge 8; DR 4\nSMG (12): 3d+1 pi, RoF 5"
_A_SHIP = "Ajax x2\nAt: 0,0; Heading: 3\nHull: 24; Armor: 4\nSystems: 2x beam 3, fire control, drive 4"
_A_SCENE = "Scene: The depot\n\nParty\nSide: Boarders\n\nGrunt x6\nSide: Guards\nHP 10; DR 4\nSMG (12): 3d+1 pi"


def units_form(text: str = "", *, is_joining: bool = False) -> Form:
    form_id = component_id("blocks-in", int(is_joining))
    if is_joining:
        return _form(
            "Join with a stat block", form_id, "Your stat block", text, _A_BLOCK.replace(" x6\nSide: Guards", "")
        )
    return _form("Add units", form_id, "Stat blocks", text, _A_BLOCK)


def fleet_form() -> Form:
    return _form("Bring in your fleet", component_id("blocks-in", 1), "Stat blocks", "", _A_SHIP)


def unit_form(unit: int, checksum: int, text: str) -> Form:
    return _form("Edit a unit", component_id("block-in", unit, checksum), "Its stat block", text, _A_BLOCK)


def scene_form(scene: int, checksum: int = 0, text: str = "") -> Form:
    return _form(
        "Edit a scene" if scene else "A new scene",
        component_id("scene-in", scene, checksum),
        "The scene",
        text,
        _A_SCENE,
    )


def _form(title: str, form_id: str, label: str, text: str, example: str) -> Form:
    """A form with as many boxes as the text needs, and a spare one if the last is over half full."""
    if not can_hold(text):
        raise Refusal("too_long_for_a_form")
    parts = _in_boxes(text)
    if len(parts) < _MOST_BOXES and length(parts[-1]) > _BOX // 2:
        parts.append("")
    first = FormField(label, "text", _BOX, True, parts[0] or None, is_multiline=True, placeholder=example)
    others = [
        FormField("More, if it does not fit above", f"text-{box}", _BOX, False, part or None, is_multiline=True)
        for box, part in enumerate(parts[1:], 2)
    ]
    return Form(title, form_id, [first, *others])


def can_hold(text: str) -> bool:
    return len(text) <= _MOST_BOXES * (_BOX + 2) and len(_in_boxes(text)) <= _MOST_BOXES


def _in_boxes(text: str) -> list[str]:
    return ["\n\n".join(page) for page in paginate(_paragraphs(text), _NEARLY_FULL - 1, gap=2)]


def _paragraphs(text: str) -> Iterator[str]:
    """The text's paragraphs. One that is too long for a box is divided between its lines."""
    for paragraph in text.strip().split("\n\n"):
        yield from ("\n".join(lines) for lines in paginate(paragraph.split("\n"), _NEARLY_FULL - 2))


def text_in(entered: Mapping[str, str]) -> str:
    return "\n\n".join(filter(None, entered.values()))


def must_be_whole(entered: Mapping[str, str]) -> None:
    """Refuse a last box that is full, since Discord cuts a longer paste short without a word."""
    last = next(filter(None, reversed(list(entered.values()))), "")
    if length(last) >= _NEARLY_FULL:
        raise Refusal("perhaps_cut_off")


def receipt_card(*, is_done: bool) -> Card:
    """The private answer to a paste whose result is the channel's to see."""
    if is_done:
        return Card("Done. The result follows", tone=Tone.QUIET, buttons=[PLAY])
    return Card("Your request waits for approval", tone=Tone.QUIET)


def with_notes(notes: Notes, card: Card) -> Card:
    """Add a line for what the reader inferred, and one for what it left out. They can quote a GM's own notes."""
    for heading, said in (("Inferred", notes.inferred), ("Left out", notes.left_out)):
        if said:
            card = card.plus(f"**{heading}:** {', '.join(some(list(map(plain, dict.fromkeys(said))), _NOTES_SHOWN))}")
    return card
