-- The highest number that a turn has had, even one that was undone. No step begins more than one turn.
ALTER TABLE channels ADD COLUMN last_turn INTEGER NOT NULL DEFAULT 0;
UPDATE channels SET last_turn = last_step;

-- For a GM: the ids of the units that they ran when they were appointed, as a JSON list.
ALTER TABLE seats ADD COLUMN units_as_player TEXT NOT NULL DEFAULT '[]';

DROP INDEX amendments;
CREATE INDEX amendments_by_id ON steps (channel, id, amends) WHERE amends IS NOT NULL;

-- Units that have left, since who may see a unit's past goes by how it was last.
CREATE TABLE partings (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    unit INTEGER NOT NULL,
    step INTEGER NOT NULL,                      -- the row counts while this step is live
    ref TEXT NOT NULL,                          -- as it left, or as it joined the next fight under a new id
    PRIMARY KEY (channel, unit, step)
) WITHOUT ROWID;

CREATE TEMP VIEW partings_so_far AS
SELECT channel, steps.id AS step, gone.key AS unit, record,
       json_extract(inflate(record), '$.data.before.units."' || gone.key || '"') AS was
  FROM steps, json_each(inflate(record), '$.data.after.units') AS gone
 WHERE amends IS NULL AND gone.type = 'null';

INSERT INTO partings
SELECT channel, unit, step, json_object('version', 1, 'data', json(coalesce(
           (SELECT json_extract(joined.value, '$.unit')
              FROM json_each(inflate(record), '$.data.events') AS joined
             WHERE json_extract(joined.value, '$.unit.name') = json_extract(was, '$.name')
               AND json_extract(inflate(record), '$.data.action.type') = 'start'
               AND EXISTS (SELECT 1 FROM json_each(inflate(record), '$.data.action.units') AS kept
                            WHERE json_extract(kept.value, '$.id', '$.name') = json_extract(was, '$.id', '$.name'))),
           json_object('id', json_extract(was, '$.id'), 'name', json_extract(was, '$.name'),
                       'visibility', json_extract(was, '$.visibility'), 'crew', json_extract(was, '$.crew')))))
  FROM partings_so_far;

DROP VIEW partings_so_far;

-- What players have asked for under trust:gm.
CREATE TABLE approvals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    person INTEGER NOT NULL,
    fight INTEGER NOT NULL,
    approval TEXT NOT NULL
);
CREATE INDEX approvals_by_channel ON approvals (channel);

-- Steps that someone has yet to be told of, in private.
CREATE TABLE news (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    person INTEGER NOT NULL,
    step INTEGER NOT NULL,
    PRIMARY KEY (channel, person, step)
) WITHOUT ROWID;
