"""The words of the refusals about using the bot: names, people, turns, the log, the console and uploads."""

_FILES = (
    "I read stat blocks and scenes as text, GCS characters (versions 2 to 5), ftLibShip ships and fleets, "
    "and my own exports."
)
_NOT_A_CHARACTER = "not a character. Upload a character sheet (.gcs), or enter the figures with `/add`."

WORDING = {
    # Names and limits
    "over_limit": "That is past the limit of {most} {of}.",
    "empty_name": "A name needs at least one visible character.",
    "name_taken": "There is already a unit named {name}. Pick another name.",
    "unknown_name": "There is no {what} called “{typed}”. Nearest: {names}.",
    "ambiguous_name": "“{typed}” could be more than one {what}: {names}. Type more of the name.",
    "none_to_name": "There is no {what} called “{typed}”, and none to choose from yet.",
    "no_match": "No {what}'s name starts with “{typed}”.",
    "one_only": "There is no {what} called “{typed}”. This option takes one {what}, not a list.",
    "listed_twice": "That list has {name} more than once.",
    "all_destroyed": "Every unit that the pattern matches is destroyed.",
    "all_down": "Every unit that the pattern matches is down: destroyed, out, unconscious or stunned.",
    "part_refused": "{unit}: {cause}",
    "bad_whole": "I cannot read “{typed}” as the {what}. Give a whole number, such as `3` or `-2`.",
    "bad_count": "I cannot read “{typed}” as the {what}. Give a whole number, {least} or more.",
    "bad_measure": "I cannot read “{typed}” as the {what}. Give a number, such as `12` or `7.5`.",
    "yes_or_no": "I cannot read “{typed}”. For {what}, give `yes` or `no`.",
    "which_unit": "Say which unit, with `{option}`: {names}.",
    "which_weapon": "Say which `weapon`: {names}.",
    "which_facing": "Say which `facing`: {facings}.",
    "which_way": "Say how to recharge, with `divert` or `drop`.",
    "no_such_facing": "This screen has no “{typed}” facing. It has: {facings}.",
    "unit_gone": "That unit is no longer in the fight.",
    "options_do_not_apply": "Leave out {options}: {why}.",
    "nothing_given": "Give at least one option to change.",
    "already_so": "That is how things already are.",
    "shield_needs_a_figure": "Give the shield's figure too: `dr` in a command, or `Shield: {kind} 20` in a stat block.",
    "too_high": "`{option}` can be at most {most} here.",
    "one_location": "A hit lands on one `location`, and “{typed}” is several.",
    "which_points": "I cannot tell which numbers in “{typed}” make a point. Begin each launch with `at`, "
    "as in `at 3,5; at 4,5`.",
    "no_weapon_to_rule_on": "I cannot read “{typed}” as damage, and no unit of yours here has a weapon of that name. "
    "Give the damage itself, such as `3d(2) burn`, or for Full Thrust, `beam 3`.",
    "salvo_and_dr": "“{typed}” is a Full Thrust weapon. Leave out `dr`: a Full Thrust ship takes kind, level, armor "
    "and hp. For a GURPS screen, give GURPS damage.",
    # One attacker with several targets
    "too_few_shots": "{unit}'s {weapon} has too few shots left for {targets} targets. Give at most {left}, "
    "with `shots:1`.",
    "bursts_too_long": "{unit}'s {weapon} would run out before the last target, with only {left} shots left. "
    "Give `shots:{shots}`, or fewer targets.",
    "power_for_fewer": "{weapon} needs {needs} MW of power for each target, and {left} is left this turn. "
    "That is enough for only {most}.",
    "group_has_one_target": "{unit} attacks one target a turn, with all of its fighters. Give one `target`.",
    # Where and who
    "in_a_dm": "Fights live in a server's channels. Here you can use `/ruling`, `/roll` and `/help`.",
    "not_this_servers": "Fights need the app added to the server. Here you can use `/ruling`, `/roll` and `/help`.",
    "no_encounter": "No encounter is going on here. `/add` a unit, or try `/encounter example`.",
    "vacant": "That needs a GM, and this channel has none. You can name yourself with `/encounter gm`.",
    "needs_manage_server": "That needs a GM, and this channel has none. It has secrets, so only a member with "
    "Manage Server can appoint one, with `/encounter gm`.",
    "gm_only": "Only a GM may {to}. Ask one of this channel's GMs.",
    "trust_gm": "This encounter has `trust:gm`, so only a GM may {what}.",
    "not_crew": "Only {unit}'s crew or a GM may do that. They can add you with `/crew`. `/play` has any open seats.",
    "senior_crew": "They were in {unit}'s crew before you, so only they, its owner or a GM may take them off.",
    "request_gone": "That request has been answered or withdrawn, or its fight is over.",
    "no_unit_of_yours": "You have no unit in this fight. `/play` offers the open seats, or takes a unit of your own.",
    "seat_taken": "That seat is no longer open.",
    "joined_already": "You have a unit in this fight already.",
    "masked": "{unit} is masked: only its crew and the GMs may use its figures.",
    "no_figures": "Those figures are only for the unit's crew and the GMs.",
    "cannot_appoint": "Only a GM, or a member with Manage Server, may change this channel's GMs.",
    "not_gm_there": "Units can only be brought from a channel of this server in which you are a GM.",
    "other_gms": "That would show hidden units to a GM of this channel who is not one there. "
    "Change either channel's GMs with `/encounter gm`, or leave those units behind with `keep`.",
    "not_your_entry": "The roster's {name} is someone else's: only they or a GM can delete it, to free the name.",
    "entry_changed": "That roster entry has changed since you were asked. Run the command again.",
    # Turns
    "next_is_not_yours": "Only a GM moves time on, or a crew on its own turn. `/done` says that you have acted.",
    "not_your_turn": "It is not your turn. `/status` shows whose it is.",
    "nobody_up": "Nobody is up yet. A GM's `/next` begins the next turn.",
    "side_has_yet_to_act": "Others on your side have yet to act. The last `/done` passes the turn.",
    "said_done": "Your turn is over, since you have said Done.",
    "already_done": "You are already marked as done.",
    "turn_over": "That turn has already passed. Use the newest card, or `/status`.",
    # The log
    "too_few_steps": "There are not that many steps to {to}. There are: {there_are}.",
    "no_steps": "There is nothing to {to}.",
    "not_your_step": "You may undo only your own command, while it is the newest. A GM can undo or `/amend` any.",
    "not_your_undo": "You may redo only what you undid yourself.",
    "not_newest": "Step {step} is no longer the newest. A GM can `/amend` it, or `/undo` back to it. "
    "`/log` lists the later steps, even those with no card.",
    "already_undone": "Step {step} has already been undone.",
    "no_such_step": "Step {step} is not one of this encounter's last {most} live steps. `/log` shows their numbers.",
    "cannot_amend": "Step {step} opened the encounter, or is an amendment. Use `/undo`, or `/edit` the unit.",
    "amend_how": "Give either `void:true`, or a new `target`, `facing`, `damage` or `location`.",
    "already_void": "Step {step} has been voided already.",
    "cannot_correct": "Step {step} has no {options} to correct. Void it, and play it again.",
    "several_targets": "Step {step} has several targets, so I cannot tell which to change. Void it, and play it again.",
    "unlike_weapons": "That step's attackers do not all have the same “{typed}”. Give its damage instead.",
    "later_step_illegal": "That would make step {step} illegal: {cause} Amend or void that step first.",
    "no_such_fight": "This channel's fights are numbered up to {latest}. `/encounter history` lists them.",
    "report_too_large": "That report is larger than this server's upload limit. Give `unit` for a smaller one.",
    "question_gone": "That question has been answered, or its turn has passed, or a GM has changed. "
    "Run the command again.",
    "question_stale": "The fight has moved on since that was asked. Run the command again.",
    "unknown_button": "That button is from another release of the bot. Run the command again.",
    # The console
    "not_your_console": "That console is someone else's. `/play` opens your own.",
    "not_listed": "That {what} is no longer on offer.",
    "no_targets": "There is nobody left to fire at.",
    "different_games": "GURPS units and Full Thrust ships cannot fire together.",
    # The bot itself
    "already_applied": "That command has already been applied. `/log` shows it.",
    "database_locked": "Another program has my database locked. Try again in a moment.",
    "database_unwritable": "I cannot save: the disk is full, read-only or failing. Tell my host, then try again.",
    "shutting_down": "I am restarting. Try again in a minute.",
    "too_busy_for_a_form": "I was too busy to open the form in time. Try again.",
    "unknown_command": "That command is from another release of the bot. Reload Discord, and try again.",
    "unexpected": "Something went wrong on my side. It has been logged for whoever hosts me.",
    # Uploads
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
    "too_many_entries": "That file has over {most} entries, far more than I read. Upload a smaller one, or use `/add`.",
    "gcs_template": "That is a GCS template or loot sheet, not a character. "
    "Apply it to a character in GCS and upload that sheet (.gcs), or enter the figures with `/add`.",
    "gcs_library": "That is a GCS library, a list of traits, skills, spells, equipment, modifiers or notes, and "
    + _NOT_A_CHARACTER,
    "gcs_settings": f"That is a GCS settings file, such as a body type or a set of attributes, and {_NOT_A_CHARACTER}",
    "foundry_file": "That is a Foundry VTT actor or item, which I cannot read. "
    "Upload the GCS sheet (.gcs) that it came from, or enter the figures with `/add`.",
    "gca_file": "That is a GURPS Character Assistant (GCA) file, which I cannot read. "
    "Enter the figures with `/add`, or build the character in GCS and upload that sheet (.gcs).",
    "ftjava_file": "That looks like an FTJava ship or scenario, which I cannot read. "
    "Enter the figures with `/add full-thrust`, or build the ship in ftShipBuilder and upload its JSON.",
    "old_gcs": "That is a version {version} GCS file, which holds no computed figures. "
    "I read versions 2 to 5. `/add` takes figures by hand.",
    "new_gcs": "That is a version {version} GCS file. I read versions 2 to 5: ask whoever hosts me to upgrade.",
    "no_hull": "{ship} has no hull points in that file.",
    "newer_format": "That is format {version}, from a newer release; I read up to {known}. Ask my host to upgrade.",
    "export_too_large": "This encounter needs a file of over {most} bytes, or too many entries to be read again. "
    "Answer the attacks that are waiting, or remove some units, and export it then.",
    "bad_export": "That export is damaged. In {part}, {problem}. Mend that, or export it again.",
    "bad_export_value": "That export is damaged. In {part}: {why}",
}
