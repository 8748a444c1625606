-- The bulky parts of units, such as a list of weapons. Units and steps hold only a part's label.
CREATE TABLE parts (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    label TEXT NOT NULL,                        -- made from its contents
    part TEXT NOT NULL,
    PRIMARY KEY (channel, label)
);

INSERT OR IGNORE INTO parts SELECT channel, key, value FROM units, json_each(weapon_lists(unit));
UPDATE units SET unit = with_weapon_labels(unit);

INSERT OR IGNORE INTO parts SELECT channel, key, value FROM steps, json_each(weapon_lists(inflate(record)));

-- Each step that an amendment changed, as it was played again.
CREATE TABLE retakes (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    step INTEGER NOT NULL,
    amendment INTEGER NOT NULL,                 -- the row counts while this step is live
    retake BLOB NOT NULL,                       -- JSON, compressed with zlib
    PRIMARY KEY (channel, step, amendment)
);

INSERT INTO retakes
SELECT channel, key, steps.id,
       deflate(with_weapon_labels(json_object('version', 1, 'data', json(value))))
  FROM steps, json_each(inflate(record), '$.data.retakes')
 WHERE amends IS NOT NULL;

UPDATE steps SET record = deflate(with_weapon_labels(json_set(
    json_remove(inflate(record), '$.data.retakes'), '$.data.retaken',
    json((SELECT json_group_array(CAST(key AS INTEGER)) FROM json_each(inflate(record), '$.data.retakes'))))));

-- For a question that offers a whole fight: the keys of those whom it would seat, as a JSON list.
ALTER TABLE offers ADD COLUMN guests TEXT;

-- A question lasts for a turn of its fight.
DELETE FROM offers WHERE turn != (SELECT json_extract(header, '$.data.turn') FROM channels WHERE id = channel);
