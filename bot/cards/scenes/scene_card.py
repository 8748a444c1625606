"""The private card of /scene: the list of a person's scenes, and one scene as it would begin."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from bot.cards.kit.card import (
    MOST_ENTRIES,
    Attachment,
    Button,
    Card,
    Menu,
    MenuEntry,
    Tone,
    button,
    component_id,
    shortened,
)
from bot.cards.kit.text import NOT_YET, counted, dotted, listed, plain, present, quoted, some, upper_first
from bot.cards.narration.event_words import settings_in_words
from bot.cards.narration.story import goals_and_clocks
from bot.cards.narration.zones import zone_lines
from bot.cards.refusals import reason
from bot.cards.scenes.forms import with_notes
from bot.cards.sheets import units
from bot.cards.sheets.map_card import map_picture
from bot.rules.secrecy.views import OpenUnit, UnitView
from bot.rules.values import limits
from bot.rules.values.names import folded, number_of, without_number
from bot.rules.values.refusal import Refusal
from bot.store.scenes import KeptScene
from bot.table.scenes import READY_FIGHTS, Preview, Written

_LINES_SHOWN = 20
_WHEN_LINES_SHOWN = 8
_LONGEST_WHEN_LINE = 120  # characters


def list_card(titles: Mapping[int, str], *, has_a_fight: bool, notice: str | None = None) -> Card:
    own = [MenuEntry(title, str(scene)) for scene, title in sorted(titles.items(), key=lambda each: folded(each[1]))]
    pages = [own[start : start + MOST_ENTRIES] for start in range(0, len(own), MOST_ENTRIES)]
    menus = [
        Menu("More of your scenes" if page else "Open one of your scenes", component_id("scene-open", page), entries)
        for page, entries in enumerate(pages)
    ]
    ready = [MenuEntry(fight.title, str(scene), fight.scenario) for scene, fight in READY_FIGHTS.items()]
    menus.append(Menu("Open a ready fight", component_id("scene-open", -1), ready))
    how = "A scene sets a whole fight up from one text. Press **New**, or **Edit** a ready fight to see how."
    lines = present(notice, ", ".join(plain(entry.label) for entry in own) or how)
    buttons = [
        button("New", "scene-new", style="primary"),
        *[button("From this fight", "scene-from-fight")] * has_a_fight,
    ]
    footer = f"{len(own)} of {limits.SCENES.most} kept" if own else ""
    return Card("Your scenes", lines, footer, buttons=buttons, menus=menus)


def _buttons_of(scene: KeptScene) -> list[Button]:
    buttons = [button("Edit", "scene-edit", scene.id), button("Download", "scene-download", scene.id)]
    return buttons if scene.id in READY_FIGHTS else [*buttons, button("Delete", "scene-delete", scene.id)]


def scene_card(scene: KeptScene, preview: Preview, newest_step: int | None, notice: str | None = None) -> Card:
    """The card that previews a scene. `newest_step` is the caller's newest, or None if no fight is going on."""
    read = preview.scene
    own = [view for view in preview.units if view.ref.id not in (preview.party or ())]
    lines = [
        *present(upper_first(settings_in_words(read.settings))),
        *quoted(present(read.briefing and plain(read.briefing))),
        *goals_and_clocks(read.script.goals, read.script.clocks),
        *zone_lines(read.script.zones, _WHEN_LINES_SHOWN),
        *_party_lines(preview),
        *some(_unit_lines(own), _LINES_SHOWN, "more lines"),
        *_script_lines(preview),
        *present(notice),  # last, since a phone shows only the foot of the card
    ]
    buttons = [button("Run", "scene-run", scene.id, style="primary")]
    if scene.id in READY_FIGHTS:
        buttons.append(button("Play solo", "scene-solo", scene.id))
    buttons.append(button("Balance", "balance", scene.id))
    if newest_step is not None and (own or any(read.script)):
        buttons.append(button("Add to this fight", "scene-add", scene.id, newest_step))
    footer = dotted(
        counted(len(own) + len(preview.to_come), "unit") + (" besides the party" if read.party else ""),
        scene.id in READY_FIGHTS and "Edit keeps a copy of your own",
    )
    picture = map_picture([*preview.units, *preview.to_come], read.script.zones)
    card = Card(plain(scene.title), lines, footer, buttons=buttons + _buttons_of(scene), attachments=picture)
    return with_notes(read.notes, card)


def _bulleted(when_lines: Sequence[str]) -> list[str]:
    return [f"- {plain(shortened(line, _LONGEST_WHEN_LINE))}" for line in when_lines]


def _script_lines(preview: Preview) -> list[str]:
    to_come = some(_unit_lines(preview.to_come), _WHEN_LINES_SHOWN, "more lines")
    unknown = listed(some(list(map(plain, preview.unknown)), 8))
    return [
        *(["**Yet to arrive**", *to_come] if to_come else []),
        *some(_bulleted(preview.lines), _WHEN_LINES_SHOWN, "more When lines"),
        *present(unknown and f"⚠ Run needs a party that has {unknown}, since a When line names them."),
    ]


def _party_lines(preview: Preview) -> list[str]:
    if not preview.scene.party:
        return ["It has no `Party` block, so it is played without the players' own units."]
    if preview.party is None:
        return ["**Party:** the players' units, as they are when it is run"]
    members = [units.in_brief(view) for view in preview.units if view.ref.id in preview.party]
    missing = listed(some(list(map(plain, preview.missing)), 8))
    lines = ["__Party__", *some(members, 8)] if members else ["**Party:** the players have no units here yet"]
    return lines + present(missing and f"The party here has no {missing}.")


def _unit_lines(views: Sequence[UnitView]) -> list[str]:
    """A line for each run of like units, under its side."""

    def likeness(view: UnitView) -> tuple[object, str, str]:
        series = without_number(view.ref.name) if number_of(view.ref.name) is not None else view.ref.id
        return series, units.state(view), _what_it_has(view)

    lines = []
    for side, of_a_side in groupby(views, lambda view: view.side):
        first, *rest = (dotted(units.alike_in_brief(list(same)), key[2]) for key, same in groupby(of_a_side, likeness))
        lines += [f"__{plain(side or 'No side')}__\n{first}" if any(view.side for view in views) else first, *rest]
    return lines


def _what_it_has(view: UnitView) -> str:
    assert isinstance(view, OpenUnit)
    unit = view.unit
    weapons = ", ".join(some([plain(weapon.name) for weapon in unit.weapons], 4))
    return dotted(
        weapons, unit.visibility != "open" and f"*{unit.visibility}*", unit.seats and counted(unit.seats, "seat")
    )


def unreadable_card(scene: KeptScene, refusal: Refusal) -> Card:
    """The card of a scene that cannot be run as it is, as when a roster entry that it starts from has gone."""
    lines = ["This scene cannot be run until it is mended.", reason(refusal)]
    return Card(plain(scene.title), lines, tone=Tone.WORN, buttons=_buttons_of(scene))


def written_notice(written: Written) -> str:
    if written.is_under_way:
        notice = "The fight has begun, so its units are written at full strength, where they now stand."
    else:
        notice = "This fight's set-up is now one of your scenes."
    if names := listed(some([f"{plain(name)}'s" for name in written.in_part], 8)):
        notice += f"\n⚠ Text has no key for some of {names} state, such as a lowered screen, so that is left out."
    if lines := some(_bulleted(written.lines_left_out), 4):
        notice += "\n".join(["\n⚠ These lines are left out, since a unit that they name is renamed or gone:", *lines])
    return notice


def download_card(scene: KeptScene) -> Card:
    stem = "-".join(re.findall(r"[a-z0-9]+", scene.title.lower())) or "scene"
    file = Attachment(f"{stem}.txt", scene.text.encode, in_play=True)
    return Card(plain(scene.title), ["`/import` takes this file back, on any server."], attachments=[file])


def delete_card(scene: KeptScene) -> Card:
    buttons = [button("Delete", "scene-deleted", scene.id, style="danger"), button("Cancel", "scene", scene.id)]
    return Card(f"Delete {plain(scene.title)}?", ["This cannot be undone."], NOT_YET, Tone.WORN, buttons)
