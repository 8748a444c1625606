-- What units have done moves from a table of its own into the fight: the header's `acted`, and each unit's `last_attack`.
CREATE TEMP TABLE done AS
SELECT deeds.*, state FROM deeds JOIN steps ON steps.channel = deeds.channel AND steps.id = step WHERE state != 'abandoned';
CREATE INDEX temp.done_by_turn ON done (channel, turn);
CREATE INDEX temp.done_by_unit ON done (channel, unit, step);

UPDATE channels SET header = json_set(header, '$.data.acted', json((
    SELECT json_group_array(DISTINCT unit) FROM done
     WHERE channel = channels.id AND turn = json_extract(header, '$.data.turn') AND state = 'live')));

-- The newest steps get it too, so that undoing one takes its deed back.
CREATE TEMP TABLE recent AS
SELECT channel, steps.id AS step,
       json_extract(inflate(record), '$.data.before.header.turn') AS turn_before,
       json_extract(inflate(record), '$.data.after.header.turn') AS turn_after
  FROM channels JOIN steps ON channel = channels.id AND steps.id > last_step - 200;
CREATE INDEX temp.recent_by_step ON recent (channel, step);

UPDATE steps SET record = (
    SELECT deflate(json_set(inflate(record),
        '$.data.before.header.acted', json((SELECT json_group_array(DISTINCT unit) FROM done
                                             WHERE channel = recent.channel AND turn = turn_before AND step < recent.step)),
        '$.data.after.header.acted', json((SELECT json_group_array(DISTINCT unit) FROM done
                                            WHERE channel = recent.channel AND turn = turn_after AND step <= recent.step))))
      FROM recent WHERE recent.channel = steps.channel AND recent.step = steps.id)
 WHERE (channel, id) IN (SELECT channel, step FROM recent);

-- An attack counts as the newest live amendment has left it.
CREATE TEMP VIEW as_it_stands AS
SELECT channel, id AS step, coalesce((
           SELECT retake FROM retakes JOIN steps AS later ON later.channel = retakes.channel AND later.id = amendment
            WHERE retakes.channel = steps.channel AND step = steps.id AND later.state = 'live'
            ORDER BY amendment DESC LIMIT 1), record) AS record
  FROM steps;

UPDATE units SET unit = json_set(unit, '$.data.last_attack', json((
    SELECT json_extract(last_attacks(inflate(record)), '$."' || units.id || '"') FROM as_it_stands
     WHERE channel = units.channel
       AND step = (SELECT max(step) FROM done
                    WHERE channel = units.channel AND done.unit = units.id AND attacked AND state = 'live'))))
 WHERE (channel, id) IN (SELECT channel, unit FROM done WHERE attacked);

DROP VIEW as_it_stands;
DROP TABLE recent;
DROP TABLE done;
DROP TABLE deeds;

ALTER TABLE offers RENAME TO questions;
ALTER TABLE questions RENAME COLUMN offer TO question;
