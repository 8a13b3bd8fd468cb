-- A database as format 1 wrote it, with made-up names. Never edit it: every later version must open it.
PRAGMA application_id = 1382305650;
PRAGMA user_version = 1;
PRAGMA journal_mode = wal;
BEGIN TRANSACTION;
CREATE TABLE contents (
    hash TEXT PRIMARY KEY,
    body TEXT NOT NULL
);
INSERT INTO "contents" VALUES('742abdb4be275e67792ea50dea5438ea96aa6fa90259371c0bd7268713a8a62b','{"example": false, "id": "essai", "language": "fr", "logo": {"data": "iVBORw==", "media_type": "image/png"}, "organisation": "R\u00e9seau fictif", "rules": [{"cards": [{"answer": "Juste 1.1", "choices": ["Juste 1.1", "Faux 1.1", "Pire 1.1"], "explanation": "Parce que.", "id": "r1c1", "picture": {"data": "iVBORw==", "media_type": "image/png"}, "question": "Question 1.1 ?"}, {"answer": "Juste 1.2", "choices": ["Juste 1.2", "Faux 1.2", "Pire 1.2"], "explanation": "", "id": "r1c2", "picture": null, "question": "Question 1.2 ?"}], "colour": "#c62032", "explanation": "Explication 1.", "number": 1, "talking_points": ["Et ici ?"], "title": "Titre 1"}, {"cards": [{"answer": "Juste 2.1", "choices": ["Juste 2.1", "Faux 2.1", "Pire 2.1"], "explanation": "", "id": "r2c1", "picture": null, "question": "Question 2.1 ?"}, {"answer": "Juste 2.2", "choices": [], "explanation": "", "id": "r2c2", "picture": null, "question": "Question 2.2 ?"}], "colour": "#f58220", "explanation": "Explication 2.", "number": 2, "talking_points": [], "title": "Titre 2"}], "title": "Pack d\u2019essai"}');
INSERT INTO "contents" VALUES('30fec6a8d7241e995067d04b45eb6a407ff8cd0c8c2de9db3c9b48d3177a74e4','{"name": "Essai", "squares": ["start", "question", "rest", "plus_two", "rest", "rest", "question", "rest", "rest", "accident", "plus_one", "finish"]}');
CREATE TABLE events (
    session TEXT NOT NULL REFERENCES sessions,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (session, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES('finished',1,1790000000.0,'rolled','{"die":6,"real_die":true}');
INSERT INTO "events" VALUES('finished',2,1790000000.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('finished',3,1790000000.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('finished',4,1790000000.0,'undone','{}');
INSERT INTO "events" VALUES('finished',5,1790000000.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('finished',6,1790000020.0,'answered','{"correct":false,"choice":1}');
INSERT INTO "events" VALUES('finished',7,1790000020.0,'overruled','{}');
INSERT INTO "events" VALUES('finished',8,1790000065.0,'proceeded','{}');
INSERT INTO "events" VALUES('finished',9,1790000065.0,'rolled','{"die":6,"real_die":true}');
INSERT INTO "events" VALUES('finished',10,1790000075.0,'answered','{"correct":false,"choice":null}');
INSERT INTO "events" VALUES('finished',11,1790000075.0,'paused','{}');
INSERT INTO "events" VALUES('finished',12,1790000175.0,'resumed','{}');
INSERT INTO "events" VALUES('finished',13,1790000175.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('finished',14,1790000185.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('finished',15,1790005185.0,'time_ran_out','{}');
INSERT INTO "events" VALUES('finished',16,1790005185.0,'clock_restored','{"elapsed":40}');
INSERT INTO "events" VALUES('finished',17,1790005185.0,'time_added','{"seconds":60}');
INSERT INTO "events" VALUES('finished',18,1790005185.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('finished',19,1790005185.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('finished',20,1790005185.0,'rule_debriefed','{"rule":2}');
INSERT INTO "events" VALUES('finished',21,1790005185.0,'closing_answered','{"rule":2,"correct":[true,false]}');
INSERT INTO "events" VALUES('finished',22,1790005185.0,'booklets_handed_out','{"handed_out":true}');
INSERT INTO "events" VALUES('rehearsal',1,1790200000.0,'rolled','{"die":6,"real_die":true}');
INSERT INTO "events" VALUES('rehearsal',2,1790200000.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('stopped',1,1790100000.0,'rolled','{"die":6,"real_die":true}');
INSERT INTO "events" VALUES('stopped',2,1790100000.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('stopped',3,1790100000.0,'rolled','{"die":2,"real_die":false}');
INSERT INTO "events" VALUES('stopped',4,1790100000.0,'stopped','{}');
INSERT INTO "events" VALUES('unfinished',1,1790200000.0,'rolled','{"die":6,"real_die":true}');
INSERT INTO "events" VALUES('unfinished',2,1790200000.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('unfinished',3,1790200000.0,'rolled','{"die":1,"real_die":true}');
CREATE TABLE participants (
    session TEXT NOT NULL REFERENCES sessions,
    seat INTEGER,
    name TEXT NOT NULL,
    staff_number TEXT NOT NULL
);
INSERT INTO "participants" VALUES('finished',0,'Łukasz Exemple','007');
INSERT INTO "participants" VALUES('finished',0,'Léa Fictive','');
INSERT INTO "participants" VALUES('finished',NULL,'Sam Témoin','0042');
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
INSERT INTO "sessions" VALUES('finished',1790000000.0,7200,'Saint-Étienne',0,1,'742abdb4be275e67792ea50dea5438ea96aa6fa90259371c0bd7268713a8a62b','30fec6a8d7241e995067d04b45eb6a407ff8cd0c8c2de9db3c9b48d3177a74e4','{"deal": [[0, 1], [1, 0]], "duration": 600, "pause_during_explanations": true}',0);
INSERT INTO "sessions" VALUES('stopped',1790100000.0,7200,'',0,1,'742abdb4be275e67792ea50dea5438ea96aa6fa90259371c0bd7268713a8a62b','30fec6a8d7241e995067d04b45eb6a407ff8cd0c8c2de9db3c9b48d3177a74e4','{"deal": [[0, 1], [1, 0]], "duration": 900, "pause_during_explanations": false}',0);
INSERT INTO "sessions" VALUES('unfinished',1790200000.0,7200,'',0,1,'742abdb4be275e67792ea50dea5438ea96aa6fa90259371c0bd7268713a8a62b','30fec6a8d7241e995067d04b45eb6a407ff8cd0c8c2de9db3c9b48d3177a74e4','{"deal": [[0, 1], [1, 0]], "duration": 900, "pause_during_explanations": false}',0);
INSERT INTO "sessions" VALUES('rehearsal',1790200000.0,7200,'',1,1,'742abdb4be275e67792ea50dea5438ea96aa6fa90259371c0bd7268713a8a62b','30fec6a8d7241e995067d04b45eb6a407ff8cd0c8c2de9db3c9b48d3177a74e4','{"deal": [[0, 1], [1, 0]], "duration": 900, "pause_during_explanations": false}',0);
CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "settings" VALUES('setup','{"site": "Saint-\u00c9tienne"}');
CREATE TABLE teams (
    session TEXT NOT NULL REFERENCES sessions,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    players INTEGER,
    PRIMARY KEY (session, seat)
) WITHOUT ROWID;
INSERT INTO "teams" VALUES('finished',0,'Bleus',2);
INSERT INTO "teams" VALUES('finished',1,'=1+1',NULL);
INSERT INTO "teams" VALUES('rehearsal',0,'Bleus',NULL);
INSERT INTO "teams" VALUES('rehearsal',1,'Rouges',NULL);
INSERT INTO "teams" VALUES('stopped',0,'Bleus',NULL);
INSERT INTO "teams" VALUES('stopped',1,'Rouges',NULL);
INSERT INTO "teams" VALUES('unfinished',0,'Bleus',NULL);
INSERT INTO "teams" VALUES('unfinished',1,'Rouges',NULL);
CREATE TABLE trainers (
    session TEXT PRIMARY KEY REFERENCES sessions,
    name TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "trainers" VALUES('finished','Camille');
CREATE INDEX sessions_by_date ON sessions (rehearsal, started_at);
CREATE INDEX participants_by_session ON participants (session);
COMMIT;
