-- What people said about a rule. Kept out of the events, so that a note can be corrected or deleted for good.
CREATE TABLE notes (
    session TEXT NOT NULL REFERENCES sessions,
    id TEXT NOT NULL,
    rule INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX notes_by_session ON notes (session);
