-- What tells copies of a session apart (see versions.py), and what shows damage (see rows.py).
ALTER TABLE sessions ADD COLUMN corrections TEXT NOT NULL DEFAULT 'c';
ALTER TABLE sessions ADD COLUMN salt TEXT NOT NULL DEFAULT '';
ALTER TABLE sessions ADD COLUMN play_sum TEXT NOT NULL DEFAULT '';
ALTER TABLE sessions ADD COLUMN label_sum TEXT NOT NULL DEFAULT '';
-- Earlier corrections were only counted: each gets the blank mark, 0000. Their column now counts the events.
UPDATE sessions SET corrections = 'c' || hex(zeroblob(2 * min(edits, 8000)));
ALTER TABLE sessions RENAME COLUMN edits TO actions;

-- A note may be about no rule. SQLite cannot drop a NOT NULL, so the table is copied, in its order.
ALTER TABLE notes RENAME TO former_notes;
CREATE TABLE notes (
    session TEXT NOT NULL REFERENCES sessions,
    id TEXT NOT NULL,
    rule INTEGER,
    text TEXT NOT NULL
);
INSERT INTO notes SELECT * FROM former_notes ORDER BY rowid;
DROP TABLE former_notes;
CREATE INDEX notes_by_session ON notes (session);

-- The words that may be a name, for which a note waits, and those that the trainer has let through.
ALTER TABLE notes ADD COLUMN doubts TEXT NOT NULL DEFAULT '';
ALTER TABLE notes ADD COLUMN confirmed TEXT NOT NULL DEFAULT '';

-- When the person was erased: she may come again later. Unknown for earlier erasures.
ALTER TABLE erased ADD COLUMN at REAL;

-- Or a status, such as « intérim ». It does not tell two people apart.
ALTER TABLE participants ADD COLUMN employer TEXT NOT NULL DEFAULT '';

-- How many names were entered, in a team or not. Like a head count, it stays when they are erased.
ALTER TABLE sessions ADD COLUMN named INTEGER;

-- A form used to be filled with 3 players a team. In its draft, that is not a count that somebody gave.
UPDATE settings SET value = json_replace(
    value,
    '$.fields.seats[0][1]', nullif(json_extract(value, '$.fields.seats[0][1]'), 3),
    '$.fields.seats[1][1]', nullif(json_extract(value, '$.fields.seats[1][1]'), 3),
    '$.fields.seats[2][1]', nullif(json_extract(value, '$.fields.seats[2][1]'), 3),
    '$.fields.seats[3][1]', nullif(json_extract(value, '$.fields.seats[3][1]'), 3)
) WHERE key IN ('setup_draft', 'cardboard_draft') AND json_valid(value);

-- What a talk shows beside its pack: see talk_texts.py.
CREATE TABLE talk_stories (
    session TEXT PRIMARY KEY REFERENCES sessions,
    text TEXT NOT NULL,
    media_type TEXT NOT NULL,
    picture TEXT NOT NULL
);
CREATE TABLE talk_replies (
    session TEXT NOT NULL REFERENCES sessions,
    note_id TEXT NOT NULL,
    note_text TEXT NOT NULL,
    reply_text TEXT NOT NULL,
    rule INTEGER
);
CREATE INDEX talk_replies_by_session ON talk_replies (session);

-- Unknown for an earlier note, which keeps the id that head office derived from its export.
ALTER TABLE notes ADD COLUMN urgent INTEGER;
ALTER TABLE notes ADD COLUMN former_id TEXT NOT NULL DEFAULT '';

-- The replies to field notes that a session was told (see follow_ups.py).
CREATE TABLE told (
    session TEXT NOT NULL REFERENCES sessions,
    note TEXT NOT NULL,
    reply_revision INTEGER NOT NULL,
    PRIMARY KEY (session, note, reply_revision)
);
