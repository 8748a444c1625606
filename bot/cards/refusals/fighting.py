"""Refusals about damage, dice, attacks, screens and rulings."""

_GURPS = "`2d+2 pi`, `6dx5(2) burn` or `9 cr`"
_THRUST = "`beam 3`, `2x beam 2, torpedo` or a plain number"

WORDING = {
    # Damage and dice
    "bad_damage": f"I cannot read “{{typed}}” as damage. Write it like {_GURPS}; the dice are six-sided.",
    "stray_damage": "I cannot place “{stray}” in “{typed}”, and will not guess. Give one damage at a time, "
    "as dice, add, multiplier, divisor and type: `6d+1x5(2) burn`.",
    "misspelt_damage": "I have no rule for “{word}” in “{typed}”. Did you mean `{meant}`? If not, leave the word out.",
    "bad_divisor": "The armor divisor in “{typed}” must be one positive number or ∞, as in `4d(2) pi` or `2d(0.5) cr`.",
    "strength_damage": "“{typed}” depends on ST. Give the dice that it comes to, as in `1d+2 cut`.",
    "leveled_damage": "“{typed}” depends on a level. Give the dice that it comes to, as in `3d burn`.",
    "affliction": f"“{{typed}}” is an affliction, which the table resolves. Damage looks like {_GURPS}.",
    "thrust_damage_on_gurps": f"“{{typed}}” reads as a Full Thrust weapon, but this is a GURPS unit. Try {_GURPS}.",
    "gurps_damage_on_ship": f"“{{typed}}” is GURPS damage, but this is a Full Thrust ship. Try {_THRUST}.",
    "bad_salvo": f"I cannot read “{{typed}}” as a Full Thrust weapon. Try {_THRUST}. The weapons are: {{weapons}}.",
    "misspelt_gun": f"I cannot read “{{typed}}” as a Full Thrust weapon. Did you mean `{{meant}}`? Try {_THRUST}.",
    "bad_class": "A {gun} needs a class of {classes}, as in `{gun} {example}`.",
    "classless": "A {gun} has no class. For several, write `2x {gun}`.",
    "out_of_range": 'Out of range: {gun} reaches {reach}", and the range is {range}".',
    "range_needed": "A Full Thrust attack needs `range`, in inches.",
    "bad_rolled": "I cannot read “{typed}” as dice. Give each die, as in `4 5 6`.",
    "not_a_die": "A die cannot show {face}. Give each die from 1 to 6, as in `4 5 6`, and not their total.",
    "bad_total": "3d6 cannot total {total}. Give the three dice, or a total from 3 to 18.",
    "too_few_dice": "Too few dice: you entered {entered}, and this needs at least {needed}.",
    "too_many_dice": "Too many dice: you entered {entered}, and this needs {needed}.",
    "wrong_number_of_dice": "That is not the right number of dice for this salvo. Leave out `rolled` for mine.",
    "bad_wounding": "I cannot read “{typed}” as a wounding multiplier. Try `3`, `1.5` or `1/2`.",
    "bad_armor": "I cannot read “{typed}” as armor. Try `15`, `30/15*` for split DR, or `20/10/5` for a hull.",
    "bad_reach": "I cannot read “{typed}” as a reach. Give the yards for half damage and then the most: `150/1900`.",
    "unknown_location": "There is no location called “{typed}”. They are: {names}.",
    "ambiguous_location": "“{typed}” could be more than one location: {names}. Say which.",
    "bad_layers": "I cannot read “{typed}” as armor layers. Give the boxes, outermost first: `4,2`.",
    # Attacks
    "whose_weapon": "“{typed}” is a saved weapon. Say whose with `by`: {names}.",
    "which_damage": "“{typed}” could be more than one saved weapon. Give its damage instead: {choices}.",
    "unarmed": "{unit} has no saved weapon. Give it one with `/weapon add`.",
    "no_weapon_skill": "That weapon has no skill saved. Give `skill`, or save it again with one.",
    "no_attacks_for_you": "No attack is waiting for a unit of yours.",
    "no_dodge": "{unit} has no Dodge. Set one with `/edit unit`, or press another button.",
    "destroyed": "{unit} is destroyed. `/restore` brings it back, and `/hit` can still deal damage in its name.",
    "destroyed_cannot_dodge": "{unit} is destroyed, and cannot dodge. Take hits clears the attack.",
    "answer_first": "{unit} has an attack to answer first, which lands on its screens as they were. "
    "Use the attack's card, or Answer attacks on `/status`.",
    "attack_answered": "That attack has already been answered, was undone, or lapsed with its fight.",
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
    "burned_out": "What is burned out ({facings}) takes and gives no power until a GM uses `/repair`.",
    "transfer_roll_failed": "This turn's transfer roll failed, so there are no transfers until the next.",
    "nothing_to_transfer": "Nothing more can be moved: {because}.",
    "transfer_amount": "The amount can be from 1 to {most}: {because}.",
    "no_transfer_skill": "This unit has no screen skill. Give `skill`, or set `engineering` with `/edit unit`.",
    "no_power_draw": "Diverting needs the screen's power draw. Set `power` with `/edit shield`, or use `drop`.",
    "too_little_power": "That would restore nothing: the least that can be restored costs {cost} MW.",
    "too_little_freed": "That frees too little power to restore anything. More comes from `drop:all` or `divert`.",
    "still_dropped": "What is dropped to recharge ({facings}) stays down until that turn is over. "
    "Until then, only `divert` can add points.",
    "already_recharged": "This unit has already recharged this turn.",
    "recharge_locked": "That ({facings}) cannot recharge while another facing is overcharged. "
    "Wait, or `/shift-power` back.",
    "already_full": "That is already at full strength ({facings}).",
    "no_standing_order": "This unit has no standing order to cancel.",
    "recharges_itself": "{unit}'s shield recharges itself. If nothing hits it, turns until recovery starts: "
    "{starts}. Turns until it is full: {full}.",
    "recharged_itself": "{unit}'s shield recharges itself, and is full.",
    "nothing_to_restore": "There is nothing there to restore. A burned-out facing or a lost generator needs `/repair`.",
    "nothing_to_repair": "There is no burned-out facing or lost generator there to repair.",
    "repairs_tried": "Every lost generator has had its one try this turn.",
    "nothing_to_shift": "No ship here has a screen or a weapon that a tech shift would change.",
    # Rulings
    "ruling_needs_target": "Say what is hit: a `target` in this channel, or a `dr`, with a `kind` if you like.",
    "salvo_and_gurps_kind": "“{typed}” reads as a Full Thrust weapon, but `kind:{kind}` is a GURPS shield. "
    "Use `kind:standard` or `kind:advanced`, or GURPS damage.",
    "roll_with_a_skill": "To roll against {skill}, give `skill:{skill}` and leave out `dice`.",
    "no_dice_to_roll": "“{typed}” has no dice in it. Write six-sided dice like `3d` or `2d+2`, or give `skill`.",
    "dr_needed": "A {kind} shield needs a `dr`.",
}
