-- Channels that have been told that the bot cannot post in them. The row goes once it can.
CREATE TABLE warnings (
    channel INTEGER PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    invited INTEGER NOT NULL                    -- whether the bot was a member of the server then
);
