-- The rolls of undone steps, which come up again when they are made again.
CREATE TABLE kept_dice (
    id INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    fight INTEGER NOT NULL,
    step INTEGER NOT NULL,
    author INTEGER NOT NULL,
    is_lent INTEGER NOT NULL,                   -- another roll has borrowed its dice, which only one may
    throw TEXT NOT NULL
);
CREATE INDEX kept_dice_by_fight ON kept_dice (channel, fight);

-- Whether the channel has ever had a masked or an unseen unit, whose figures its log then holds.
ALTER TABLE channels ADD COLUMN has_secrets INTEGER NOT NULL DEFAULT 0;
UPDATE channels SET has_secrets = EXISTS (
    SELECT 1 FROM steps, json_each(inflate(record), '$.data.after.units')
     WHERE channel = channels.id AND json_extract(value, '$.visibility') != 'open');
