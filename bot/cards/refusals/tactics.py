"""These are the words of the refusals about tactics, the enemy's turn, solo fights and balance."""

WORDING = {
    # A unit's tactic
    "unknown_tactic": "“{typed}” is not a tactic. They are `fight`, `nearest`, `attack Freighter`, `guard Freighter`, "
    "`go to Gate`, `hold` and `flee`. Any may end with `, flee below 30%`.",
    "tactic_needs_a_mark": "The tactic `{kind}` needs a name after it, as in `{kind} Freighter`.",
    "flight_is_a_percentage": "A unit flees below a share of its HP, not a number of points, as in `flee below 30%`.",
    "mark_is_a_zone": "{zone} is a zone, and only `go to` takes one. With that, the unit stays there and fires.",
    "tactic_names_itself": "{unit}'s tactic cannot name {unit} itself.",
    "mark_is_destroyed": "{unit} is destroyed, so no tactic can name it.",
    "mark_is_unseen": "{mark} is unseen, and a tactic goes only by what can be seen. Reveal it first.",
    "mark_of_the_other_game": "{unit} cannot attack {mark}, which is from the other game.",
    "in_a_tactic": "In the tactic of {unit}: {cause}",
    # The enemy's turn
    "nothing_to_plan": "None of the GMs' units has a turn to take now. `/status` shows who is awaited.",
    "nothing_to_run": "The units in the plan can do nothing, and the turn waits for those that you play by hand.",
    "plan_is_forgotten": "That plan is too old to be remembered. Press Plan again.",
    "enemy_is_the_gms": "Only a GM runs the enemy here. With `/encounter settings enemies:anyone`, players may too.",
    "not_the_enemys_turn": "The enemy's turn comes once every player has finished. `/status` shows who is awaited.",
    # Playing solo
    "solo_needs_a_seat": "No unit here has an open seat, so there are no heroes to play.",
    "is_solo_already": "You are playing this fight solo already. Press Play.",
    "others_are_playing": "Someone else is playing this fight, so it cannot be played solo. Try it in another channel.",
    "too_late_for_solo": "Someone has played or changed this fight, so only a GM can make it a solo one. Press Play to "
    "take a seat.",
    "solo_needs_a_gm": "With `trust:gm`, only a GM can make a fight a solo one. Press Play to take a seat.",
    "solo_has_no_gm": "While you play solo you are a player. `/encounter settings enemies:gm` makes you a GM again.",
    # Balance
    "balance_needs_a_server": "A balance needs a server that has the app, since fights and scenes are kept there.",
    "one_side_only": "Only one side here can fight, so there is nothing to weigh. Give the units their `side`.",
    "nobody_is_armed": "No unit here has a weapon with a skill, so nobody could win. `/weapon add` saves one.",
    "fight_is_decided": "This fight has a result already. Name a `scene` to weigh that from its start.",
    "balance_needs_a_gm": "{unit} has hidden figures, so only a GM can ask whether this fight is fair.",
    "balance_waits_for_an_answer": "{unit} has an attack with hidden figures to answer, so only a GM can ask now.",
    "balance_needs_the_party": "That scene is played with the party, so only a GM can ask whether it is fair.",
    "balance_is_running": "Another balance is being worked out, and one runs at a time. Try again in 20 seconds.",
    "balance_failed": "The process that plays the fights out stopped before it had finished. Try again.",
    "balance_too_slow": "This fight is so large that not one could be played out in 20 seconds.",
}
