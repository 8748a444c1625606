"""These are the words of the refusals about layers, traits, novas, spare shields and loot."""

_LAYERS = "`Barrier 50, rate 20; Plating 30, burn x2, overflow`"

WORDING = {
    # Weaknesses and traits
    "misspelt_kind": "“{typed}” looks like a slip for `{meant}`. If it is a damage word of your own, choose one that "
    "is less like it.",
    "not_a_damage_word": "“{typed}” cannot be a damage word, since damage text would not read it as one. "
    "Give a type, or one word of your own, such as `ion`.",
    "word_of_a_pool": "“{typed}” cannot be a damage word, since it has a meaning of its own in a layer's list.",
    "word_or_variant": "“{typed}” could be a word of the nova's damage, or a variant. For the variant, put a comma "
    "before it.",
    "nothing_passes_a_body": "Nothing lies behind a body for {kind} to pass to. To make it immune, give `{kind} x0`.",
    "nova_needs_damage": "A nova needs its damage, as in `nova 4d burn ex`.",
    "nova_has_no_location": "A nova goes off all round its wearer, so it cannot be aimed at the {location}.",
    "bad_amp": "An amp needs a whole percentage of the pool, from 1 to 100, as in `amp 25`.",
    "trait_needs_a_pool": "Only a video-game shield or a layer can have that trait: {traits}.",
    "never_recharges": "{unit}'s shield has a rate of 0, so it never recharges. `/restore` or a supply fills it.",
    # Layers and spare shields
    "bad_layer": f"I cannot read “{{typed}}” as a layer. Give a name in plain words and then its points: {_LAYERS}.",
    "stray_in_a_pool": "“{typed}” is no trait or figure that I know. A pool can have `rate 20`, `delay 3`, `overflow`, "
    "a weakness such as `ion x2`, a variant, and the traits `adaptive`, `nova 4d burn ex` and `amp 25`.",
    "weakness_or_layer": "“{typed}” could be a weakness or another layer. Put an x before a multiplier, and a "
    f"semicolon between layers: {_LAYERS}.",
    "a_pool_has_no_dr": "A pool's points come straight after its name, and it has no other DR. DR belongs to the "
    "unit's armor.",
    "not_a_variant": "“{typed}” is not a variant. `{option}` is an option of its own.",
    "only_a_layer_is_worn": "{unit}'s outermost bar is full. To fill its {layer}, give `layer:{layer}`.",
    "two_layers_of_one_name": "Two layers are called {layer}. Give each a name of its own.",
    "layer_named_for_a_bar": "A layer cannot be called {layer}, since a shield's or a body's own bar has that name.",
    "layer_named_for_a_figure": "A layer cannot be called {layer}, since that reads as one of a layer's figures.",
    "weakness_or_supply": "“{typed}” could be the spare shield's weakness or another supply. Write a weakness in small "
    "letters, and put a semicolon before another supply.",
    "layer_cannot_adjust": "{layer} cannot be adjustable. Only the shield itself has sides to reinforce.",
    "not_its_layer": "{supply} fills only a layer called {layer}, and {unit} has none.",
    "bad_spare_shield": "I cannot read “{typed}” as a shield. Give its kind and its DR, and then any other figures: "
    "`video-game 90, delay 4, rate 5`. The kinds are: {kinds}.",
    # Novas
    "no_nova_waits": "No nova is waiting there. It has gone off, was undone, or lapsed with its fight.",
    "nova_spares_its_wearer": "A nova spares its wearer, so leave {unit} out.",
    # Giving and taking
    "does_not_have": "{unit} has nothing called “{typed}” to part with. It has: {names}.",
    "has_too_few": "{unit} has only {has} of {item}.",
    "has_it_already": "That would be from {unit} to itself. Give `unit` for who has it, and `to` for who gets it.",
    "still_standing": "{unit} has not fallen, so nothing can be taken from it. Its own crew can `/give`.",
    "fallen_cannot_give": "{unit} has fallen, so it cannot give anything. {other}'s crew can take it with `/give`.",
    "has_a_last_shot": "{unit} still has its last shot of this round, so it keeps its gear until the next.",
    "loot_is_hidden": "What {unit} carries is hidden, like its other figures. A GM can `/give` it out, or reveal it.",
    "ships_keep_their_gear": "Only GURPS units have gear that can change hands.",
    "nobody_to_loot_with": "You have no GURPS unit on its feet that could take anything.",
    "loot_has_gone": "That is no longer there to take.",
    # Comparing weapons
    "odds_need_damage": "Give `damage`. Or give a GURPS `target` in this channel, to compare your weapons against it.",
    "nothing_to_compare": "You have no unit with a saved weapon to compare against {unit}. Give `damage`.",
}
