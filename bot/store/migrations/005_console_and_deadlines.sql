ALTER TABLE channels ADD COLUMN deadline_at REAL;  -- while one runs
CREATE INDEX channels_with_deadlines ON channels (deadline_at) WHERE deadline_at IS NOT NULL;

ALTER TABLE channels ADD COLUMN told_of_auto_roll INTEGER NOT NULL DEFAULT 0;

-- The steps whose cards ask for an attack's answer, and those that ended its wait.
CREATE TABLE attacks (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    attack INTEGER NOT NULL,
    step INTEGER NOT NULL,
    asks INTEGER NOT NULL,
    PRIMARY KEY (channel, attack, step)
) WITHOUT ROWID;

-- The steps in which each unit attacked, or worked its screens.
CREATE TABLE deeds (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    unit INTEGER NOT NULL,
    step INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    attacked INTEGER NOT NULL,
    PRIMARY KEY (channel, unit, step)
) WITHOUT ROWID;
CREATE INDEX deeds_by_turn ON deeds (channel, turn);

-- What has been picked on a console, which is too much for its buttons' ids. They hold the label.
CREATE TABLE picks (
    id INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    person INTEGER NOT NULL,
    label INTEGER NOT NULL,                     -- made from its contents
    picks TEXT NOT NULL,
    UNIQUE (channel, person, label)
);
