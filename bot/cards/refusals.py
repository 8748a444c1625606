"""Every refusal's wording: what was wrong, and what would work."""

from fractions import Fraction

from bot.cards.kit.card import Card, Tone
from bot.cards.kit.text import figure, plain
from bot.rules.parsing import tidy
from bot.rules.refusal import Refusal

_GURPS = "`2d+2 pi`, `6dx5(2) burn` or `9 cr`"
_THRUST = "`beam 3`, `2x beam 2, torpedo` or a plain number"
_FILES = "I read GCS characters (versions 2 to 5), ftLibShip ships and fleets, and my own exports."
_ECHO = 100  # characters of a fact that are said back

WORDING = {
    # Names and limits
    "over_limit": "That is past the limit of {most} {of}.",
    "empty_name": "A name needs at least one visible character.",
    "name_taken": "There is already a unit named {name}. Pick another name.",
    "unknown_name": "There is no {what} called “{typed}”. Nearest: {names}.",
    "ambiguous_name": "“{typed}” could be more than one {what}: {names}. Type more of the name.",
    "none_to_name": "There is no {what} called “{typed}”, and none to choose from yet.",
    "which_unit": "Say which unit, with `unit` or `by`: {names}.",
    "which_weapon": "Say which `weapon`: {names}.",
    "which_facing": "Say which `facing`: {facings}.",
    "which_way": "Say how to recharge, with `divert` or `drop`.",
    "no_such_facing": "This screen has no “{typed}” facing. It has: {facings}.",
    "unit_gone": "That unit is no longer in the fight.",
    "options_do_not_apply": "Leave out {options}: {why}.",
    "nothing_given": "Give at least one option to change.",
    "already_so": "That is how things already are.",
    "too_high": "`{option}` can be at most {most} here.",
    # Where and who
    "in_a_dm": "Fights live in a server's channels. Here you can use `/ruling`, `/roll` and `/help`.",
    "no_encounter": "No encounter is going on here. `/add` a unit, or try `/encounter example`.",
    "gm_only": "Only a GM may {to}. Ask one of this channel's GMs.",
    "trust_gm": "This encounter has `trust:gm`, so only a GM may {what}.",
    "not_crew": "Only {unit}'s crew or a GM may do that. They can add you with `/crew`.",
    "no_unit_of_yours": "You have no unit in this fight. `/add` one, or ask to join one with `/crew`.",
    "masked": "{unit} is masked: only its crew and the GMs may use its figures.",
    "no_figures": "Those figures are only for the unit's crew and the GMs.",
    "cannot_appoint": "Only a GM, or a member with Manage Server, may change this channel's GMs.",
    "not_gm_there": "Units can only be brought from a channel of this server in which you are a GM.",
    "other_gms": "That would show hidden units to a GM of this channel who is not one there. "
    "Change either channel's GMs with `/encounter gm`, or leave those units behind with `keep`.",
    "not_your_entry": "The roster's {name} is someone else's: only they or a GM can delete it, to free the name.",
    # Turns
    "next_is_not_yours": "Only a GM moves time on, or a crew on its own turn. `/done` says that you have acted.",
    "not_your_turn": "It is not your turn. `/status` shows whose it is.",
    "nobody_up": "Nobody is up yet. A GM's `/next` begins the next turn.",
    "already_done": "You are already marked as done.",
    "turn_over": "That turn has already passed. Use the newest card, or `/status`.",
    # Damage and dice
    "bad_damage": f"I cannot read “{{typed}}” as damage. Write it like {_GURPS}; the dice are six-sided.",
    "stray_damage": "I cannot place “{stray}” in “{typed}”, and will not guess. Give one damage at a time, "
    "in whole numbers, as dice, add, multiplier, divisor and type: `6d+1x5(2) burn`.",
    "bad_divisor": "The armor divisor in “{typed}” must be one positive number or ∞, as in `4d(2) pi` or `2d(0.5) cr`.",
    "strength_damage": "“{typed}” depends on ST. Give the dice that it comes to, as in `1d+2 cut`.",
    "leveled_damage": "“{typed}” depends on a level. Give the dice that it comes to, as in `3d burn`.",
    "affliction": f"“{{typed}}” is an affliction, which the table resolves. Damage looks like {_GURPS}.",
    "thrust_damage_on_gurps": f"“{{typed}}” is a Full Thrust weapon, but this is a GURPS unit. Try {_GURPS}.",
    "gurps_damage_on_ship": f"“{{typed}}” is GURPS damage, but this is a Full Thrust ship. Try {_THRUST}.",
    "bad_salvo": f"I cannot read “{{typed}}” as a Full Thrust weapon. Try {_THRUST}. The weapons are: {{weapons}}.",
    "bad_class": "A {gun} needs a class of {classes}, as in `{gun} {example}`.",
    "classless": "A {gun} has no class. For several, write `2x {gun}`.",
    "out_of_range": 'Out of range: {gun} reaches {reach}", and the range is {range}".',
    "range_needed": "A Full Thrust attack needs `range`, in inches.",
    "bad_rolled": "I cannot read “{typed}” as dice. Give each die, as in `4 5 6`.",
    "not_a_die": "A die cannot show {face}. Give each die from 1 to 6, as in `4 5 6`; a total goes in `damage`.",
    "bad_total": "3d6 cannot total {total}. Give the three dice, or a total from 3 to 18.",
    "too_few_dice": "Too few dice: you entered {entered}, and this needs at least {needed}.",
    "too_many_dice": "Too many dice: you entered {entered}, and this needs {needed}.",
    "wrong_number_of_dice": "That is not the right number of dice for this salvo. Leave out `rolled` for mine.",
    "bad_wounding": "I cannot read “{typed}” as a wounding multiplier. Try `3`, `1.5` or `1/2`.",
    "bad_armor": "I cannot read “{typed}” as armor. Try `15`, or `30/15*` for split DR.",
    "bad_layers": "I cannot read “{typed}” as armor layers. Give the boxes, outermost first: `4,2`.",
    # Attacks
    "whose_weapon": "“{typed}” is a saved weapon. Say whose with `by`: {names}.",
    "unarmed": "{unit} has no saved weapon. Give it one with `/weapon add`.",
    "no_weapon_skill": "That weapon has no skill saved. Give `skill`, or save it again with one.",
    "no_attacks_for_you": "No attack is waiting for a unit of yours.",
    "no_dodge": "{unit} has no Dodge. Set one with `/edit unit`, or press another button.",
    "attack_answered": "That attack has already been answered, or was undone.",
    "dodged_too_many": "Give a whole number of hits dodged, from 0 to {hits}.",
    # Screens
    "not_for_ships": "{unit} is a Full Thrust ship. Its screen is changed by `/shields`, `/repair` and `/edit ship`.",
    "not_a_ship": "{unit} is a GURPS unit. Use `/edit unit` or `/edit shield`.",
    "no_screen": "That unit has no screen.",
    "kinetic_and_energy": "A screen cannot be both kinetic and energy. Leave out both for one that stops everything.",
    "screen_without_generators": "A screen needs at least one generator, and generators need a screen.",
    "cannot_shift": "Power shifts only on a split depleting screen, or an adjustable one. This is neither.",
    "already_adjusted": "This screen has already been adjusted this turn.",
    "same_facing": "A transfer needs two different facings.",
    "burned_out": "A burned-out facing takes and gives no power until a GM uses `/repair`.",
    "transfer_roll_failed": "This turn's transfer roll failed, so there are no transfers until the next.",
    "nothing_to_transfer": "Nothing more can be moved: {because}.",
    "transfer_amount": "The amount can be from 1 to {most}: {because}.",
    "no_transfer_skill": "This unit has no screen skill. Give `skill`, or set `engineering` with `/edit unit`.",
    "no_power_draw": "Diverting needs the screen's power draw. Set `power` with `/edit shield`, or use `drop`.",
    "too_little_power": "That would restore nothing: the least that can be restored costs {cost} MW.",
    "too_little_freed": "That frees too little power to restore anything. More comes from `drop:all` or `divert`.",
    "still_dropped": "The screen is dropped to recharge. It cannot be raised or recharged until that turn is over.",
    "already_recharged": "This unit has already recharged this turn.",
    "recharge_locked": "That cannot recharge while another facing is overcharged. Wait, or `/shift-power` back.",
    "already_full": "That is already at full strength.",
    "no_standing_order": "This unit has no standing order to cancel.",
    "recharges_itself": "{unit}'s shield recharges itself. If nothing hits it, turns until recovery starts: "
    "{starts}. Turns until it is full: {full}.",
    "recharged_itself": "{unit}'s shield recharges itself, and is full.",
    "nothing_to_restore": "There is nothing there to restore. A burned-out facing or a lost generator needs `/repair`.",
    "nothing_to_repair": "There is no burned-out facing or lost generator there to repair.",
    "ship_destroyed": "{unit} is destroyed. `/restore` gives it hull again.",
    "repairs_tried": "Every lost generator has had its one try this turn.",
    "nothing_to_shift": "No ship here has a screen or a weapon that a tech shift would change.",
    # The log
    "too_few_steps": "There are not that many steps to {to}. There are: {there_are}.",
    "no_steps": "There is nothing to {to}.",
    "not_your_step": "You may undo only your own command, while it is the newest. A GM can undo or `/amend` any.",
    "not_your_undo": "You may redo only what you undid yourself.",
    "not_newest": "Step {step} is no longer the newest. A GM can `/amend` it, or `/undo` back to it.",
    "already_undone": "Step {step} has already been undone.",
    "no_such_step": "Step {step} is not one of this encounter's last {most} live steps. `/log` shows their numbers.",
    "cannot_amend": "Step {step} opened the encounter, or is an amendment. Use `/undo`, or `/edit` the unit.",
    "amend_how": "Give either `void:true`, or a new `target`, `facing` or `damage`.",
    "already_void": "Step {step} has been voided already.",
    "cannot_correct": "Step {step} has no {options} to correct. Void it or, for an attack's hits, amend the attack.",
    "later_step_illegal": "That would make step {step} illegal: {cause} Amend or void that step first.",
    "no_such_fight": "This channel's fights are numbered up to {latest}. `/encounter history` lists them.",
    "report_too_large": "That report is larger than this server's upload limit. Give `unit` for a smaller one.",
    "offer_gone": "That question has been answered, or its turn has passed. Run the command again.",
    "offer_stale": "The fight has moved on since that was asked. Run the command again.",
    "unknown_button": "That button is from another release of the bot. Run the command again.",
    # Rulings
    "ruling_needs_target": "Say what is hit: a `target` in this channel, or a `dr`, with a `kind` if you like.",
    "dr_needed": "A {kind} shield needs a `dr`.",
    # Files
    "cannot_attach": "I need the Attach Files permission in this channel for that.",
    "download_failed": "Discord would not give me that file. Upload it again.",
    "unknown_file": f"That is not a file that I know. {_FILES}",
    "empty_file": f"That file is empty. {_FILES}",
    "picture_file": f"That is a picture, a PDF or a zip, not a saved character or ship. {_FILES}",
    "xml_file": f"That is XML, as the oldest GCS files are, or a web page. {_FILES} `/add` takes figures by hand.",
    "not_text": "That file is not UTF-8 text. Upload it as its program saved it, or save it again as UTF-8.",
    "cut_off_file": "That file is cut off before its end. Save it and upload it again.",
    "broken_json": "That file's JSON is broken at line {line}: {problem}. Save it again from its program.",
    "nested_too_deep": f"That file is nested far too deeply to be a character or a ship. {_FILES}",
    "saved_game": "That is a saved game. Upload a ship or a fleet from the ship builder instead.",
    "old_gcs": "That is a version {version} GCS file, which holds no computed figures. "
    "I read versions 2 to 5. `/add` takes figures by hand.",
    "new_gcs": "That is a version {version} GCS file. I read versions 2 to 5: ask whoever hosts me to upgrade.",
    "no_hull": "{ship} has no hull points in that file.",
    "newer_format": "That is format {version}, from a newer release; I read up to {known}. Ask my host to upgrade.",
    "bad_export": "That export is damaged: {problem}. Mend that, or export it again.",
    # The bot itself
    "already_applied": "That command has already been applied. `/log` shows it.",
    "database_locked": "Another program has my database locked. Try again in a moment.",
    "database_unwritable": "I cannot save: the disk is full, read-only or failing. Tell my host, then try again.",
    "shutting_down": "I am restarting. Try again in a minute.",
    "too_busy_for_a_form": "I was too busy to open the form in time. Press the button again.",
    "unknown_command": "That command is from another release of the bot. Reload Discord, and try again.",
    "unexpected": "Something went wrong on my side. It has been logged for whoever hosts me.",
    "unexpected_after": "That was saved, but I could not draw its card. `/log` shows it.",
}


def _worded(fact: object) -> str:
    if isinstance(fact, Refusal):
        return reason(fact)
    if isinstance(fact, Fraction):
        return figure(fact)
    if isinstance(fact, list | tuple):
        return ", ".join(map(_worded, fact))
    text = tidy(str(fact)[: 2 * _ECHO])
    return plain(text if len(text) <= _ECHO else f"{text[:_ECHO]}…")


def reason(refusal: Refusal) -> str:
    return WORDING[refusal.reason].format_map({name: _worded(fact) for name, fact in refusal.facts.items()})


def refusal_card(refusal: Refusal) -> Card:
    footer = "" if refusal.reason == "unexpected_after" else "Nothing has changed"
    return Card("", [reason(refusal)], footer, Tone.QUIET)
