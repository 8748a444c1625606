"""Refusals about the map and sealed orders."""

_POINT = "Give x and y, such as `12,7` or `-3.5, 10`"

WORDING = {
    # Positions
    "bad_point": f"I cannot read “{{typed}}” as a point. {_POINT}.",
    "bad_heading": "A heading is a clock point from 1 to 12, where 12 is north, and not {typed}.",
    "bad_velocity": "A velocity is never negative. Turn the unit round instead.",
    "no_map": "No unit is on the map. `/place` one, and the fight has a map.",
    "off_the_map": "{unit} is not on the map. `/place` it first.",
    "no_range_off_the_map": "{unit} is not on the map, so there is no range. Give `range`, or `/place` it.",
    "no_scale": "The map has no scale, so it cannot tell who is caught. Give each distance, as in `Tom@0, Ann@3`, "
    "or have a GM set `/encounter settings scale:`.",
    # When
    "not_plotted": "This fight has no sealed orders. `/place` moves a unit, or a GM can set "
    "`/encounter settings order:plotted`.",
    "orders_revealed": "This round's orders are revealed, and all have moved. Fire, and plot again next round.",
    "fire_after_the_move": "Orders come first. Fire once all have moved.",
    # Orders
    "no_order_given": "Give an `order`, such as `P2+4` or `hold`, or a `launch`.",
    "orders_unread": "{unit} has sealed orders that you cannot read. Give an `order` too, and yours replace them all.",
    "bad_order": "I cannot read “{typed}” as an order. `P2+4` turns two points to port and adds 4 to velocity. "
    "`S1`, `-3` and `hold` work too, and with no thrust, `to 12,7` or `to Raider`.",
    "too_much_thrust": "That order needs thrust {needed}, and the drive has {thrust}.",
    "turn_too_sharp": "That turn is too sharp. With thrust {thrust}, the most points that it can turn is {most}.",
    "turned_last_move": "With thrust 1, it cannot turn twice running, and it turned last move.",
    "negative_velocity": "Velocity is never negative, and it is only {velocity} now.",
    "no_thrust": "It has no thrust to turn or change velocity with. Plot `to 12,7` or `to Raider`.",
    "has_thrust": "It moves by its thrust, so give a turn and a change of velocity, such as `P2+4`.",
    "too_far_to_go": "That point is {away} away, and a fighter group goes at most {most}.",
    "stunned_holds_course": "{unit} is stunned, so it holds course.",
    "its_own_mark": "Name a unit other than {unit} itself.",
    "unseen_mark": "That would show where {unit} is, and it is unseen. Give a point.",
    # Ordnance and fighters
    "no_launcher": "{unit} has no salvo, heavy missile or plasma bolt to launch.",
    "not_launched": "“{typed}” is not launched at a point. That ship launches: {names}.",
    "which_launcher": "Say what to launch, as in `{example} at 12,7`. It has: {names}.",
    "cannot_launch": "That point is at range {range}, in arc {arc}, and it cannot be launched there. {held}.",
    "launch_with_orders": "Under plotted orders, {guns} goes with the order, by `/plot launch:`. Leave it out here.",
    "no_group_near": "{unit} has no group within 6 to recall.",
    "too_far_to_land": "{unit} must be within 6 of a carrier with room, to land.",
}
