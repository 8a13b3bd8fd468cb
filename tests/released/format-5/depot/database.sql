-- A database as format 5 wrote it, with made-up names.
PRAGMA application_id = 1382305650;
PRAGMA user_version = 5;
PRAGMA journal_mode = wal;
BEGIN TRANSACTION;
CREATE TABLE contents (
    hash TEXT PRIMARY KEY,
    body TEXT NOT NULL
);
INSERT INTO "contents" VALUES('8d4cf18409c07494940feeedd805835c00705099cf860ba1616d8fa32b85cf4d','{"edition": [1, "2025-09-01", "f7e70e5dd6e9c"], "example": false, "id": "regles-du-reseau", "language": "fr", "logo": {"data": "iVBORw0KGgoAAAANSUhEUgAAABgAAAAQCAIAAACDRijCAAAAHElEQVR4nGNkYPjPQA3ARBVTRg0aNWjUoBFsEADWPwEfRswa0wAAAABJRU5ErkJggg==", "media_type": "image/png"}, "organisation": "R\u00e9gie fictive", "rules": [{"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "fixed_order": true, "id": "r1a", "picture": {"data": "iVBORw0KGgoAAAANSUhEUgAAABgAAAAQCAIAAACDRijCAAAAGklEQVR4nGP8z0AdwEQlc0YNGjVo1KARaxAA2D0BHwIRnKYAAAAASUVORK5CYII=", "media_type": "image/png"}, "question": "Que faire d\u2019abord, cas 1 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r1b", "picture": null, "question": "Le gilet est facultatif, cas 1."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r1c", "picture": null, "question": "Citez un danger, cas 1."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r1d", "picture": null, "question": "\u00c0 quelle vitesse, cas 1 ?"}], "colour": "#c62032", "explanation": "Explication de la r\u00e8gle 1 : \u00ab \u00e0 lire \u00bb.", "key_points": ["Je le mets avant de descendre", "Je le garde ferm\u00e9"], "number": 1, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "Je porte mon gilet"}, {"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "id": "r2a", "picture": null, "question": "Que faire d\u2019abord, cas 2 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r2b", "picture": null, "question": "Le gilet est facultatif, cas 2."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r2c", "picture": null, "question": "Citez un danger, cas 2."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r2d", "picture": null, "question": "\u00c0 quelle vitesse, cas 2 ?"}], "colour": "#f58220", "explanation": "Explication de la r\u00e8gle 2 : \u00ab \u00e0 lire \u00bb.", "number": 2, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "J\u2019alerte"}, {"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "id": "r3a", "picture": null, "question": "Que faire d\u2019abord, cas 3 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r3b", "picture": null, "question": "Le gilet est facultatif, cas 3."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r3c", "picture": null, "question": "Citez un danger, cas 3."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r3d", "picture": null, "question": "\u00c0 quelle vitesse, cas 3 ?"}], "colour": "#123456", "explanation": "Explication de la r\u00e8gle 3 : \u00ab \u00e0 lire \u00bb.", "number": 3, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "Je roule au pas"}], "title": "R\u00e8gles du r\u00e9seau"}');
INSERT INTO "contents" VALUES('219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"name": "Boucle d\u2019\u00e9t\u00e9", "squares": ["start", "question", "plus_one", "question", "accident", "question", "rest", "question", "plus_two", "question", "question", "rest", "question", "question", "finish"]}');
INSERT INTO "contents" VALUES('9a865b77381e60afc4036975dd0721e1a95df0d5a32f7b4ae53726aa892f41fb','{"edition": [2, "2026-03-02", "f334f1af4ed66"], "example": false, "id": "regles-du-reseau", "language": "fr", "logo": {"data": "iVBORw0KGgoAAAANSUhEUgAAABgAAAAQCAIAAACDRijCAAAAHElEQVR4nGNkYPjPQA3ARBVTRg0aNWjUoBFsEADWPwEfRswa0wAAAABJRU5ErkJggg==", "media_type": "image/png"}, "organisation": "R\u00e9gie fictive", "rules": [{"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "fixed_order": true, "id": "r1a", "picture": {"data": "iVBORw0KGgoAAAANSUhEUgAAABgAAAAQCAIAAACDRijCAAAAGklEQVR4nGP8z0AdwEQlc0YNGjVo1KARaxAA2D0BHwIRnKYAAAAASUVORK5CYII=", "media_type": "image/png"}, "question": "Que faire d\u2019abord, cas 1 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r1b", "picture": null, "question": "Le gilet est facultatif, cas 1."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r1c", "picture": null, "question": "Citez un danger, cas 1."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r1d", "picture": null, "question": "\u00c0 quelle vitesse, cas 1 ?"}], "colour": "#c62032", "explanation": "Explication de la r\u00e8gle 1 : \u00ab \u00e0 lire \u00bb.", "key_points": ["Je le mets avant de descendre", "Je le garde ferm\u00e9"], "number": 1, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "Je porte mon gilet"}, {"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "id": "r2a", "picture": null, "question": "Que faire d\u2019abord, cas 2 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r2b", "picture": null, "question": "Le gilet est facultatif, cas 2."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r2c", "picture": null, "question": "Citez un danger, cas 2."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r2d", "picture": null, "question": "\u00c0 quelle vitesse, cas 2 ?"}], "colour": "#f58220", "explanation": "Explication de la r\u00e8gle 2 : \u00ab \u00e0 lire \u00bb.", "number": 2, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "J\u2019alerte"}, {"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "id": "r3a", "picture": null, "question": "Que faire d\u2019abord, cas 3 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r3b", "picture": null, "question": "Le gilet est facultatif, cas 3."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r3c", "picture": null, "question": "Citez un danger, cas 3."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r3d", "picture": null, "question": "\u00c0 quelle vitesse, cas 3 ?"}], "colour": "#123456", "explanation": "J\u2019alerte le r\u00e9gulateur, m\u00eame sans d\u00e9g\u00e2t.", "number": 3, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "Je roule au pas"}], "title": "R\u00e8gles du r\u00e9seau"}');
INSERT INTO "contents" VALUES('d6974767b91ad97dc86bad0bdb318711a3d3c0c7f054602c9f61a2f170d26066','{"name": "La grande ligne (2 \u00e9quipes)", "squares": ["start", "question", "plus_one", "question", "rest", "question", "question", "plus_two", "question", "accident", "question", "plus_one", "rest", "question", "question", "plus_two", "question", "accident", "question", "plus_one", "rest", "question", "plus_two", "question", "question", "accident", "question", "plus_one", "rest", "question", "plus_one", "question", "accident", "question", "question", "plus_two", "question", "rest", "question", "plus_one", "question", "accident", "plus_one", "question", "finish"]}');
INSERT INTO "contents" VALUES('30fa80dc8e43521895876a3fb6e62fdae0ffecf3354de1966f8ac1cf63494ff9','{"example": false, "id": "atelier-lyon", "language": "fr", "logo": {"data": "iVBORw0KGgoAAAANSUhEUgAAABgAAAAQCAIAAACDRijCAAAAHElEQVR4nGNkYPjPQA3ARBVTRg0aNWjUoBFsEADWPwEfRswa0wAAAABJRU5ErkJggg==", "media_type": "image/png"}, "organisation": "R\u00e9gie fictive", "rules": [{"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "fixed_order": true, "id": "r1a", "picture": {"data": "iVBORw0KGgoAAAANSUhEUgAAABgAAAAQCAIAAACDRijCAAAAGklEQVR4nGP8z0AdwEQlc0YNGjVo1KARaxAA2D0BHwIRnKYAAAAASUVORK5CYII=", "media_type": "image/png"}, "question": "Que faire d\u2019abord, cas 1 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r1b", "picture": null, "question": "Le gilet est facultatif, cas 1."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r1c", "picture": null, "question": "Citez un danger, cas 1."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r1d", "picture": null, "question": "\u00c0 quelle vitesse, cas 1 ?"}], "colour": "#c62032", "explanation": "Explication de la r\u00e8gle 1 : \u00ab \u00e0 lire \u00bb.", "key_points": ["Je le mets avant de descendre", "Je le garde ferm\u00e9"], "number": 1, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "Je porte mon gilet"}, {"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "id": "r2a", "picture": null, "question": "Que faire d\u2019abord, cas 2 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r2b", "picture": null, "question": "Le gilet est facultatif, cas 2."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r2c", "picture": null, "question": "Citez un danger, cas 2."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r2d", "picture": null, "question": "\u00c0 quelle vitesse, cas 2 ?"}], "colour": "#f58220", "explanation": "Explication de la r\u00e8gle 2 : \u00ab \u00e0 lire \u00bb.", "number": 2, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "J\u2019alerte"}, {"cards": [{"answer": "Alerter", "choices": ["Attendre", "Alerter", "=1+1"], "explanation": "Parce que c\u2019est urgent.", "id": "r3a", "picture": null, "question": "Que faire d\u2019abord, cas 3 ?"}, {"answer": "Faux", "choices": ["Vrai", "Faux"], "explanation": "", "id": "r3b", "picture": null, "question": "Le gilet est facultatif, cas 3."}, {"answer": "La fosse ouverte", "choices": [], "explanation": "", "id": "r3c", "picture": null, "question": "Citez un danger, cas 3."}, {"answer": "10 km/h", "choices": ["10 km/h", "30 km/h"], "explanation": "", "id": "r3d", "picture": null, "question": "\u00c0 quelle vitesse, cas 3 ?"}], "colour": "#123456", "explanation": "Je pr\u00e9viens le chef d\u2019atelier.", "number": 3, "talking_points": ["Un exemple v\u00e9cu ?"], "title": "Je roule au pas"}], "title": "Atelier de Lyon"}');
INSERT INTO "contents" VALUES('fc03220cd7dca35c14a14568a494c9e26c5826a732449467ecd81b87fee31142','{"name": "La ligne du centre (3 \u00e9quipes)", "squares": ["start", "question", "plus_one", "question", "question", "rest", "question", "question", "plus_two", "question", "accident", "question", "question", "plus_one", "question", "rest", "plus_two", "question", "accident", "question", "plus_one", "question", "question", "rest", "accident", "question", "plus_two", "question", "plus_one", "question", "accident", "rest", "finish"]}');
CREATE TABLE erased (
    salt TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (salt, digest)
) WITHOUT ROWID;
INSERT INTO "erased" VALUES('f038cf8e8ad2b0ce75aa4ed5ffbac3d8','040446e46ecdb818acd5bfa467105cc0aa31f7e39236a992e27884af903808dc');
INSERT INTO "erased" VALUES('f038cf8e8ad2b0ce75aa4ed5ffbac3d8','078cc2132802ac0673a1c088a16ab14685edb9ddd3d576b6bfef37e8793a1ca7');
INSERT INTO "erased" VALUES('f038cf8e8ad2b0ce75aa4ed5ffbac3d8','32f2b9697a21d5f3b884a7d26636462633aadc95e70dc4b64ef15c8b2afb4350');
INSERT INTO "erased" VALUES('f038cf8e8ad2b0ce75aa4ed5ffbac3d8','8985d5ea972bb9092477ea516e66dbaa7cce9c685f6e1e8783838d29efcaee70');
INSERT INTO "erased" VALUES('f038cf8e8ad2b0ce75aa4ed5ffbac3d8','d983626ec162c5a23eaf1c6919440e0d22ae087964eb577577bed3ab3ef07235');
CREATE TABLE erasures (
    session TEXT NOT NULL REFERENCES sessions,
    mark TEXT NOT NULL,
    PRIMARY KEY (session, mark)
) WITHOUT ROWID;
INSERT INTO "erasures" VALUES('5b9183b577174f2b9cf04d6ff092d133','x29f87ae9');
CREATE TABLE events (
    session TEXT NOT NULL REFERENCES sessions,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (session, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES('22f65408f8a344e1bc8ef02bc7d4a8c0',1,1780471804.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('22f65408f8a344e1bc8ef02bc7d4a8c0',2,1780471806.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('22f65408f8a344e1bc8ef02bc7d4a8c0',3,1780471808.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('22f65408f8a344e1bc8ef02bc7d4a8c0',4,1780471810.0,'answered','{"correct":false,"choice":1}');
INSERT INTO "events" VALUES('22f65408f8a344e1bc8ef02bc7d4a8c0',5,1780471812.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('237ab596ea774f7a80a15278809e10c0',1,1.79869283092166447638e+09,'reported','{"rules":[1,3],"points":[7,11]}');
INSERT INTO "events" VALUES('23fdecca2fdf477d9315de56c81642ad',1,1.79869283092518830301e+09,'reported','{"rules":[1,2,3],"points":[]}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',1,1774341004.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',2,1774341006.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',3,1774341008.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',4,1774341010.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',5,1774341012.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',6,1774341014.0,'answered','{"correct":false,"choice":0}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',7,1774341016.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',8,1774341018.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',9,1774341020.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',10,1774341022.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',11,1774341024.0,'answered','{"correct":true,"choice":null}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',12,1774341026.0,'proceeded','{}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',13,1774341028.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',14,1774341030.0,'answered','{"correct":true,"choice":null}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',15,1774341032.0,'proceeded','{}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',16,1774341034.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',17,1774341036.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',18,1774341038.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',19,1774341040.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',20,1774341042.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',21,1774341044.0,'answered','{"correct":false,"choice":0}');
INSERT INTO "events" VALUES('34cc31c349a04c0aad47020b744c6e75',22,1774341046.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('42ec382f48a344a88fca220844717b36',1,1.79869283091814541816e+09,'reported','{"rules":[1,2],"points":[12,9]}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',1,1770712204.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',2,1770712206.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',3,1770712208.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',4,1770712210.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',5,1770712212.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',6,1770712214.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',7,1770712216.0,'undone','{}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',8,1770712218.0,'paused','{}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',9,1770712220.0,'resumed','{}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',10,1770712222.0,'time_added','{"seconds":60}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',11,1770712224.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',12,1770712226.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',13,1770712228.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',14,1770712230.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',15,1770712232.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',16,1770712234.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',17,1770712236.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',18,1770712238.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',19,1770712240.0,'responded','{"seat":0,"correct":true,"choice":1}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',20,1770712242.0,'responded','{"seat":2,"correct":true,"choice":1}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',21,1770712244.0,'answered','{"correct":true,"choice":1}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',22,1770712246.0,'proceeded','{}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',23,1770712248.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',24,1770712250.0,'responded','{"seat":0,"correct":true,"choice":1}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',25,1770712252.0,'responded','{"seat":1,"correct":false,"choice":0}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',26,1770712254.0,'answered','{"correct":false,"choice":0}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',27,1770712256.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',28,1770712258.0,'responded','{"seat":1,"correct":true,"choice":1}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',29,1770712260.0,'responded','{"seat":2,"correct":true,"choice":1}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',30,1770712262.0,'answered','{"correct":false,"choice":0}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',31,1770712264.0,'overruled','{}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',32,1770712266.0,'proceeded','{}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',33,1770712268.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',34,1770712270.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',35,1770712272.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',36,1770712274.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',37,1770712276.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',38,1770712278.0,'responded','{"seat":0,"correct":false,"choice":1}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',39,1770712280.0,'responded','{"seat":1,"correct":true,"choice":0}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',40,1770712282.0,'answered','{"correct":true,"choice":0}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',41,1770712284.0,'proceeded','{}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',42,1770712286.0,'rule_debriefed','{"rule":1}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',43,1770712288.0,'closing_answered','{"rule":1,"correct":[true,false,true]}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',44,1770712290.0,'rule_debriefed','{"rule":2}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',45,1770712292.0,'closing_answered','{"rule":2,"correct":[true,false,true]}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',46,1770712294.0,'rule_debriefed','{"rule":3}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',47,1770712296.0,'closing_answered','{"rule":3,"correct":[true,true,true]}');
INSERT INTO "events" VALUES('4ef34187322543a9bdca35c83ba1792e',48,1770712298.0,'booklets_handed_out','{"handed_out":true}');
INSERT INTO "events" VALUES('56e326d56e5e4498bb5e85eafcfa1116',1,1.79869283114537644382e+09,'reported','{"rules":[1,3],"points":[7,11,4]}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',1,1773304204.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',2,1773304206.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',3,1773304208.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',4,1773304210.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',5,1773304212.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',6,1773304214.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',7,1773304216.0,'undone','{}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',8,1773304218.0,'paused','{}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',9,1773304220.0,'resumed','{}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',10,1773304222.0,'time_added','{"seconds":60}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',11,1773304224.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',12,1773304226.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',13,1773304228.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',14,1773304230.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',15,1773304232.0,'responded','{"seat":0,"correct":true,"choice":1}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',16,1773304234.0,'answered','{"correct":false,"choice":2}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',17,1773304236.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',18,1773304238.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',19,1773304240.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',20,1773304242.0,'responded','{"seat":1,"correct":false,"choice":1}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',21,1773304244.0,'answered','{"correct":false,"choice":1}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',22,1773304246.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',23,1773304248.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',24,1773304250.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',25,1773304252.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',26,1773304254.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',27,1773304256.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',28,1773304258.0,'responded','{"seat":1,"correct":false,"choice":0}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',29,1773304260.0,'answered','{"correct":true,"choice":1}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',30,1773304262.0,'proceeded','{}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',31,1773304264.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',32,1773304266.0,'responded','{"seat":0,"correct":false,"choice":0}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',33,1773304268.0,'answered','{"correct":true,"choice":1}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',34,1773304270.0,'proceeded','{}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',35,1773304272.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',36,1773304274.0,'responded','{"seat":1,"correct":false,"choice":1}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',37,1773304276.0,'answered','{"correct":false,"choice":1}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',38,1773304278.0,'overruled','{}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',39,1773304280.0,'proceeded','{}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',40,1773304282.0,'rule_debriefed','{"rule":1}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',41,1773304284.0,'closing_answered','{"rule":1,"correct":[false,true]}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',42,1773304286.0,'rule_debriefed','{"rule":2}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',43,1773304288.0,'closing_answered','{"rule":2,"correct":[false,true]}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',44,1773304290.0,'rule_debriefed','{"rule":3}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',45,1773304292.0,'closing_answered','{"rule":3,"correct":[false,true]}');
INSERT INTO "events" VALUES('5b9183b577174f2b9cf04d6ff092d133',46,1773304294.0,'booklets_handed_out','{"handed_out":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',1,1758007804.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',2,1758007806.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',3,1758007808.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',4,1758007810.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',5,1758007812.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',6,1758007814.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',7,1758007816.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',8,1758007818.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',9,1758007820.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',10,1758007822.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',11,1758007824.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',12,1758007826.0,'answered','{"correct":false,"choice":0}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',13,1758007828.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',14,1758007830.0,'answered','{"correct":true,"choice":null}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',15,1758007832.0,'proceeded','{}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',16,1758007834.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',17,1758007836.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',18,1758007838.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',19,1758007840.0,'answered','{"correct":false,"choice":0}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',20,1758007842.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',21,1758007844.0,'answered','{"correct":false,"choice":1}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',22,1758007846.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',23,1758007848.0,'answered','{"correct":true,"choice":null}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',24,1758007850.0,'proceeded','{}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',25,1758007852.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',26,1758007854.0,'answered','{"correct":true,"choice":1}');
INSERT INTO "events" VALUES('88b0f757d25e4c5e99f5614441129548',27,1758007856.0,'proceeded','{}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',1,1780385404.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',2,1780385406.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',3,1780385408.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',4,1780385410.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',5,1780385412.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',6,1780385414.0,'answered','{"correct":true,"choice":1}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',7,1780385416.0,'proceeded','{}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',8,1780385418.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',9,1780385420.0,'answered','{"correct":true,"choice":0}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',10,1780385422.0,'proceeded','{}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',11,1780385424.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',12,1780385426.0,'answered','{"correct":false,"choice":1}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',13,1780385428.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',14,1780385430.0,'answered','{"correct":true,"choice":null}');
INSERT INTO "events" VALUES('d4307d24d6214e6db75ceb14b454fecd',15,1780385432.0,'proceeded','{}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',1,1775547004.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',2,1775547006.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',3,1775547008.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',4,1775547010.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',5,1775547012.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',6,1775547014.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',7,1775547016.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',8,1775547018.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',9,1775547020.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',10,1775547022.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',11,1775547024.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',12,1775547026.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',13,1775547028.0,'answered','{"correct":true,"choice":0}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',14,1775547030.0,'proceeded','{}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',15,1775547032.0,'rolled','{"die":3,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',16,1775547034.0,'answered','{"correct":true,"choice":null}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',17,1775547036.0,'proceeded','{}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',18,1775547038.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',19,1775547040.0,'answered','{"correct":true,"choice":null}');
INSERT INTO "events" VALUES('f435653d92fa438f90f2cd9ee788f265',20,1775547042.0,'proceeded','{}');
INSERT INTO "events" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',1,1781595004.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',2,1781595006.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',3,1781595008.0,'rolled','{"die":1,"real_die":true}');
INSERT INTO "events" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',4,1781595010.0,'responded','{"seat":0,"correct":false,"choice":0}');
INSERT INTO "events" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',5,1781595012.0,'answered','{"correct":false,"choice":0}');
INSERT INTO "events" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',6,1781595014.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',7,1781595016.0,'rolled','{"die":2,"real_die":true}');
INSERT INTO "events" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',8,1781595018.0,'responded','{"seat":0,"correct":false,"choice":1}');
INSERT INTO "events" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',9,1781595020.0,'answered','{"correct":true,"choice":0}');
INSERT INTO "events" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',10,1781595022.0,'proceeded','{}');
CREATE TABLE notes (
    session TEXT NOT NULL REFERENCES sessions,
    id TEXT NOT NULL,
    rule INTEGER NOT NULL,
    text TEXT NOT NULL
);
INSERT INTO "notes" VALUES('88b0f757d25e4c5e99f5614441129548','1e62e3fa1c34dc10',1,'Marc a vu un gilet déchiré au lavage.');
INSERT INTO "notes" VALUES('4ef34187322543a9bdca35c83ba1792e','5fc8554e7b2f7257',1,'Le quai 3 glisse quand il pleut.');
INSERT INTO "notes" VALUES('4ef34187322543a9bdca35c83ba1792e','8e2f60e715f0e989',2,'Selon Yann, le miroir de sortie est déréglé.');
INSERT INTO "notes" VALUES('4ef34187322543a9bdca35c83ba1792e','165050f303b4c7b4',3,'La porte du petit atelier ferme mal.');
INSERT INTO "notes" VALUES('5b9183b577174f2b9cf04d6ff092d133','e251e7b5cdf25166',2,'[…] demande un éclairage au portail.');
INSERT INTO "notes" VALUES('42ec382f48a344a88fca220844717b36','779a1fe63aad2bd6',2,'Il manque des cales au dépôt.');
INSERT INTO "notes" VALUES('237ab596ea774f7a80a15278809e10c0','9ff925fc0b9d38bf',3,'Samir signale une radio en panne.');
INSERT INTO "notes" VALUES('56e326d56e5e4498bb5e85eafcfa1116','9cdf53f789916e0e',3,'Samir signale une radio en panne.');
CREATE TABLE participants (
    session TEXT NOT NULL REFERENCES sessions,
    seat INTEGER,
    name TEXT NOT NULL,
    staff_number TEXT NOT NULL
);
INSERT INTO "participants" VALUES('4ef34187322543a9bdca35c83ba1792e',0,'Yann Le Bihan','A-4471');
INSERT INTO "participants" VALUES('4ef34187322543a9bdca35c83ba1792e',0,'Léa Martin','00312');
INSERT INTO "participants" VALUES('4ef34187322543a9bdca35c83ba1792e',1,'Awa N’Diaye','A-77');
INSERT INTO "participants" VALUES('4ef34187322543a9bdca35c83ba1792e',1,'Zoé Petit','00902');
INSERT INTO "participants" VALUES('4ef34187322543a9bdca35c83ba1792e',2,'Ali Benali','00548');
INSERT INTO "participants" VALUES('4ef34187322543a9bdca35c83ba1792e',2,'Noé Roy','');
INSERT INTO "participants" VALUES('5b9183b577174f2b9cf04d6ff092d133',0,'Léa Martin','00312');
INSERT INTO "participants" VALUES('5b9183b577174f2b9cf04d6ff092d133',1,'Ali Benali','00548');
INSERT INTO "participants" VALUES('5b9183b577174f2b9cf04d6ff092d133',1,'Łukasz Nowak','00640');
INSERT INTO "participants" VALUES('34cc31c349a04c0aad47020b744c6e75',0,'Awa N’Diaye','A-77');
INSERT INTO "participants" VALUES('34cc31c349a04c0aad47020b744c6e75',1,'Éric Blanc','00415');
INSERT INTO "participants" VALUES('f435653d92fa438f90f2cd9ee788f265',0,'Zoé Petit','00902');
INSERT INTO "participants" VALUES('42ec382f48a344a88fca220844717b36',NULL,'Hugo Lambert','00233');
INSERT INTO "participants" VALUES('42ec382f48a344a88fca220844717b36',NULL,'Léa Martin','00312');
INSERT INTO "participants" VALUES('23fdecca2fdf477d9315de56c81642ad',NULL,'Jade Morel','01004');
INSERT INTO "participants" VALUES('56e326d56e5e4498bb5e85eafcfa1116',NULL,'Samir Haddad','00358');
INSERT INTO "participants" VALUES('56e326d56e5e4498bb5e85eafcfa1116',NULL,'Maud Colin','00359');
INSERT INTO "participants" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',0,'Yann Le Bihan','A-4471');
INSERT INTO "participants" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',1,'Awa N’Diaye','A-77');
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
INSERT INTO "sessions" VALUES('88b0f757d25e4c5e99f5614441129548',1758007802.0,7200,'Lyon',0,1,'8d4cf18409c07494940feeedd805835c00705099cf860ba1616d8fa32b85cf4d','219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"deal": [[1, 2, 0, 3], [0, 3, 2, 1], [1, 3, 0, 2]], "duration": 900, "pause_during_explanations": false, "everyone_answers": false, "choice_seed": "4aa50ef7", "closing_kept": true, "kind": "screen"}',3);
INSERT INTO "sessions" VALUES('4ef34187322543a9bdca35c83ba1792e',1770712202.0,3600,'Lyon',0,1,'8d4cf18409c07494940feeedd805835c00705099cf860ba1616d8fa32b85cf4d','219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"deal": [[1, 2, 0, 3], [1, 0, 2, 3], [3, 2, 0, 1]], "duration": 900, "pause_during_explanations": false, "everyone_answers": true, "choice_seed": "d48fa336", "closing_kept": true, "kind": "screen"}',3);
INSERT INTO "sessions" VALUES('5b9183b577174f2b9cf04d6ff092d133',1773304202.0,3600,'Lyon',0,1,'9a865b77381e60afc4036975dd0721e1a95df0d5a32f7b4ae53726aa892f41fb','219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"deal": [[0, 3, 1, 2], [1, 3, 0, 2], [3, 1, 2, 0]], "duration": 900, "pause_during_explanations": false, "everyone_answers": true, "choice_seed": "d0081f76", "closing_kept": true, "kind": "screen"}',4);
INSERT INTO "sessions" VALUES('34cc31c349a04c0aad47020b744c6e75',1774341002.0,3600,'Lyon',0,1,'9a865b77381e60afc4036975dd0721e1a95df0d5a32f7b4ae53726aa892f41fb','219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"deal": [[1, 2, 0, 3], [2, 0, 3, 1], [1, 2, 3, 0]], "duration": 900, "pause_during_explanations": false, "everyone_answers": false, "choice_seed": "533e8fa9", "closing_kept": true, "kind": "screen"}',2);
INSERT INTO "sessions" VALUES('f435653d92fa438f90f2cd9ee788f265',1775547002.0,7200,'Lyon',0,1,'9a865b77381e60afc4036975dd0721e1a95df0d5a32f7b4ae53726aa892f41fb','219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"deal": [[3, 1, 0, 2], [2, 3, 1, 0], [2, 1, 3, 0]], "duration": 900, "pause_during_explanations": false, "everyone_answers": false, "choice_seed": "7971c906", "closing_kept": true, "kind": "screen"}',2);
INSERT INTO "sessions" VALUES('42ec382f48a344a88fca220844717b36',1776160800.0,7200,'Lyon',0,1,'9a865b77381e60afc4036975dd0721e1a95df0d5a32f7b4ae53726aa892f41fb','d6974767b91ad97dc86bad0bdb318711a3d3c0c7f054602c9f61a2f170d26066','{"deal": [[0, 1, 2, 3], [0, 1, 2, 3], [0, 1, 2, 3]], "duration": 900, "pause_during_explanations": false, "everyone_answers": false, "choice_seed": "", "closing_kept": false, "kind": "cardboard"}',1);
INSERT INTO "sessions" VALUES('237ab596ea774f7a80a15278809e10c0',1777975200.0,7200,'Lyon',0,1,'9a865b77381e60afc4036975dd0721e1a95df0d5a32f7b4ae53726aa892f41fb','d6974767b91ad97dc86bad0bdb318711a3d3c0c7f054602c9f61a2f170d26066','{"deal": [[0, 1, 2, 3], [0, 1, 2, 3], [0, 1, 2, 3]], "duration": 900, "pause_during_explanations": false, "everyone_answers": false, "choice_seed": "", "closing_kept": false, "kind": "cardboard"}',3);
INSERT INTO "sessions" VALUES('23fdecca2fdf477d9315de56c81642ad',1779184800.0,7200,'Lyon',0,1,'9a865b77381e60afc4036975dd0721e1a95df0d5a32f7b4ae53726aa892f41fb','d6974767b91ad97dc86bad0bdb318711a3d3c0c7f054602c9f61a2f170d26066','{"deal": [[0, 1, 2, 3], [0, 1, 2, 3], [0, 1, 2, 3]], "duration": 900, "pause_during_explanations": false, "everyone_answers": false, "choice_seed": "", "closing_kept": false, "kind": "individual"}',0);
INSERT INTO "sessions" VALUES('d4307d24d6214e6db75ceb14b454fecd',1780385402.0,7200,'Lyon',0,1,'30fa80dc8e43521895876a3fb6e62fdae0ffecf3354de1966f8ac1cf63494ff9','219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"deal": [[1, 2, 3, 0], [3, 2, 0, 1], [3, 2, 0, 1]], "duration": 900, "pause_during_explanations": false, "everyone_answers": false, "choice_seed": "959aaa3b", "closing_kept": true, "kind": "screen"}',0);
INSERT INTO "sessions" VALUES('22f65408f8a344e1bc8ef02bc7d4a8c0',1780471802.0,7200,'Lyon',1,1,'9a865b77381e60afc4036975dd0721e1a95df0d5a32f7b4ae53726aa892f41fb','219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"deal": [[3, 0, 2, 1], [1, 3, 0, 2], [1, 0, 2, 3]], "duration": 900, "pause_during_explanations": false, "everyone_answers": false, "choice_seed": "23af2788", "closing_kept": true, "kind": "screen"}',0);
INSERT INTO "sessions" VALUES('56e326d56e5e4498bb5e85eafcfa1116',1777975200.0,7200,'Lyon',0,1,'9a865b77381e60afc4036975dd0721e1a95df0d5a32f7b4ae53726aa892f41fb','fc03220cd7dca35c14a14568a494c9e26c5826a732449467ecd81b87fee31142','{"deal": [[0, 1, 2, 3], [0, 1, 2, 3], [0, 1, 2, 3]], "duration": 900, "pause_during_explanations": false, "everyone_answers": false, "choice_seed": "", "closing_kept": false, "kind": "cardboard"}',2);
INSERT INTO "sessions" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',1781595002.0,7200,'Lyon',0,1,'9a865b77381e60afc4036975dd0721e1a95df0d5a32f7b4ae53726aa892f41fb','219316c8af33d886536b06b4683f5a7500eb6c01b4a7c3f473a2cf24af324cdd','{"deal": [[1, 3, 0, 2], [0, 1, 2, 3], [0, 3, 1, 2]], "duration": 900, "pause_during_explanations": false, "everyone_answers": true, "choice_seed": "974603d6", "closing_kept": true, "kind": "screen"}',1);
CREATE TABLE set_aside (
    session TEXT PRIMARY KEY REFERENCES sessions
) WITHOUT ROWID;
INSERT INTO "set_aside" VALUES('237ab596ea774f7a80a15278809e10c0');
INSERT INTO "set_aside" VALUES('f435653d92fa438f90f2cd9ee788f265');
CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "settings" VALUES('clock_trusted','1798692831.4950068');
INSERT INTO "settings" VALUES('language','"fr"');
INSERT INTO "settings" VALUES('names_folder','"@ROOT@/names"');
INSERT INTO "settings" VALUES('retention_months','120');
INSERT INTO "settings" VALUES('setup','{"site": "Lyon", "trainer": "Claire Roux", "pack": "edition:regles-du-reseau-edition-2-f334f1af4ed66", "board": "premier-trace-3b0ba2", "duration": 900, "held": false, "everyone": true, "teams": 2}');
INSERT INTO "settings" VALUES('shared_folder','"@ROOT@/shared"');
INSERT INTO "settings" VALUES('site_names','{"Sete": "S\u00e8te"}');
CREATE TABLE teams (
    session TEXT NOT NULL REFERENCES sessions,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    players INTEGER,
    PRIMARY KEY (session, seat)
) WITHOUT ROWID;
INSERT INTO "teams" VALUES('22f65408f8a344e1bc8ef02bc7d4a8c0',0,'Bleus',NULL);
INSERT INTO "teams" VALUES('22f65408f8a344e1bc8ef02bc7d4a8c0',1,'Rouges',NULL);
INSERT INTO "teams" VALUES('237ab596ea774f7a80a15278809e10c0',0,'Bande à Samir',2);
INSERT INTO "teams" VALUES('237ab596ea774f7a80a15278809e10c0',1,'Rouges',2);
INSERT INTO "teams" VALUES('34cc31c349a04c0aad47020b744c6e75',0,'Les Bleuets',1);
INSERT INTO "teams" VALUES('34cc31c349a04c0aad47020b744c6e75',1,'Rouges',1);
INSERT INTO "teams" VALUES('42ec382f48a344a88fca220844717b36',0,'Bleus',3);
INSERT INTO "teams" VALUES('42ec382f48a344a88fca220844717b36',1,'Les Aiguilleurs',2);
INSERT INTO "teams" VALUES('4ef34187322543a9bdca35c83ba1792e',0,'Équipe de Yann',2);
INSERT INTO "teams" VALUES('4ef34187322543a9bdca35c83ba1792e',1,'Les Mécanos',2);
INSERT INTO "teams" VALUES('4ef34187322543a9bdca35c83ba1792e',2,'Verts',2);
INSERT INTO "teams" VALUES('56e326d56e5e4498bb5e85eafcfa1116',0,'Bande à Samir',2);
INSERT INTO "teams" VALUES('56e326d56e5e4498bb5e85eafcfa1116',1,'Rouges',2);
INSERT INTO "teams" VALUES('56e326d56e5e4498bb5e85eafcfa1116',2,'Verts',1);
INSERT INTO "teams" VALUES('5b9183b577174f2b9cf04d6ff092d133',0,'Bleus',2);
INSERT INTO "teams" VALUES('5b9183b577174f2b9cf04d6ff092d133',1,'Les Rapides',2);
INSERT INTO "teams" VALUES('88b0f757d25e4c5e99f5614441129548',0,'Les Castors',1);
INSERT INTO "teams" VALUES('88b0f757d25e4c5e99f5614441129548',1,'Rouges',1);
INSERT INTO "teams" VALUES('d4307d24d6214e6db75ceb14b454fecd',0,'Bleus',NULL);
INSERT INTO "teams" VALUES('d4307d24d6214e6db75ceb14b454fecd',1,'Rouges',NULL);
INSERT INTO "teams" VALUES('d4307d24d6214e6db75ceb14b454fecd',2,'Verts',NULL);
INSERT INTO "teams" VALUES('d4307d24d6214e6db75ceb14b454fecd',3,'Jaunes',NULL);
INSERT INTO "teams" VALUES('f435653d92fa438f90f2cd9ee788f265',0,'Bleus',1);
INSERT INTO "teams" VALUES('f435653d92fa438f90f2cd9ee788f265',1,'Rouges',2);
INSERT INTO "teams" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',0,'Bleus',1);
INSERT INTO "teams" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7',1,'Rouges',1);
CREATE TABLE trainers (
    session TEXT PRIMARY KEY REFERENCES sessions,
    name TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "trainers" VALUES('22f65408f8a344e1bc8ef02bc7d4a8c0','Claire Roux');
INSERT INTO "trainers" VALUES('237ab596ea774f7a80a15278809e10c0','Claire Roux');
INSERT INTO "trainers" VALUES('23fdecca2fdf477d9315de56c81642ad','Claire Roux');
INSERT INTO "trainers" VALUES('34cc31c349a04c0aad47020b744c6e75','Claire Roux');
INSERT INTO "trainers" VALUES('42ec382f48a344a88fca220844717b36','Claire Roux');
INSERT INTO "trainers" VALUES('4ef34187322543a9bdca35c83ba1792e','Claire Roux');
INSERT INTO "trainers" VALUES('56e326d56e5e4498bb5e85eafcfa1116','Claire Roux');
INSERT INTO "trainers" VALUES('5b9183b577174f2b9cf04d6ff092d133','Claire Roux');
INSERT INTO "trainers" VALUES('d4307d24d6214e6db75ceb14b454fecd','Claire Roux');
INSERT INTO "trainers" VALUES('f435653d92fa438f90f2cd9ee788f265','Claire Roux');
INSERT INTO "trainers" VALUES('ffd26f7cc6ee466a8acd2e30020b9ee7','Claire Roux');
CREATE INDEX sessions_by_date ON sessions (rehearsal, started_at);
CREATE INDEX participants_by_session ON participants (session);
CREATE INDEX notes_by_session ON notes (session);
COMMIT;
