"""These are the words of the refusals about effects, zones, moving and melee."""

WORDING = {
    # Effects and conditions
    "unknown_effect": "I know no effect called “{typed}”. The effects are `to hit -3`, `to be hit -2`, `dodge +1`, "
    "`dr +5`, `screen +1`, `each turn 1d burn`, `no recharge`, `screens down` and `blocks fire`, with commas between.",
    "effect_needs_a_sign": "Is that `{effect} +{figure}` or `{effect} -{figure}`? Give the sign.",
    "effects_come_to_nothing": "“{typed}” adds up to no effect. Give `none` if you mean that.",
    "effect_of_the_other_game": "“{effect}” would do nothing to {unit}, since its game has no such rule.",
    "has_its_own_rule": "{condition} has a rule of its own. Give the effects to a condition with another name.",
    "not_a_ships_condition": "{unit} is a Full Thrust ship, and cannot be {condition}.",
    "only_a_zone_blocks": "Only a zone can block fire. A GM adds one with `/zone`.",
    "no_recharge": "{unit} cannot recharge, because of {because}. Only a supply can restore its shield.",
    # Zones
    "zone_needs_a_place": "Give the zone a place with `at`, or an `effect` that covers the whole fight.",
    "wall_needs_a_place": "A zone that blocks fire needs a place. Give `at` and `radius`.",
    "zone_exists": "There is a zone called {name} already. Give the new one another name, or change it with `/zone`.",
    "not_of_a_zone": "I cannot place “{typed}”. A zone takes `At`, `Radius`, `Effect` and `Visibility`, as in "
    "`Zone: Nebula; At: 5,10; Radius: 6; Effect: to hit -3`.",
    "figures_after_a_zone": "I cannot tell whether this is for the zone above it or for a unit. Keep a zone's keys "
    "together with no blank line, and begin a unit with its name.",
    "zone_in_a_line": "{zone} is a zone. A unit can reach one zone, and an effect can reveal one, as in `reveal Mines; "
    "reveal Pit`.",
    "unit_or_zone": "{name} is both a unit and a zone, so I cannot tell which is meant. Rename one, or give a point.",
    "zone_gone": "That zone is no longer there.",
    "zone_is_everywhere": "{zone} covers the whole fight, so there is no moving to it or from it.",
    "duel_has_no_unseen_zone": "A duel has no GM, and so no unseen zones.",
    "line_is_blocked": "{unit} has no line of fire to {target}, since {zone} is in the way. Move, or choose another "
    "target.",
    # Moving
    "no_move": "{unit} has no Move and no thrust. Give it one with `/edit unit`, or `/place` it.",
    "has_moved": "{unit} has already moved this turn, or has got up in place of moving.",
    "is_there_already": "That move would leave {unit} where it is.",
    "move_is_plotted": "This fight has plotted orders, so seal the move with `/plot`.",
    "behind_needs_a_zone": "A unit can get behind only a zone. For a point, leave out `behind`.",
    "nobody_to_hide_from": "{unit} has no enemy on the map to hide from. Give a point.",
    "moved_too_far_to_aim": "{unit} has moved more than a step this turn, and so cannot aim.",
    # Melee
    "out_of_melee": "{target} is {range} yd away from {unit}, whose {weapon} reaches {reach}. Move closer first.",
    "only_against_melee": "A {defence} works only against a melee weapon. Dodge, or take the hits.",
    "one_block_a_turn": "{unit} has already blocked in that turn. Choose another defence.",
    "no_such_defence": "{unit} has no {defence}. Set one with `/edit unit`, or press another button.",
}
