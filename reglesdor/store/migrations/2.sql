-- Games that count in no result. Not a column of sessions, where a window of format 1 that is
-- still open inserts by position.
CREATE TABLE set_aside (
    session TEXT PRIMARY KEY REFERENCES sessions
) WITHOUT ROWID;
