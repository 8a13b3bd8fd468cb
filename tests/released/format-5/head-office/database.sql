-- A database as format 5 wrote it, with made-up names.
PRAGMA application_id = 1382305650;
PRAGMA user_version = 5;
PRAGMA journal_mode = wal;
BEGIN TRANSACTION;
CREATE TABLE contents (
    hash TEXT PRIMARY KEY,
    body TEXT NOT NULL
);
INSERT INTO "contents" VALUES('9a865b77381e60afc4036975dd0721e1a95df0d5a32f7b4ae53726aa892f41fb','{"edition": [2, "2026-03-02", "f334f1af4ed66"], "example": false, "id": "regles-du-reseau", "language": "fr", "logo": {"data": "iVBORw0KGgoAAAANSUhEUgAAABgAAAAQCAIAAACDRijCAAAAHElEQVR4nGNkYPjPQA3ARBVTRg0aNWjUoBFsEADWPwEfRswa0wAAAABJRU5ErkJggg==", "media_type": "image/png"}, "organisation": "R\u00e9gie fictive", "rules": [{"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "fixed_order": true, "id": "r1a", "picture": {"data": "iVBORw0KGgoAAAANSUhEUgAAABgAAAAQCAIAAACDRijCAAAAGklEQVR4nGP8z0AdwEQlc0YNGjVo1KARaxAA2D0BHwIRnKYAAAAASUVORK5CYII=", "media_type": "image/png"}, "question": "Que faire d\u2019abord, cas 1 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r1b", "picture": null, "question": "Le gilet est facultatif, cas 1."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r1c", "picture": null, "question": "Citez un danger, cas 1."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r1d", "picture": null, "question": "\u00c0 quelle vitesse, cas 1 ?"}], "colour": "#c62032", "explanation": "Explication de la r\u00e8gle 1 : \u00ab \u00e0 lire \u00bb.", "key_points": ["Je le mets avant de descendre", "Je le garde ferm\u00e9"], "number": 1, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "Je porte mon gilet"}, {"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "id": "r2a", "picture": null, "question": "Que faire d\u2019abord, cas 2 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r2b", "picture": null, "question": "Le gilet est facultatif, cas 2."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r2c", "picture": null, "question": "Citez un danger, cas 2."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r2d", "picture": null, "question": "\u00c0 quelle vitesse, cas 2 ?"}], "colour": "#f58220", "explanation": "Explication de la r\u00e8gle 2 : \u00ab \u00e0 lire \u00bb.", "number": 2, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "J\u2019alerte"}, {"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "id": "r3a", "picture": null, "question": "Que faire d\u2019abord, cas 3 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r3b", "picture": null, "question": "Le gilet est facultatif, cas 3."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r3c", "picture": null, "question": "Citez un danger, cas 3."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r3d", "picture": null, "question": "\u00c0 quelle vitesse, cas 3 ?"}], "colour": "#123456", "explanation": "J\u2019alerte le r\u00e9gulateur, m\u00eame sans d\u00e9g\u00e2t.", "number": 3, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "Je roule au pas"}], "title": "R\u00e8gles du r\u00e9seau"}');
INSERT INTO "contents" VALUES('219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"name": "Boucle d\u2019\u00e9t\u00e9", "squares": ["start", "question", "plus_one", "question", "accident", "question", "rest", "question", "plus_two", "question", "question", "rest", "question", "question", "finish"]}');
CREATE TABLE erased (
    salt TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (salt, digest)
) WITHOUT ROWID;
CREATE TABLE erasures (
    session TEXT NOT NULL REFERENCES sessions,
    mark TEXT NOT NULL,
    PRIMARY KEY (session, mark)
) WITHOUT ROWID;
CREATE TABLE events (
    session TEXT NOT NULL REFERENCES sessions,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (session, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',1,1772526604.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',2,1772526606.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',3,1772526608.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',4,1772526610.0,'responded','{"seat":1,"correct":true,"choice":0}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',5,1772526612.0,'answered','{"correct":false,"choice":1}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',6,1772526614.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',7,1772526616.0,'responded','{"seat":0,"correct":false,"choice":0}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',8,1772526618.0,'answered','{"correct":true,"choice":1}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',9,1772526620.0,'proceeded','{}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',10,1772526622.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',11,1772526624.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',12,1772526626.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',13,1772526628.0,'responded','{"seat":1,"correct":false,"choice":null}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',14,1772526630.0,'answered','{"correct":false,"choice":null}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',15,1772526632.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',16,1772526634.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',17,1772526636.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',18,1772526638.0,'responded','{"seat":0,"correct":false,"choice":0}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',19,1772526640.0,'answered','{"correct":true,"choice":1}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',20,1772526642.0,'proceeded','{}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',21,1772526644.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',22,1772526646.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',23,1772526648.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',24,1772526650.0,'responded','{"seat":1,"correct":false,"choice":0}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',25,1772526652.0,'answered','{"correct":true,"choice":1}');
INSERT INTO "events" VALUES('819562d62e0a452ab14a082514544043',26,1772526654.0,'proceeded','{}');
CREATE TABLE notes (
    session TEXT NOT NULL REFERENCES sessions,
    id TEXT NOT NULL,
    rule INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE TABLE participants (
    session TEXT NOT NULL REFERENCES sessions,
    seat INTEGER,
    name TEXT NOT NULL,
    staff_number TEXT NOT NULL
);
INSERT INTO "participants" VALUES('819562d62e0a452ab14a082514544043',0,'Anne Leroy','00007');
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
INSERT INTO "sessions" VALUES('819562d62e0a452ab14a082514544043',1772526602.0,3600,'Siège',0,1,'9a865b77381e60afc4036975dd0721e1a95df0d5a32f7b4ae53726aa892f41fb','219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"deal": [[3, 0, 2, 1], [2, 1, 0, 3], [1, 0, 2, 3]], "duration": 900, "pause_during_explanations": false, "everyone_answers": true, "choice_seed": "aa5705f1", "closing_kept": true, "kind": "screen"}',1);
CREATE TABLE set_aside (
    session TEXT PRIMARY KEY REFERENCES sessions
) WITHOUT ROWID;
CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "settings" VALUES('names_folder','"@ROOT@/names"');
INSERT INTO "settings" VALUES('shared_folder','"@ROOT@/shared"');
CREATE TABLE teams (
    session TEXT NOT NULL REFERENCES sessions,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    players INTEGER,
    PRIMARY KEY (session, seat)
) WITHOUT ROWID;
INSERT INTO "teams" VALUES('819562d62e0a452ab14a082514544043',0,'Bleus',1);
INSERT INTO "teams" VALUES('819562d62e0a452ab14a082514544043',1,'Rouges',2);
CREATE TABLE trainers (
    session TEXT PRIMARY KEY REFERENCES sessions,
    name TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "trainers" VALUES('819562d62e0a452ab14a082514544043','Hélène Dumas');
CREATE INDEX sessions_by_date ON sessions (rehearsal, started_at);
CREATE INDEX participants_by_session ON participants (session);
CREATE INDEX notes_by_session ON notes (session);
COMMIT;
