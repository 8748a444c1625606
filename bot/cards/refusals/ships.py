"""Refusals about a Full Thrust ship's systems, point defence and fighters."""

_ARCS = "The arcs are F, FS, AS, A, AP and FP, and run clockwise, as in `FP-FS`."

WORDING = {
    # A list of systems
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
    # Naming one
    "no_systems": "That ship lists no systems. `/edit ship systems:` gives it some.",
    "not_on_the_sheet": "That ship has no {what} called “{typed}”. It has: {names}.",
    "one_system": "Give one system, and not “{typed}”.",
    "which_system": "Say which `system`: {names}.",
    "nothing_to_needle": "That ship's “{typed}” is already destroyed or spent. Name another system.",
    "already_lost": "That ship has no more “{typed}” left to lose.",
    "not_lost": "That ship has no more “{typed}” that is lost.",
    "beyond_repair": "A needle has destroyed “{typed}” beyond repair. `/edit ship repaired:` can overrule that.",
    "no_party": "No damage control party is left this turn. There is one for each 8 hull boxes, and each works once.",
    "too_few_parties": "There are not that many damage control parties. Left this turn: {left}.",
    # Firing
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
}
