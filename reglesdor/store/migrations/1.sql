-- Packs and boards as they were played, stored once.
CREATE TABLE contents (
    hash TEXT PRIMARY KEY,
    body TEXT NOT NULL
);

CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    started_at REAL NOT NULL,
    utc_offset INTEGER NOT NULL,
    site TEXT NOT NULL,
    rehearsal INTEGER NOT NULL,
    rules_version INTEGER NOT NULL,
    pack TEXT NOT NULL REFERENCES contents,
    board TEXT NOT NULL REFERENCES contents,
    options TEXT NOT NULL,
    -- Changes made outside the events (names, head counts). They raise the game's revision too.
    edits INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX sessions_by_date ON sessions (rehearsal, started_at);

CREATE TABLE events (
    session TEXT NOT NULL REFERENCES sessions,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (session, number)
) WITHOUT ROWID;

-- Names are kept out of the events, so that erasing one is a delete.
CREATE TABLE teams (
    session TEXT NOT NULL REFERENCES sessions,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    players INTEGER,
    PRIMARY KEY (session, seat)
) WITHOUT ROWID;

CREATE TABLE trainers (
    session TEXT PRIMARY KEY REFERENCES sessions,
    name TEXT NOT NULL
) WITHOUT ROWID;

-- No seat: present, but in no team.
CREATE TABLE participants (
    session TEXT NOT NULL REFERENCES sessions,
    seat INTEGER,
    name TEXT NOT NULL,
    staff_number TEXT NOT NULL
);
CREATE INDEX participants_by_session ON participants (session);

CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
