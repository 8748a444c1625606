"""The words of the refusals that the rules of a fight give: on damage, attacks, screens, ships and the map."""

_GURPS = "`2d+2 pi`, `6dx5(2) burn` or `9 cr`"
_THRUST = "`beam 3`, `2x beam 2, torpedo` or a plain number"
_ARCS = "The arcs are F, FS, AS, A, AP and FP, and run clockwise, as in `FP-FS`."
_POINT = "Give x and y, such as `12,7` or `-3.5, 10`"

WORDING = {
    # Damage and dice
    "bad_damage": f"I cannot read “{{typed}}” as damage. Write it like {_GURPS}; the dice are six-sided.",
    "stray_damage": "I cannot place “{stray}” in “{typed}”, and will not guess. Give dice, add, multiplier, divisor "
    "and type, as in `6d+1x5(2) burn`, and join two damages as `2d cr linked 1d burn`.",
    "misspelt_damage": "I have no rule for “{word}” in “{typed}”. Did you mean `{meant}`? If not, leave the word out, "
    "or if it is your table's own, give a type before it.",
    "two_locations": "That names more than one location: {names}. Give one.",
    "bad_divisor": "The armor divisor in “{typed}” must be one positive number or ∞, as in `4d(2) pi` or `2d(0.5) cr`.",
    "strength_damage": "“{typed}” depends on ST. Give the dice that it comes to, as in `1d+2 cut`.",
    "leveled_damage": "“{typed}” depends on a level. Give the dice that it comes to, as in `3d burn`.",
    "affliction": f"“{{typed}}” is an affliction, which the table resolves. Damage looks like {_GURPS}.",
    "thrust_damage_on_gurps": f"“{{typed}}” reads as a Full Thrust weapon, but this is a GURPS unit. Try {_GURPS}.",
    "gurps_damage_on_ship": f"“{{typed}}” is GURPS damage, but this is a Full Thrust ship. Try {_THRUST}.",
    "neither_damage_nor_weapon": "“{typed}” is not damage, and {unit} has no weapon of that name. It has: {names}.",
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
    "wrong_number_of_dice": "That is not the right number of dice for this salvo, or some would be a hidden "
    "ship's own. Leave out `rolled` for mine.",
    "bad_wounding": "I cannot read “{typed}” as a wounding multiplier. Try `3`, `1.5` or `1/2`.",
    "bad_armor": "I cannot read “{typed}” as armor. Try `15`, `30/15*` for split DR, or `20/10/5` for a hull.",
    "bad_reach": "I cannot read “{typed}” as a reach. Give the yards for half damage and then the most, `150/1900`, "
    "or the most alone, `100`. For a melee weapon, give the likes of `C`, `1` or `1,2`.",
    "unknown_location": "There is no location called “{typed}”. They are: {names}.",
    "ambiguous_location": "“{typed}” could be more than one location: {names}. Say which.",
    "not_its_layers": "{unit} has {layers}, so give the boxes that are left in each layer, and no more than it has.",
    "bad_layers": "I cannot read “{typed}” as armor layers. Give the boxes, outermost first: `4,2`.",
    "armor_for_a_location": "Give a `location` together with its `armor`, or `armor:torso` to match the torso.",
    "bad_weakness": "I cannot read “{typed}” as weaknesses. Give each kind of damage as one word, with its multiplier: "
    "`burn x2, ion x0.5, viral passes`.",
    # Explosions
    "not_explosive": "Distances are for an explosion, and “{typed}” is none. Add `ex`, as in `6d cr ex [2d]`.",
    "bad_distance": "I cannot read “{typed}” as a distance. Give yards from the blast, 0 or more: `Tom@0, Ann@2.5`.",
    "distance_missing": "“{name}” has no distance. In a blast, give each its own: `Tom@0, Grunt*@3`.",
    "one_thrower": "A blast has one attacker. Give one in `by`, and a command for each.",
    "amend_a_blast": "Step {step} is a blast. Give its whole list in `target`, with distances: `Tom@0, Ann@3`.",
    # Injury and conditions
    "helpless": "{unit} is {condition}, and can do nothing. `/condition remove:true` clears that.",
    "helpless_cannot_dodge": "{unit} is {condition}, and cannot dodge. Take hits clears the attack.",
    "stunned": "{unit} is stunned, and cannot {to} until it recovers.",
    "roll_first": "{unit} owes an HT roll, and cannot {to} until it is made. Press Roll HT, which `/play` has too.",
    "one_condition": "Give one condition at a time, and not “{typed}”.",
    "misspelt_condition": "“{typed}” would be only a tag, with no rule. Did you mean `{meant}`?",
    "unknown_trait": "I cannot place “{stray}” in “{typed}”. The traits with rules are High Pain Threshold, Low Pain "
    "Threshold, No Brain, No Vitals, and with a level, Hard to Kill and Hard to Subdue: `hpt, hard to kill 2`. "
    "Unliving and its like go in `body`.",
    "traits_disagree": "“{typed}” gives two pain thresholds, or two levels of one trait. Give one.",
    "no_roll_owed": "No HT roll is owed there.",
    "no_such_condition": "That unit is not “{typed}”. Its conditions: {names}.",
    # Things that run out
    "weapon_empty": "{unit}'s {weapon} is empty. Reload it on the console, or with `/weapon reload`.",
    "no_ammo_counted": "{weapon} has no `ammo` saved, so it never needs reloading.",
    "already_loaded": "{weapon} is fully loaded.",
    "none_left": "{unit} has no {supply} left.",
    "no_use": "{supply} would restore nothing on {unit}, so it is kept.",
    "no_power": "{weapon} needs {needs} MW of power, and {left} of {spare} is left this turn: {takers}.",
    "never_enough_power": "{weapon} needs {needs} MW of power, and the unit has only {spare} spare.",
    "no_power_to_divert": "A point costs {cost} MW of power, and {left} is left this turn: {takers}.",
    # Attacks
    "turn_is_spent": "{unit} has had its action this turn.",
    "weapon_has_fired": "{unit} has fired its {weapon} this turn.",
    "too_many_targets": "Each target takes an attack, and that is more than {unit} has left. A turn allows it {most}.",
    "no_chance": "That attack has no chance: it would be rolled against less than 3, from {parts} and any size.",
    "cannot_be_aimed_there": "Only impaling, piercing and beams (burn with no `ex`) can be aimed at the {location}, "
    "and this is {damage}. Aim elsewhere, or use `/hit` to overrule that.",
    "out_of_reach": "Out of range: {weapon} has a reach of {reach} yards, and the range is {range}.",
    "skill_needed": "Damage that is no saved weapon needs a `skill` to roll against.",
    "whose_weapon": "“{typed}” is a saved weapon. Say whose with `by`: {names}.",
    "which_damage": "“{typed}” could be more than one saved weapon. Give its damage instead: {choices}.",
    "unarmed": "{unit} has no saved weapon. Give it one with `/weapon add`.",
    "no_weapon_skill": "That weapon has no skill saved. Give `skill`, or save it again with one.",
    "no_attacks_for_you": "No attack is waiting for a unit of yours.",
    "no_dodge": "{unit} has no Dodge. Set one with `/edit unit`, or press another button.",
    "destroyed": "{unit} is destroyed. `/restore` brings it back, and `/hit` can still deal damage in its name.",
    "destroyed_cannot_dodge": "{unit} is destroyed, and cannot dodge. Take hits clears the attack.",
    "answer_first": "{unit} has an attack to answer first, which lands on it as it was. "
    "Use the attack's card, or Answer attacks on `/status`.",
    "attack_answered": "That attack has already been answered, was undone, or lapsed with its fight.",
    "dodged_too_many": "Give a whole number of hits dodged, from 0 to {hits}.",
    # Screens
    "not_for_ships": "{unit} is a Full Thrust ship, and that is for GURPS units. "
    "Its screen is changed by `/shields`, `/repair` and `/edit ship`.",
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
    "nothing_to_restore": "There is nothing there to restore. A burned-out facing or a lost system needs `/repair`.",
    "nothing_to_repair": "There is no burned-out facing, lost generator or lost system there to repair.",
    "repairs_tried": "Every lost generator has had its one try this turn.",
    "nothing_to_shift": "No ship here has a screen or a weapon that a tech shift would change.",
    # Rulings
    "ruling_needs_target": "Say what is hit: a `target` in this channel, or a `dr`, with a `kind` if you like.",
    "salvo_and_gurps_kind": "“{typed}” reads as a Full Thrust weapon, but `kind:{kind}` is a GURPS shield. "
    "Use `kind:standard` or `kind:advanced`, or GURPS damage.",
    "roll_with_a_skill": "To roll against {skill}, give `skill:{skill}` and leave out `dice`.",
    "no_dice_to_roll": "“{typed}” has no dice in it. Write six-sided dice like `3d` or `2d+2`, or give `skill`.",
    "dr_needed": "A {kind} shield needs a `dr`.",
    # A ship's list of systems
    "bad_system": "I cannot read “{typed}” as a system. Put a comma between each and the next, as in "
    "`2x beam 3 FP-FS, pds, fire control, drive 4`.",
    "misspelt_system": "I have no rule for “{typed}”. Did you mean `{meant}`? If not, give it a less similar name.",
    "bad_arc": f"There is no arc “{{typed}}”. {_ARCS}",
    "bad_arcs_of_a_gun": f"I cannot read “{{typed}}” as the arcs of a {{gun}}. {_ARCS} Commas go between systems.",
    "has_no": "A {system} has no {what}.",
    "thrust_needed": "A drive needs its thrust, as in `drive 4`.",
    "one_drive": "A ship has one drive. List it once, with its whole thrust.",
    "loads_needed": "Say how many loads there are: `salvo launcher 3 loads`, or for several to share, "
    "`2x salvo launcher, magazine 6 loads`.",
    "which_missile": "Say which missile: `heavy missile`, `salvo rack` or `salvo launcher 3 loads`.",
    "fighters_need_a_hangar": "List a `hangar` for each fighter group, and `/launch` sends it out.",
    "has_its_own_option": "The screen, armor and hull are not listed in `systems`. They have options of their own.",
    # Naming one of a ship's systems
    "no_systems": "That ship lists no systems. `/edit ship systems:` gives it some.",
    "not_on_the_sheet": "That ship has no {what} called “{typed}”. It has: {names}.",
    "one_system": "Give one system, and not “{typed}”.",
    "which_system": "Say which `system`: {names}.",
    "nothing_to_needle": "That ship's “{typed}” is already destroyed or spent. Name another system.",
    "already_lost": "That ship has no more “{typed}” left to lose.",
    "not_lost": "That ship has no more “{typed}” that is lost.",
    "beyond_repair": "A needle has destroyed “{typed}” beyond repair. `/edit ship repaired:` can overrule that.",
    "no_party": "No damage control party is left this turn. Each works once a turn, and they are lost with the hull.",
    "too_few_parties": "There are not that many damage control parties. Left this turn: {left}.",
    # A ship's guns
    "no_guns": "{unit} has no weapon that it can fire. `/edit ship systems:` lists what it carries.",
    "nothing_fires": "Nothing can fire. {held}.",
    "nothing_left_to_fire": "{unit} has nothing left to fire this turn.",
    "too_few_guns": "That asks for {wanted} guns, and the ship has only {carried}.",
    "which_arc": "Say which `arc`: {arcs}.",
    "target_too_many": "That is a target too many. The ship's fire controls allow {most} a turn.",
    "no_fire_control": "The ship has no working fire control, so only its point defence can fire.",
    "not_at_fighters": "Only point defence and fighters can hurt a fighter group, and not {guns}.",
    "not_a_target_for_ships": "{unit} is a GURPS unit, and a Full Thrust ship's guns have no rule against it.",
    "amend_own_guns": "Step {step} fired the ship's own guns, so give `damage` as some of them. Or void it.",
    # Point defence
    "cannot_defend": "{unit} does not have {guns} ready to meet that attack.",
    "earlier_attack_first": "{unit} has an attack from an earlier turn to answer first.",
    "not_ordnance": "A ship cannot be waiting for “{typed}” like that. Only missiles, plasma bolts and fighters wait.",
    # Fighters
    "no_hangar": "{unit} has no hangar.",
    "no_group_aboard": "{unit} has no group left in a working hangar.",
    "no_group_out": "{unit} has no group out to recall.",
    "no_room_to_land": "{unit} has room for {room} groups in its working hangars. Recall fewer, or repair one.",
    "nowhere_to_land": "No carrier on {unit}'s side has an empty hangar that works.",
    "group_is_attacking": "{unit} cannot be recalled until its attack has been answered.",
    "group_has_attacked": "{unit} has already attacked this turn.",
    "group_is_spent": "{unit} has made its six attacks. `/launch recall:true` takes it back and rearms it.",
    # Positions on the map
    "bad_point": f"I cannot read “{{typed}}” as a point. {_POINT}.",
    "bad_heading": "A heading is a clock point from 1 to 12, where 12 is north, and not {typed}.",
    "bad_velocity": "A velocity is never negative. Turn the unit round instead.",
    "no_map": "No unit is on the map. `/place` one, and the fight has a map.",
    "off_the_map": "{unit} is not on the map. `/place` it first.",
    "no_range_off_the_map": "{unit} is not on the map, so there is no range. Give `range`, or `/place` it.",
    "no_scale": "The map has no scale, so it cannot tell who is caught. Give each distance, as in `Tom@0, Ann@3`, "
    "or have a GM set `/encounter settings scale:`.",
    # When orders can be given
    "not_plotted": "This fight has no sealed orders. `/move` moves a unit, or a GM can set "
    "`/encounter settings order:plotted`.",
    "orders_revealed": "This round's orders are revealed, and all have moved. Fire, and plot again next round.",
    "fire_after_the_move": "Orders come first. Fire once all have moved.",
    # Sealed orders
    "no_order_given": "Give an `order`, such as `P2+4` or `hold`, or a `launch`.",
    "orders_unread": "{unit} has sealed orders that you cannot read. Give an `order` too, and yours replace them all.",
    "bad_order": "I cannot read “{typed}” as an order. `P2+4` turns two points to port and adds 4 to velocity. "
    "`S1`, `-3` and `hold` work too, and so do `to 12,7`, `to Raider` and `away from Raider`.",
    "too_much_thrust": "That order needs thrust {needed}, and the drive has {thrust}.",
    "turn_too_sharp": "That turn is too sharp. With thrust {thrust}, the most points that it can turn is {most}.",
    "turned_last_move": "With thrust 1, it cannot turn twice running, and it turned last move.",
    "negative_velocity": "Velocity is never negative, and it is only {velocity} now.",
    "no_thrust": "It has no thrust to turn or change velocity with. Plot `to 12,7` or `to Raider`.",
    "has_thrust": "It moves by its thrust, so give a turn and a change of velocity, such as `P2+4`.",
    "too_far_to_go": "That point is {away} away, and it goes at most {most} in a turn.",
    "stunned_holds_course": "{unit} is stunned, so it holds course.",
    "its_own_mark": "Name a unit other than {unit} itself.",
    "unseen_mark": "That would show where {unit} is, and it is unseen. Give a point.",
    # Ordnance and fighters on the map
    "no_launcher": "{unit} has no salvo, heavy missile or plasma bolt to launch.",
    "not_launched": "“{typed}” is not launched at a point. That ship launches: {names}.",
    "which_launcher": "Say what to launch, as in `{example} at 12,7`. It has: {names}.",
    "cannot_launch": "That point is at range {range}, in arc {arc}, and it cannot be launched there. {held}.",
    "no_lock_on_an_ally": "{unit} is {ship}'s ally, so missiles would pass it by. `/edit unit` sets a `side`.",
    "no_lock_on_fighters": "{unit} is a fighter group, which ordnance passes by. Name a ship, or give a point.",
    "launch_with_orders": "Under plotted orders, {guns} goes with the order, by `/plot launch:`. Leave it out here.",
    "no_group_near": "{unit} has no group within 6 to recall.",
    "too_far_to_land": "{unit} must be within 6 of a carrier with room, to land.",
}
