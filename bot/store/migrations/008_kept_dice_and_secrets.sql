-- The rolls of steps that have been undone, which come up again when they are made again.
CREATE TABLE kept_dice (
    id INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    fight INTEGER NOT NULL,
    first_step INTEGER NOT NULL,                -- the step in which these dice first fell, and the roll's place in it
    first_place INTEGER NOT NULL,
    step INTEGER NOT NULL,                      -- the last step to make this roll, and its place in that
    place INTEGER NOT NULL,
    round INTEGER NOT NULL,
    throw TEXT NOT NULL,
    UNIQUE (channel, step, place)
);
CREATE INDEX kept_dice_by_fight ON kept_dice (channel, fight);

-- The dice of a step that is undone now. They were not noted by roll, so they serve whatever its author rolls next.
INSERT INTO kept_dice
SELECT NULL, channel, encounter, id, 0, id, 0, 1, json_array(json_array('', 0, 0, ''), json(dice))
  FROM (SELECT *, json_extract(inflate(record), '$.data.dice') AS dice FROM steps WHERE state = 'undone')
 WHERE json_array_length(dice) AND amends IS NULL;

-- Whether the channel has ever had a masked or an unseen unit, whose figures its log then holds.
ALTER TABLE channels ADD COLUMN has_secrets INTEGER NOT NULL DEFAULT 0;
UPDATE channels SET has_secrets = EXISTS (
    SELECT 1 FROM steps, json_each(inflate(record), '$.data.after.units')
     WHERE channel = channels.id AND json_extract(value, '$.visibility') != 'open');
