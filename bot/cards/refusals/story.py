"""These are the words of the refusals about `When` lines, endings, the time between fights, and duels."""

WORDING = {
    # Reading a script
    "bad_condition": "I cannot read “{typed}” as a condition. Those are like `round 3 begins`, `round 8 ends`, "
    "`Warden is down`, `Warden is below 50%`, `Warden's shield is down`, `Drone* arrives`, `Lin reaches Console` "
    "and `Scan is full`.",
    "bad_effect": "I cannot read “{typed}” as an effect. Those are like `say Halt`, `reveal Sniper`, `Drone* arrives`, "
    "`Warden leaves` and `Guards win`. To `say` a semicolon, put the text in quotes.",
    "when_needs_an_effect": "A When line is a condition, a colon and an effect, as in `When round 8 ends: Guards win`. "
    "Put `Notes:` before a note of your own.",
    "bad_percentage": "Give a percentage from 1 to 100.",
    "bad_round": "Rounds are numbered from 1.",
    "round_is_past": "Round {round} is over, and this is round {now}. Give a later round.",
    "bad_clock": "Give a clock's name and then its size, as in `Clock: Scan 3`, or `Scan 1/3` if it has begun.",
    "clock_given_twice": "There is a clock called {name} already. Keep one.",
    "clock_is_running": "This fight has a clock called {name} already, at {filled}/{size}. Give the new one another "
    "name, or move the old one with Script, on your private `/status`.",
    "no_such_clock": "There is no clock called “{typed}”. A line such as `Clock: Scan 3`, outside any unit's block, "
    "makes one.",
    "names_nobody": "There is no unit or side called “{typed}”. There are: {names}.",
    "only_a_side_wins": "“{typed}” is not one side. Name the side that wins.",
    "nothing_to_test": "{unit} has no {lacks}, so that could never happen.",
    "mark_has_no_place": "{unit} is not on the map, so nobody could reach it. Give it a place, as in `At: 10,4`.",
    "is_here_already": "{unit} is there from the start, and no line has it leave, so it cannot arrive.",
    "lines_go_round": "Lines {lines} would set each other off for ever. Change one of them.",
    "line_sets_itself_off": "This line would set itself off for ever. Change its condition or its effect.",
    "never_arrives": "{unit} could never arrive, since that waits for a unit which has yet to arrive itself.",
    # Endings, and between fights
    "unit_is_absent": "{unit} has yet to arrive, or has left. A GM can bring it in with Script, on their private "
    "`/status`, or with a new When line in `/add text`.",
    "line_has_fired": "That line has fired already. `/undo` takes it back.",
    "not_decided": "The fight is going on. `/status` shows how it stands, and `/encounter end` ends it at any time.",
    "fight_has_passed": "That button is for another fight, or for another moment of this one. Use `/status`.",
    "fight_is_over": "This fight is over. Until a GM's `/scene` or `/encounter start` begins the next, you can use "
    "`/status`, `/edit`, `/restore`, `/repair`, `/weapon`, `/supply`, `/use` and `/give`.",
    "nobody_to_mend": "There is nothing to mend. A destroyed unit stays so, unless `/restore` names it.",
    "destroyed_as_is": "{unit} is destroyed, so it could not return as it is. `/restore` some HP first, or leave out "
    "`as-is`.",
    # Duels
    "duel_with_oneself": "You cannot duel yourself. Name another player as the `opponent`.",
    "duel_with_a_bot": "A bot cannot accept a duel. Name another player as the `opponent`.",
    "duel_needs_the_channel": "A fight is going on here. Duel in another channel or a thread, or once it has ended.",
    "duel_is_going_on": "A duel is going on here, and has no GM. Concede or `/encounter end` ends it.",
    "no_duel": "No duel is going on here. `/encounter duel` offers one.",
    "not_a_duellist": "A duel is going on here, and only its two players may act. A GM of the channel may stop it, "
    "with `/encounter end`.",
    "not_asked": "That request is for someone else to answer.",
    "own_request": "You cannot approve your own request. Decline withdraws it.",
    "request_stale": "The fight has changed since that was asked, so it can no longer be done. Decline it, and it can "
    "be asked afresh.",
    "duel_is_mustering": "The fleets have yet to appear. Press Play to bring yours in, and then Ready.",
    "muster_is_over": "The time for bringing in fleets is over. Press Play.",
    "ready_already": "You have pressed Ready, so your fleet is fixed. `/undo` takes that back, until your opponent is "
    "ready too.",
    "fleet_is_a_secret": "Anyone can read the roster, so save your units once both fleets have appeared.",
    "opponent_is_gone": "Your opponent has left, so nobody could approve that. `/encounter end` ends the duel.",
    "no_fleet": "You have no unit in this duel. Press Play to bring one in.",
    "fleet_not_placed": "Put these on the map first: {names}.",
    "not_your_fleet": "{unit} belongs to a player of a duel, so only they may do that.",
    "duel_is_plotted": "A duel keeps its plotted orders and its `trust:gm`.",
    "duel_has_two_sides": "In a duel, each player is one side, and alone runs its units.",
    "duel_has_no_script": "A duel has no GM, and so no When lines, goals, clocks or units that arrive later. Ask "
    "for a zone with `/zone`.",
    "duel_has_no_gm": "In a duel, nobody may {to}.",
    "duel_trusts_nobody": "A duel has the limits of `trust:gm`, so nobody may {what}.",
    "duel_stands": "That step of the duel stands. Until the fleets appear, a player may take back only their own "
    "newest step. After that, the two players can agree to take back more.",
    "duel_is_over": "That duel is over, so its steps stand.",
    "duel_stays_here": "A duel cannot be copied out, since it holds both players' secrets. `/roster save` keeps your "
    "own units.",
    "step_has_their_secrets": "Step {step} is by a unit whose figures you cannot see. Ask its crew to amend it.",
    "later_step_is_in_the_way": "That would make a later step illegal. Undo back to it instead.",
}
