-- The servers that the bot was in when it last looked. One that it is no longer in has removed it.
CREATE TABLE memberships (
    guild INTEGER PRIMARY KEY
);

-- Until now, a server that never had the bot was taken for one that had removed it, and nothing tells the two apart.
DELETE FROM departures WHERE kind = 'guild';
