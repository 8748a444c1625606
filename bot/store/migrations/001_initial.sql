-- The only place that holds a Discord user id. Keys are never reused, so a forgotten one stays nobody's.
CREATE TABLE people (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    discord_id INTEGER NOT NULL UNIQUE
);

CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    parent INTEGER,                             -- of a thread
    secret BLOB NOT NULL,                       -- the dice derive from it
    header TEXT NOT NULL,
    last_step INTEGER NOT NULL DEFAULT 0,
    permissions INTEGER NOT NULL DEFAULT 0,     -- the bot's, as of the last command
    revision INTEGER NOT NULL DEFAULT 0,        -- counts changes
    card_revision INTEGER NOT NULL DEFAULT 0,   -- the last change that the live card shows
    card_message INTEGER,
    card_round TEXT,
    remind_at REAL,
    reminded_turn INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX channels_by_guild ON channels (guild);
CREATE INDEX channels_to_remind ON channels (remind_at) WHERE remind_at IS NOT NULL;

-- Everyone who has taken part in a channel.
CREATE TABLE seats (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    person INTEGER NOT NULL,
    gm INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (channel, person)
) WITHOUT ROWID;

CREATE TABLE units (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    id INTEGER NOT NULL,
    unit TEXT NOT NULL,
    PRIMARY KEY (channel, id)
);

CREATE TABLE steps (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    id INTEGER NOT NULL,
    encounter INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'live' CHECK (state IN ('live', 'undone', 'abandoned')),
    author INTEGER NOT NULL,
    undone_by INTEGER,
    at INTEGER NOT NULL,
    message INTEGER,                            -- its public card
    amends INTEGER,                             -- the earlier step that it corrects or voids
    units TEXT NOT NULL,                        -- the ids of those that it names, as ,1,5,
    record BLOB NOT NULL,                       -- JSON, compressed with zlib
    PRIMARY KEY (channel, id)
);
CREATE INDEX steps_by_encounter ON steps (channel, encounter, id);
CREATE INDEX steps_undone ON steps (channel, id) WHERE state = 'undone';
CREATE INDEX amendments ON steps (channel, amends) WHERE amends IS NOT NULL;

-- Questions that were asked with buttons.
CREATE TABLE offers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    person INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    offer TEXT NOT NULL
);
CREATE INDEX offers_by_channel ON offers (channel);

CREATE TABLE roster (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,                   -- where it was saved: that channel's GMs know its secrets
    owner INTEGER NOT NULL,
    unit TEXT NOT NULL
);
CREATE INDEX roster_by_guild ON roster (guild);

-- Interactions that have been applied.
CREATE TABLE receipts (
    interaction INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
);

-- Channels and servers that have gone, and when their data follows them.
CREATE TABLE departures (
    kind TEXT NOT NULL CHECK (kind IN ('channel', 'guild')),
    id INTEGER NOT NULL,
    due INTEGER NOT NULL,
    PRIMARY KEY (kind, id)
);

CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
