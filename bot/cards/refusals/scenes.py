"""The words of the refusals about stat blocks and scenes."""

_EXAMPLE = "A block is a name on one line, with figures such as `HP 10; DR 4` below it."

WORDING = {
    "on_a_line": "**Line {line}**, “{text}”: {cause}",
    # Blocks
    "no_blocks": f"I found no stat block in that text. {_EXAMPLE}",
    "block_needs_a_name": "These figures belong to no unit. Put its name, of at most {most} characters, on a line "
    "above them. A scene's settings go below a line such as `Scene: The depot`.",
    "one_block_only": "This form is for {unit} alone. Give one block, with no count. `/add text` brings in more.",
    "another_game": "{unit} cannot become another kind of unit. A ship's block must keep its `Hull` or its `Fighters`, "
    "and a GURPS unit's can have neither.",
    "changed_meanwhile": "{unit} was changed or moved while the form was open. Submit your text again to overwrite "
    "that, or run `/edit text` afresh.",
    "nothing_differs": "That block gives the figures that the unit already has. Left out: {left_out}.",
    "perhaps_cut_off": "That text fills its box, so its end may have been cut off. Open it again, and add the rest in "
    "the next box. `/import` takes a long text as a file.",
    "too_long_for_a_form": "That text does not fit in a form. Edit it as a file, and give that to `/import`.",
    "text_gone": "That text is no longer kept. Paste it again.",
    # Entries
    "no_value": "{key} needs its value after it, on the same line.",
    "not_one_number": "I cannot read “{typed}” as one number for {key}. Give a single figure, such as `12`.",
    "misspelt_key": "There is no key called “{typed}”. Did you mean `{meant}`? Put `Notes:` before a note of your own.",
    "given_twice": "{key} is given twice, with different figures. Keep one.",
    "key_given_twice": "{key} was given on line {first} already. Keep one, or if another unit begins between them, "
    "put a blank line and its name there.",
    "key_needs_another": "{key} goes with `{other}`. Give that too, on the same line.",
    "key_out_of_place": "“{typed}” looks like one of the unit's own figures. Put it on another line.",
    "key_of_a_heading": "{key} belongs to a scene. Put it below the `Scene:` line, and above the first unit.",
    "key_of_a_ship": "{key} is for a Full Thrust ship. Give its `Hull` too, as in `Hull: 24`.",
    "key_of_a_shield": "{key} is for a shield. Give that too, as in `Shield: video-game 20`.",
    "key_of_another_block": "{key} does not apply to {what}.",
    "cannot_be_cleared": "{key} has been chosen for this unit, and cannot be unset. Keep it, with `yes` or `no`.",
    "shield_needs_a_kind": "Give the shield's kind and then its figure, as in `Shield: video-game 20`. The kinds are "
    "{kinds}.",
    "no_damage_given": "A weapon needs its damage first, as in `SMG (12): 3d+1 pi, RoF 5`.",
    "owner_needs_an_id": "A form cannot pick a person. Give their Discord user id, or write `Seat: open`, so that they "
    "can take the unit by pressing Play.",
    # Scenes
    "scene_needs_a_title": "A scene begins with its title, on a line such as `Scene: The depot`.",
    "one_scene_only": "This is a second scene. Give one at a time.",
    "party_needs_a_scene": "`Party` is for a scene. Begin the text with a line such as `Scene: The depot`.",
    "scene_names_nobody": "A scene is kept, and so names no person. Write `Seat: open`, or use a `Party` block.",
    "scene_exists": "You already have a scene called {title}. Replace it, which cannot be undone, or give this one "
    "another title.",
    "scene_changed": "That scene has been saved since this form was opened. Submit your text again to overwrite that, "
    "or open the scene afresh.",
    "scene_gone": "That scene has been deleted. `/scene` lists yours.",
    "added_already": "You have added units since this card was drawn. Open `/scene` again to add these too.",
    "scene_has_no_units": "This scene has no units or When lines of its own to add.",
}
