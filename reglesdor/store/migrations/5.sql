-- A random mark each time that a participant is erased from a game. A copy of the game that lacks it may still name them.
CREATE TABLE erasures (
    session TEXT NOT NULL REFERENCES sessions,
    mark TEXT NOT NULL,
    PRIMARY KEY (session, mark)
) WITHOUT ROWID;
