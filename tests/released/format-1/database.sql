-- A database as format 1 wrote it, with made-up names.
PRAGMA application_id = 1382305650;
PRAGMA user_version = 1;
PRAGMA journal_mode = wal;
BEGIN TRANSACTION;
CREATE TABLE contents (
    hash TEXT PRIMARY KEY,
    body TEXT NOT NULL
);
INSERT INTO "contents" VALUES('a40389cfc69770546ae2aa4bf8c798423333e999e8c124d0a9926b9edb3c09ca','{"example": false, "id": "depot-essai", "language": "fr", "logo": {"data": "iVBORw0KGgoAAAANSUhEUgAAABgAAAAQCAIAAACDRijCAAAAHElEQVR4nGNkYPjPQA3ARBVTRg0aNWjUoBFsEADWPwEfRswa0wAAAABJRU5ErkJggg==", "media_type": "image/png"}, "organisation": "R\u00e9gie fictive", "rules": [{"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "id": "r1a", "picture": {"data": "iVBORw0KGgoAAAANSUhEUgAAABgAAAAQCAIAAACDRijCAAAAGklEQVR4nGP8z0AdwEQlc0YNGjVo1KARaxAA2D0BHwIRnKYAAAAASUVORK5CYII=", "media_type": "image/png"}, "question": "Que faire d\u2019abord, cas 1 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r1b", "picture": null, "question": "Le gilet est facultatif, cas 1."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r1c", "picture": null, "question": "Citez un danger, cas 1."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r1d", "picture": null, "question": "\u00c0 quelle vitesse, cas 1 ?"}], "colour": "#c62032", "explanation": "Explication de la r\u00e8gle 1 : \u00ab \u00e0 lire \u00bb.", "number": 1, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "Je porte mon gilet"}, {"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "id": "r2a", "picture": null, "question": "Que faire d\u2019abord, cas 2 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r2b", "picture": null, "question": "Le gilet est facultatif, cas 2."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r2c", "picture": null, "question": "Citez un danger, cas 2."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r2d", "picture": null, "question": "\u00c0 quelle vitesse, cas 2 ?"}], "colour": "#f58220", "explanation": "Explication de la r\u00e8gle 2 : \u00ab \u00e0 lire \u00bb.", "number": 2, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "J\u2019alerte"}, {"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "id": "r3a", "picture": null, "question": "Que faire d\u2019abord, cas 3 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r3b", "picture": null, "question": "Le gilet est facultatif, cas 3."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r3c", "picture": null, "question": "Citez un danger, cas 3."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r3d", "picture": null, "question": "\u00c0 quelle vitesse, cas 3 ?"}], "colour": "#123456", "explanation": "Explication de la r\u00e8gle 3 : \u00ab \u00e0 lire \u00bb.", "number": 3, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "Je roule au pas"}], "title": "R\u00e8gles d\u2019essai de S\u00e8te"}');
INSERT INTO "contents" VALUES('219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"name": "Boucle d\u2019\u00e9t\u00e9", "squares": ["start", "question", "plus_one", "question", "accident", "question", "rest", "question", "plus_two", "question", "question", "rest", "question", "question", "finish"]}');
CREATE TABLE events (
    session TEXT NOT NULL REFERENCES sessions,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (session, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',1,1774555336.5,'rolled','{"die":1,"real_die":false}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',2,1774555343.0,'rolled','{"die":4,"real_die":false}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',3,1774555349.5,'rolled','{"die":4,"real_die":false}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',4,1774555356.0,'rolled','{"die":5,"real_die":false}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',5,1774555362.5,'rolled','{"die":1,"real_die":false}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',6,1774555369.0,'rolled','{"die":6,"real_die":false}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',7,1774555375.5,'rolled','{"die":4,"real_die":false}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',8,1774555382.0,'rolled','{"die":3,"real_die":false}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',9,1774555388.5,'answered','{"correct":true,"choice":1}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',10,1774555395.0,'proceeded','{}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',11,1774555401.5,'rolled','{"die":6,"real_die":false}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',12,1774555408.0,'answered','{"correct":false,"choice":0}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',13,1774555414.5,'rolled','{"die":2,"real_die":false}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',14,1774555421.0,'rolled','{"die":5,"real_die":false}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',15,1774555427.5,'rolled','{"die":1,"real_die":false}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',16,1774555434.0,'time_ran_out','{}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',17,1774555434.0,'answered','{"correct":false,"choice":0}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',18,1774555434.0,'closing_answered','{"rule":1,"correct":[true,false,true]}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',19,1774555434.0,'closing_answered','{"rule":2,"correct":[true,false,true]}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',20,1774555434.0,'rule_debriefed','{"rule":2}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',21,1774555434.0,'rule_debriefed','{"rule":3}');
INSERT INTO "events" VALUES('a087f19ebdda4c09a9465a33018dc403',22,1774555434.0,'booklets_handed_out','{"handed_out":true}');
INSERT INTO "events" VALUES('c40423fa02ac4f89be462669fe7ff11d',1,1776110718.5,'rolled','{"die":6,"real_die":false}');
INSERT INTO "events" VALUES('c40423fa02ac4f89be462669fe7ff11d',2,1776110725.0,'rolled','{"die":4,"real_die":false}');
INSERT INTO "events" VALUES('c40423fa02ac4f89be462669fe7ff11d',3,1776110731.5,'rolled','{"die":5,"real_die":false}');
INSERT INTO "events" VALUES('c40423fa02ac4f89be462669fe7ff11d',4,1776110738.0,'answered','{"correct":false,"choice":0}');
INSERT INTO "events" VALUES('c40423fa02ac4f89be462669fe7ff11d',5,1776110744.5,'rolled','{"die":5,"real_die":false}');
INSERT INTO "events" VALUES('c40423fa02ac4f89be462669fe7ff11d',6,1776110751.0,'answered','{"correct":false,"choice":null}');
INSERT INTO "events" VALUES('c40423fa02ac4f89be462669fe7ff11d',7,1776110757.5,'rolled','{"die":4,"real_die":false}');
INSERT INTO "events" VALUES('c40423fa02ac4f89be462669fe7ff11d',8,1776110764.0,'answered','{"correct":false,"choice":0}');
INSERT INTO "events" VALUES('c40423fa02ac4f89be462669fe7ff11d',9,1776110770.5,'proceeded','{}');
INSERT INTO "events" VALUES('c40423fa02ac4f89be462669fe7ff11d',10,1776110777.0,'rolled','{"die":4,"real_die":false}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',1,1775333040.5,'rolled','{"die":4,"real_die":false}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',2,1775333047.0,'rolled','{"die":6,"real_die":false}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',3,1775333053.5,'rolled','{"die":4,"real_die":false}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',4,1775333060.0,'rolled','{"die":6,"real_die":false}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',5,1775333066.5,'rolled','{"die":5,"real_die":false}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',6,1775333073.0,'rolled','{"die":3,"real_die":false}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',7,1775333079.5,'rolled','{"die":5,"real_die":false}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',8,1775333086.0,'answered','{"correct":false,"choice":0}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',9,1775333092.5,'rolled','{"die":4,"real_die":false}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',10,1775333099.0,'rolled','{"die":5,"real_die":false}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',11,1775333105.5,'answered','{"correct":false,"choice":1}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',12,1775333112.0,'rolled','{"die":3,"real_die":false}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',13,1775333112.0,'stopped','{}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',14,1775333112.0,'closing_answered','{"rule":1,"correct":[true,false,true,false]}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',15,1775333112.0,'closing_answered','{"rule":2,"correct":[true,false,true,false]}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',16,1775333112.0,'rule_debriefed','{"rule":1}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',17,1775333112.0,'rule_debriefed','{"rule":2}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',18,1775333112.0,'rule_debriefed','{"rule":3}');
INSERT INTO "events" VALUES('d200dca8baa14dfb9b505e08334687fe',19,1775333112.0,'booklets_handed_out','{"handed_out":true}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',1,1773777606.5,'rolled','{"die":3,"real_die":false}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',2,1773777613.0,'rolled','{"die":2,"real_die":false}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',3,1773777619.5,'rolled','{"die":1,"real_die":false}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',4,1773777626.0,'answered','{"correct":true,"choice":0}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',5,1773777632.5,'proceeded','{}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',6,1773777639.0,'rolled','{"die":5,"real_die":false}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',7,1773777645.5,'answered','{"correct":false,"choice":1}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',8,1773777652.0,'rolled','{"die":3,"real_die":false}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',9,1773777658.5,'rolled','{"die":5,"real_die":false}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',10,1773777665.0,'answered','{"correct":false,"choice":0}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',11,1773777671.5,'rolled','{"die":6,"real_die":false}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',12,1773777678.0,'answered','{"correct":false,"choice":null}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',13,1773777684.5,'proceeded','{}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',14,1773777691.0,'rolled','{"die":5,"real_die":false}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',15,1773777697.5,'answered','{"correct":false,"choice":null}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',16,1773777704.0,'rolled','{"die":2,"real_die":false}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',17,1773777710.5,'answered','{"correct":false,"choice":1}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',18,1773777717.0,'rolled','{"die":3,"real_die":false}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',19,1773777723.5,'answered','{"correct":true,"choice":1}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',20,1773777730.0,'proceeded','{}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',21,1773777730.0,'closing_answered','{"rule":1,"correct":[true,false]}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',22,1773777730.0,'closing_answered','{"rule":2,"correct":[true,false]}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',23,1773777730.0,'rule_debriefed','{"rule":2}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',24,1773777730.0,'rule_debriefed','{"rule":3}');
INSERT INTO "events" VALUES('e0242e740df14e0da76ef9409acc2cbb',25,1773777730.0,'booklets_handed_out','{"handed_out":true}');
CREATE TABLE participants (
    session TEXT NOT NULL REFERENCES sessions,
    seat INTEGER,
    name TEXT NOT NULL,
    staff_number TEXT NOT NULL
);
INSERT INTO "participants" VALUES('e0242e740df14e0da76ef9409acc2cbb',0,'MARTIN Léa','00312');
INSERT INTO "participants" VALUES('e0242e740df14e0da76ef9409acc2cbb',1,'Łukasz Nowak','');
INSERT INTO "participants" VALUES('e0242e740df14e0da76ef9409acc2cbb',NULL,'BLANC Éric','500');
INSERT INTO "participants" VALUES('a087f19ebdda4c09a9465a33018dc403',0,'N’DIAYE Awa','A-77');
INSERT INTO "participants" VALUES('a087f19ebdda4c09a9465a33018dc403',1,'PETIT Zoé','0042');
INSERT INTO "participants" VALUES('a087f19ebdda4c09a9465a33018dc403',2,'ROY Noé','9');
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
INSERT INTO "sessions" VALUES('e0242e740df14e0da76ef9409acc2cbb',1773777600.0,3600,'Sète',0,1,'a40389cfc69770546ae2aa4bf8c798423333e999e8c124d0a9926b9edb3c09ca','219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"deal": [[3, 1, 0, 2], [3, 1, 2, 0], [2, 3, 0, 1]], "duration": 900, "pause_during_explanations": false}',1);
INSERT INTO "sessions" VALUES('a087f19ebdda4c09a9465a33018dc403',1774555330.0,3600,'Saint-Étienne',0,1,'a40389cfc69770546ae2aa4bf8c798423333e999e8c124d0a9926b9edb3c09ca','219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"deal": [[1, 2, 0, 3], [0, 1, 2, 3], [3, 0, 2, 1]], "duration": 60, "pause_during_explanations": false}',1);
INSERT INTO "sessions" VALUES('d200dca8baa14dfb9b505e08334687fe',1775333034.0,7200,'Sète',0,1,'a40389cfc69770546ae2aa4bf8c798423333e999e8c124d0a9926b9edb3c09ca','219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"deal": [[0, 3, 2, 1], [1, 2, 3, 0], [1, 2, 0, 3]], "duration": 900, "pause_during_explanations": false}',0);
INSERT INTO "sessions" VALUES('c40423fa02ac4f89be462669fe7ff11d',1776110712.0,7200,'',0,1,'a40389cfc69770546ae2aa4bf8c798423333e999e8c124d0a9926b9edb3c09ca','219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"deal": [[1, 2, 0, 3], [3, 2, 0, 1], [3, 1, 0, 2]], "duration": 900, "pause_during_explanations": false}',0);
CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "settings" VALUES('language','"fr"');
INSERT INTO "settings" VALUES('retention_months','120');
INSERT INTO "settings" VALUES('setup','{"site": "S\u00e8te", "trainer": "In\u00e8s Roux", "pack": "pack", "board": "board", "duration": 1200, "held": true, "teams": 3}');
INSERT INTO "settings" VALUES('showing','{"session": "c40423fa02ac4f89be462669fe7ff11d", "step": "podium", "rule": 0, "revealed": false, "since": 1776110777.0}');
INSERT INTO "settings" VALUES('site_names','{"Cette": "S\u00e8te"}');
CREATE TABLE teams (
    session TEXT NOT NULL REFERENCES sessions,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    players INTEGER,
    PRIMARY KEY (session, seat)
) WITHOUT ROWID;
INSERT INTO "teams" VALUES('a087f19ebdda4c09a9465a33018dc403',0,'007',1);
INSERT INTO "teams" VALUES('a087f19ebdda4c09a9465a33018dc403',1,'Équipe de Léa',1);
INSERT INTO "teams" VALUES('a087f19ebdda4c09a9465a33018dc403',2,'NA',1);
INSERT INTO "teams" VALUES('c40423fa02ac4f89be462669fe7ff11d',0,'Bleus',2);
INSERT INTO "teams" VALUES('c40423fa02ac4f89be462669fe7ff11d',1,'Rouges',2);
INSERT INTO "teams" VALUES('d200dca8baa14dfb9b505e08334687fe',0,'Bleus',2);
INSERT INTO "teams" VALUES('d200dca8baa14dfb9b505e08334687fe',1,'Rouges',2);
INSERT INTO "teams" VALUES('d200dca8baa14dfb9b505e08334687fe',2,'Verts',2);
INSERT INTO "teams" VALUES('d200dca8baa14dfb9b505e08334687fe',3,'Jaunes',2);
INSERT INTO "teams" VALUES('e0242e740df14e0da76ef9409acc2cbb',0,'Bleus',1);
INSERT INTO "teams" VALUES('e0242e740df14e0da76ef9409acc2cbb',1,'=1+1',1);
CREATE TABLE trainers (
    session TEXT PRIMARY KEY REFERENCES sessions,
    name TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "trainers" VALUES('a087f19ebdda4c09a9465a33018dc403','Inès Roux');
INSERT INTO "trainers" VALUES('d200dca8baa14dfb9b505e08334687fe','Inès Roux');
INSERT INTO "trainers" VALUES('e0242e740df14e0da76ef9409acc2cbb','Inès Roux');
CREATE INDEX sessions_by_date ON sessions (rehearsal, started_at);
CREATE INDEX participants_by_session ON participants (session);
COMMIT;
