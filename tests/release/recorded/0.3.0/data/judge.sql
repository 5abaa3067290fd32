PRAGMA journal_mode = wal;
PRAGMA user_version = 5;
BEGIN TRANSACTION;
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user INTEGER NOT NULL REFERENCES users,
    submission INTEGER NOT NULL REFERENCES submissions,
    problem TEXT NOT NULL,
    submitted_at INTEGER NOT NULL,
    outcome TEXT,
    verdict TEXT,
    message TEXT,
    test TEXT, -- the name of the test that it has become
    input BLOB NOT NULL,
    answer BLOB
, worker TEXT);
INSERT INTO "challenges" VALUES(1,2,2,'sum',1798688453892,'succeeded','WA','the solution gets WA on this input','challenge-1-3376',X'3230303030303030303020323030303030303030300A',X'343030303030303030300A','local');
INSERT INTO "challenges" VALUES(2,2,1,'sum',1798688454063,'failed','AC','the solution passes this input',NULL,X'3120310A',NULL,'local');
INSERT INTO "challenges" VALUES(3,2,1,'sum',1798688454089,'invalid',NULL,'validator.c: expected two numbers',NULL,X'780A',NULL,'local');
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,'problem','{"problem":"near"}');
INSERT INTO "events" VALUES(2,'problem','{"problem":"plain"}');
INSERT INTO "events" VALUES(3,'problem','{"problem":"points"}');
INSERT INTO "events" VALUES(4,'problem','{"problem":"sum"}');
INSERT INTO "events" VALUES(5,'problem','{"problem":"talk"}');
INSERT INTO "events" VALUES(6,'problem','{"problem":"weights"}');
INSERT INTO "events" VALUES(7,'problem','{"problem":"near"}');
INSERT INTO "events" VALUES(8,'problem','{"problem":"plain"}');
INSERT INTO "events" VALUES(9,'problem','{"problem":"points"}');
INSERT INTO "events" VALUES(10,'problem','{"problem":"sum"}');
INSERT INTO "events" VALUES(11,'problem','{"problem":"talk"}');
INSERT INTO "events" VALUES(12,'problem','{"problem":"weights"}');
INSERT INTO "events" VALUES(13,'submission','{"id":1,"problem":"sum","language":"c","user":"ada","submitted_at":"2026-12-31T03:40:53.170Z","source_bytes":107,"status":"queued","result":null}');
INSERT INTO "events" VALUES(14,'problem','{"problem":"sum"}');
INSERT INTO "events" VALUES(15,'submission','{"id":1,"problem":"sum","language":"c","user":"ada","submitted_at":"2026-12-31T03:40:53.170Z","source_bytes":107,"status":"running","result":null}');
INSERT INTO "events" VALUES(16,'submission','{"id":1,"problem":"sum","language":"c","user":"ada","submitted_at":"2026-12-31T03:40:53.170Z","source_bytes":107,"status":"done","result":{"verdict":"AC","score":100,"max_score":100,"time_ms":0.827,"memory_kib":1816,"revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce","worker":"local","solved":true,"stale":false}}');
INSERT INTO "events" VALUES(17,'submission','{"id":2,"problem":"sum","language":"c","user":"bob","submitted_at":"2026-12-31T03:40:53.278Z","source_bytes":125,"status":"queued","result":null}');
INSERT INTO "events" VALUES(18,'submission','{"id":2,"problem":"sum","language":"c","user":"bob","submitted_at":"2026-12-31T03:40:53.278Z","source_bytes":125,"status":"running","result":null}');
INSERT INTO "events" VALUES(19,'submission','{"id":2,"problem":"sum","language":"c","user":"bob","submitted_at":"2026-12-31T03:40:53.278Z","source_bytes":125,"status":"done","result":{"verdict":"AC","score":100,"max_score":100,"time_ms":1.061,"memory_kib":1816,"revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce","worker":"local","solved":true,"stale":false}}');
INSERT INTO "events" VALUES(20,'submission','{"id":3,"problem":"sum","language":"c","user":"민준","submitted_at":"2026-12-31T03:40:53.426Z","source_bytes":11,"status":"queued","result":null}');
INSERT INTO "events" VALUES(21,'submission','{"id":3,"problem":"sum","language":"c","user":"민준","submitted_at":"2026-12-31T03:40:53.426Z","source_bytes":11,"status":"running","result":null}');
INSERT INTO "events" VALUES(22,'submission','{"id":3,"problem":"sum","language":"c","user":"민준","submitted_at":"2026-12-31T03:40:53.426Z","source_bytes":11,"status":"done","result":{"verdict":"CE","score":0,"max_score":100,"time_ms":0,"memory_kib":0,"revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce","worker":"local","solved":false,"stale":false}}');
INSERT INTO "events" VALUES(23,'submission','{"id":4,"problem":"weights","language":"c","user":"team one","submitted_at":"2026-12-31T03:40:53.572Z","source_bytes":119,"status":"queued","result":null}');
INSERT INTO "events" VALUES(24,'submission','{"id":4,"problem":"weights","language":"c","user":"team one","submitted_at":"2026-12-31T03:40:53.572Z","source_bytes":119,"status":"running","result":null}');
INSERT INTO "events" VALUES(25,'submission','{"id":4,"problem":"weights","language":"c","user":"team one","submitted_at":"2026-12-31T03:40:53.572Z","source_bytes":119,"status":"done","result":{"verdict":"WA","score":25,"max_score":100,"time_ms":0.857,"memory_kib":1816,"revision":"e8fede27003d0a7ac208106e7913e8b4e5fb2d808b3e082f94facef8f00c9f81","worker":"local","solved":false,"stale":false}}');
INSERT INTO "events" VALUES(26,'submission','{"id":5,"problem":"near","language":"c","user":"team two","submitted_at":"2026-12-31T03:40:53.670Z","source_bytes":119,"status":"queued","result":null}');
INSERT INTO "events" VALUES(27,'submission','{"id":5,"problem":"near","language":"c","user":"team two","submitted_at":"2026-12-31T03:40:53.670Z","source_bytes":119,"status":"running","result":null}');
INSERT INTO "events" VALUES(28,'submission','{"id":5,"problem":"near","language":"c","user":"team two","submitted_at":"2026-12-31T03:40:53.670Z","source_bytes":119,"status":"done","result":{"verdict":"AC","score":100,"max_score":100,"time_ms":0.893,"memory_kib":1816,"revision":"defbecaa27c32787c063fb270aa9374fea8a91abf7c836b69584323a563c5f32","worker":"local","solved":true,"stale":false}}');
INSERT INTO "events" VALUES(29,'submission','{"id":6,"problem":"points","language":"c","user":"bob","submitted_at":"2026-12-31T03:40:53.678Z","source_bytes":119,"status":"queued","result":null}');
INSERT INTO "events" VALUES(30,'submission','{"id":6,"problem":"points","language":"c","user":"bob","submitted_at":"2026-12-31T03:40:53.678Z","source_bytes":119,"status":"running","result":null}');
INSERT INTO "events" VALUES(31,'submission','{"id":6,"problem":"points","language":"c","user":"bob","submitted_at":"2026-12-31T03:40:53.678Z","source_bytes":119,"status":"done","result":{"verdict":"AC","score":25,"max_score":100,"time_ms":0.876,"memory_kib":1816,"revision":"c39f0a5cd6a4f372e2c99091262d5fa351b31ada7134f203338cc8fb83803894","worker":"local","solved":false,"stale":false}}');
INSERT INTO "events" VALUES(32,'submission','{"id":7,"problem":"talk","language":"c","user":"ada","submitted_at":"2026-12-31T03:40:53.702Z","source_bytes":107,"status":"queued","result":null}');
INSERT INTO "events" VALUES(33,'submission','{"id":7,"problem":"talk","language":"c","user":"ada","submitted_at":"2026-12-31T03:40:53.702Z","source_bytes":107,"status":"running","result":null}');
INSERT INTO "events" VALUES(34,'submission','{"id":7,"problem":"talk","language":"c","user":"ada","submitted_at":"2026-12-31T03:40:53.702Z","source_bytes":107,"status":"done","result":{"verdict":"AC","score":100,"max_score":100,"time_ms":0.729,"memory_kib":1816,"revision":"0cab6b97be73d671b07000bcf2df63122a3b2e3ffae8f8d2a7cd121dd27b1389","worker":"local","solved":true,"stale":false}}');
INSERT INTO "events" VALUES(35,'submission','{"id":8,"problem":"plain","language":"c","user":"bob","submitted_at":"2026-12-31T03:40:53.815Z","source_bytes":119,"status":"queued","result":null}');
INSERT INTO "events" VALUES(36,'submission','{"id":8,"problem":"plain","language":"c","user":"bob","submitted_at":"2026-12-31T03:40:53.815Z","source_bytes":119,"status":"running","result":null}');
INSERT INTO "events" VALUES(37,'submission','{"id":8,"problem":"plain","language":"c","user":"bob","submitted_at":"2026-12-31T03:40:53.815Z","source_bytes":119,"status":"done","result":{"verdict":"AC","score":100,"max_score":100,"time_ms":0.872,"memory_kib":1816,"revision":"dd5570c0946b3ea1c134b79fa1a949eb1d374ef3b8ce53b9a736c46802f55936","worker":"local","solved":true,"stale":false}}');
INSERT INTO "events" VALUES(38,'submission','{"id":9,"problem":"sum","language":"c","user":"team one","submitted_at":"2026-12-31T03:40:53.823Z","source_bytes":126,"status":"queued","result":null}');
INSERT INTO "events" VALUES(39,'submission','{"id":9,"problem":"sum","language":"c","user":"team one","submitted_at":"2026-12-31T03:40:53.823Z","source_bytes":126,"status":"running","result":null}');
INSERT INTO "events" VALUES(40,'submission','{"id":9,"problem":"sum","language":"c","user":"team one","submitted_at":"2026-12-31T03:40:53.823Z","source_bytes":126,"status":"done","result":{"verdict":"AC","score":100,"max_score":100,"time_ms":0.764,"memory_kib":1816,"revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce","worker":"local","solved":true,"stale":false}}');
INSERT INTO "events" VALUES(41,'challenge','{"id":1,"submission":2,"problem":"sum","user":"ada","submitted_at":"2026-12-31T03:40:53.892Z","status":"queued","outcome":null,"verdict":null,"test":null,"worker":null}');
INSERT INTO "events" VALUES(42,'submission','{"id":2,"problem":"sum","language":"c","user":"bob","submitted_at":"2026-12-31T03:40:53.278Z","source_bytes":125,"status":"done","result":{"verdict":"WA","score":0,"max_score":100,"time_ms":1.061,"memory_kib":1816,"revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce","worker":"local","solved":false,"stale":false}}');
INSERT INTO "events" VALUES(43,'challenge','{"id":1,"submission":2,"problem":"sum","user":"ada","submitted_at":"2026-12-31T03:40:53.892Z","status":"done","outcome":"succeeded","verdict":"WA","test":"challenge-1-3376","worker":"local"}');
INSERT INTO "events" VALUES(44,'challenge','{"id":2,"submission":1,"problem":"sum","user":"ada","submitted_at":"2026-12-31T03:40:54.063Z","status":"queued","outcome":null,"verdict":null,"test":null,"worker":null}');
INSERT INTO "events" VALUES(45,'problem','{"problem":"sum"}');
INSERT INTO "events" VALUES(46,'challenge','{"id":2,"submission":1,"problem":"sum","user":"ada","submitted_at":"2026-12-31T03:40:54.063Z","status":"done","outcome":"failed","verdict":"AC","test":null,"worker":"local"}');
INSERT INTO "events" VALUES(47,'challenge','{"id":3,"submission":1,"problem":"sum","user":"ada","submitted_at":"2026-12-31T03:40:54.089Z","status":"queued","outcome":null,"verdict":null,"test":null,"worker":null}');
INSERT INTO "events" VALUES(48,'problem','{"problem":"sum"}');
INSERT INTO "events" VALUES(49,'challenge','{"id":3,"submission":1,"problem":"sum","user":"ada","submitted_at":"2026-12-31T03:40:54.089Z","status":"done","outcome":"invalid","verdict":null,"test":null,"worker":"local"}');
INSERT INTO "events" VALUES(50,'rejudge','{"id":1,"problem":"sum","dry_run":false,"requested_at":"2026-12-31T03:40:54.105Z","total":4,"finished":0,"status":"running","problem_error":null}');
INSERT INTO "events" VALUES(51,'submission','{"id":1,"problem":"sum","language":"c","user":"ada","submitted_at":"2026-12-31T03:40:53.170Z","source_bytes":107,"status":"running","result":{"verdict":"AC","score":100,"max_score":100,"time_ms":0.827,"memory_kib":1816,"revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce","worker":"local","solved":true,"stale":true}}');
INSERT INTO "events" VALUES(52,'submission','{"id":1,"problem":"sum","language":"c","user":"ada","submitted_at":"2026-12-31T03:40:53.170Z","source_bytes":107,"status":"done","result":{"verdict":"AC","score":100,"max_score":100,"time_ms":0.873,"memory_kib":1944,"revision":"bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a","worker":"local","solved":true,"stale":false}}');
INSERT INTO "events" VALUES(53,'rejudge','{"id":1,"problem":"sum","dry_run":false,"requested_at":"2026-12-31T03:40:54.105Z","total":4,"finished":1,"status":"running","problem_error":null}');
INSERT INTO "events" VALUES(54,'submission','{"id":2,"problem":"sum","language":"c","user":"bob","submitted_at":"2026-12-31T03:40:53.278Z","source_bytes":125,"status":"running","result":{"verdict":"WA","score":0,"max_score":100,"time_ms":1.061,"memory_kib":1816,"revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce","worker":"local","solved":false,"stale":true}}');
INSERT INTO "events" VALUES(55,'submission','{"id":2,"problem":"sum","language":"c","user":"bob","submitted_at":"2026-12-31T03:40:53.278Z","source_bytes":125,"status":"done","result":{"verdict":"WA","score":0,"max_score":100,"time_ms":0.637,"memory_kib":1944,"revision":"bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a","worker":"local","solved":false,"stale":false}}');
INSERT INTO "events" VALUES(56,'rejudge','{"id":1,"problem":"sum","dry_run":false,"requested_at":"2026-12-31T03:40:54.105Z","total":4,"finished":2,"status":"running","problem_error":null}');
INSERT INTO "events" VALUES(57,'submission','{"id":3,"problem":"sum","language":"c","user":"민준","submitted_at":"2026-12-31T03:40:53.426Z","source_bytes":11,"status":"running","result":{"verdict":"CE","score":0,"max_score":100,"time_ms":0,"memory_kib":0,"revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce","worker":"local","solved":false,"stale":true}}');
INSERT INTO "events" VALUES(58,'submission','{"id":3,"problem":"sum","language":"c","user":"민준","submitted_at":"2026-12-31T03:40:53.426Z","source_bytes":11,"status":"done","result":{"verdict":"CE","score":0,"max_score":100,"time_ms":0,"memory_kib":0,"revision":"bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a","worker":"local","solved":false,"stale":false}}');
INSERT INTO "events" VALUES(59,'rejudge','{"id":1,"problem":"sum","dry_run":false,"requested_at":"2026-12-31T03:40:54.105Z","total":4,"finished":3,"status":"running","problem_error":null}');
INSERT INTO "events" VALUES(60,'submission','{"id":9,"problem":"sum","language":"c","user":"team one","submitted_at":"2026-12-31T03:40:53.823Z","source_bytes":126,"status":"running","result":{"verdict":"AC","score":100,"max_score":100,"time_ms":0.764,"memory_kib":1816,"revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce","worker":"local","solved":true,"stale":true}}');
INSERT INTO "events" VALUES(61,'submission','{"id":9,"problem":"sum","language":"c","user":"team one","submitted_at":"2026-12-31T03:40:53.823Z","source_bytes":126,"status":"done","result":{"verdict":"WA","score":0,"max_score":100,"time_ms":0.684,"memory_kib":1944,"revision":"bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a","worker":"local","solved":false,"stale":false}}');
INSERT INTO "events" VALUES(62,'rejudge','{"id":1,"problem":"sum","dry_run":false,"requested_at":"2026-12-31T03:40:54.105Z","total":4,"finished":4,"status":"done","problem_error":null}');
INSERT INTO "events" VALUES(63,'problem','{"problem":"plain"}');
INSERT INTO "events" VALUES(64,'submission','{"id":10,"problem":"plain","language":"c","user":"ada","submitted_at":"2026-12-31T03:40:54.679Z","source_bytes":107,"status":"queued","result":null}');
INSERT INTO "events" VALUES(65,'submission','{"id":10,"problem":"plain","language":"c","user":"ada","submitted_at":"2026-12-31T03:40:54.679Z","source_bytes":107,"status":"running","result":null}');
INSERT INTO "events" VALUES(66,'submission','{"id":10,"problem":"plain","language":"c","user":"ada","submitted_at":"2026-12-31T03:40:54.679Z","source_bytes":107,"status":"done","result":{"verdict":"AC","score":100,"max_score":100,"time_ms":1.03,"memory_kib":1944,"revision":"f1f5c68789f5fccb91285a91afb7cc5847f7e142fd2fb11dc1f370dca6bb6420","worker":"local","solved":true,"stale":false}}');
INSERT INTO "events" VALUES(67,'revocation','{"id":4,"name":"민준"}');
INSERT INTO "events" VALUES(68,'problem','{"problem":"talk"}');
INSERT INTO "events" VALUES(69,'problem','{"problem":"plain"}');
INSERT INTO "events" VALUES(70,'problem','{"problem":"sum"}');
INSERT INTO "events" VALUES(71,'problem','{"problem":"points"}');
INSERT INTO "events" VALUES(72,'problem','{"problem":"near"}');
INSERT INTO "events" VALUES(73,'problem','{"problem":"weights"}');
INSERT INTO "events" VALUES(74,'submission','{"id":11,"problem":"weights","language":"c","user":"team two","submitted_at":"2026-12-31T03:40:54.868Z","source_bytes":119,"status":"queued","result":null}');
CREATE TABLE idempotency_keys (
    user INTEGER NOT NULL REFERENCES users,
    key TEXT NOT NULL,
    request_digest TEXT NOT NULL,
    made INTEGER NOT NULL, made_at INTEGER NOT NULL DEFAULT 0, -- the id of what the request made
    PRIMARY KEY (user, key)
) WITHOUT ROWID;
INSERT INTO "idempotency_keys" VALUES(2,'first','105d0ce97e68f7c067dc5fdfcc07dd59dde088d15bfbb9b76dbd0bffb9ce4874',1,1798688453170);
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    problem TEXT NOT NULL,
    user INTEGER NOT NULL REFERENCES users,
    submission INTEGER REFERENCES submissions,
    parent INTEGER, -- its challenge or rejudge
    file TEXT,      -- its reference solution
    priority INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    leased INTEGER NOT NULL DEFAULT 0,
    lease_number INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0
, needs TEXT NOT NULL DEFAULT '[]');
INSERT INTO "jobs" VALUES(20,'reference','sum',1,NULL,NULL,'reference.c',1,0,0,0,0,'["c"]');
INSERT INTO "jobs" VALUES(21,'submission','weights',6,11,NULL,NULL,0,13,0,0,0,'["c"]');
CREATE TABLE problem_languages (
    problem TEXT NOT NULL,
    language TEXT NOT NULL,
    kind TEXT, -- of the jobs that run the program; NULL: all
    file TEXT  -- narrows that to the job of one reference solution
);
INSERT INTO "problem_languages" VALUES('talk','c',NULL,NULL);
INSERT INTO "problem_languages" VALUES('sum','c','challenge',NULL);
INSERT INTO "problem_languages" VALUES('sum','c','reference','reference.c');
INSERT INTO "problem_languages" VALUES('sum','c','challenge',NULL);
INSERT INTO "problem_languages" VALUES('points','c',NULL,NULL);
CREATE TABLE problems (
    slug TEXT PRIMARY KEY,
    listed INTEGER NOT NULL DEFAULT 1, -- 0 once it has left the workspace
    snapshot TEXT,                     -- the last good copy of its files
    revision TEXT,                     -- the digest of what in that copy decides verdicts
    error TEXT,                        -- why the workspace's files are not that copy
    summary TEXT NOT NULL DEFAULT '{}',
    description TEXT NOT NULL DEFAULT '{}'
, old_revision TEXT, old_revision_digest TEXT);
INSERT INTO "problems" VALUES('near',1,'59a337a82b6510e49917fadbc0cb7c9ee2ab72adf9642b8a7fc34368e7d1b9a1','defbecaa27c32787c063fb270aa9374fea8a91abf7c836b69584323a563c5f32',NULL,'{"slug":"near","title":"near","limits":{"time_ms":1500,"memory_mib":256,"output_mib":64},"checker":"tokens","test_count":2,"max_score":100,"groups":[],"signature":null,"ranking":"time","binary":false,"takes_challenges":false}','{"slug":"near","title":"near","limits":{"time_ms":1500,"memory_mib":256,"output_mib":64},"checker":"tokens","test_count":2,"max_score":100,"groups":[],"statement":null,"samples":[],"signature":null,"statements":[],"pictures":[],"attachments":[],"ranking":"time","binary":false,"takes_challenges":false}',NULL,NULL);
INSERT INTO "problems" VALUES('plain',1,'d50b89d7712bb8cce986de3da341649432158171efc2c858de87868df25a2e6c','f1f5c68789f5fccb91285a91afb7cc5847f7e142fd2fb11dc1f370dca6bb6420',NULL,'{"slug":"plain","title":"plain","limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"checker":"tokens","test_count":2,"max_score":100,"groups":[],"signature":null,"ranking":"time","binary":false,"takes_challenges":false}','{"slug":"plain","title":"plain","limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"checker":"tokens","test_count":2,"max_score":100,"groups":[],"statement":null,"samples":[],"signature":null,"statements":[],"pictures":[],"attachments":[],"ranking":"time","binary":false,"takes_challenges":false}',NULL,NULL);
INSERT INTO "problems" VALUES('points',1,'b614281f0582356d483a4195dbb7658482d24af1b340187e9837838c5dd57c22','c39f0a5cd6a4f372e2c99091262d5fa351b31ada7134f203338cc8fb83803894',NULL,'{"slug":"points","title":"points","limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"checker":"program","test_count":2,"max_score":100,"groups":[],"signature":null,"ranking":"time","binary":false,"takes_challenges":false}','{"slug":"points","title":"points","limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"checker":"program","test_count":2,"max_score":100,"groups":[],"statement":null,"samples":[],"signature":null,"statements":[],"pictures":[],"attachments":[],"ranking":"time","binary":false,"takes_challenges":false}',NULL,NULL);
INSERT INTO "problems" VALUES('sum',1,'df840961d20633e625244848cd824e3079b48597f70328b1191c91832f2be980','bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a',NULL,'{"slug":"sum","title":"Sum","limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"checker":"tokens","test_count":4,"max_score":100,"groups":[],"signature":null,"ranking":"time","binary":false,"takes_challenges":true}','{"slug":"sum","title":"Sum","limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"checker":"tokens","test_count":4,"max_score":100,"groups":[],"statement":"Print $a + b$.\n","samples":[{"name":"1","input":"1 2\n","answer":"3\n"}],"signature":null,"statements":[{"language":null,"text":"Print $a + b$.\n","pdf":null}],"pictures":[],"attachments":[],"ranking":"time","binary":false,"takes_challenges":true}',NULL,NULL);
INSERT INTO "problems" VALUES('talk',1,'97f91e1e9ce7c22812da81722b4199cf2b47a933e44af358c44473f29764347d','0cab6b97be73d671b07000bcf2df63122a3b2e3ffae8f8d2a7cd121dd27b1389',NULL,'{"slug":"talk","title":"talk","limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"checker":"interactive","test_count":1,"max_score":100,"groups":[],"signature":null,"ranking":"time","binary":false,"takes_challenges":false}','{"slug":"talk","title":"talk","limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"checker":"interactive","test_count":1,"max_score":100,"groups":[],"statement":null,"samples":[],"signature":null,"statements":[],"pictures":[],"attachments":[],"ranking":"time","binary":false,"takes_challenges":false}',NULL,NULL);
INSERT INTO "problems" VALUES('weights',1,'cdc8d2685b8fd5b0ab4b1dbf70023e3b620f5dcafae34457a2bd5573608bf7cc','e8fede27003d0a7ac208106e7913e8b4e5fb2d808b3e082f94facef8f00c9f81',NULL,'{"slug":"weights","title":"weights","limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"checker":"tokens","test_count":2,"max_score":100,"groups":[{"name":"all","points":100}],"signature":null,"ranking":"time","binary":false,"takes_challenges":false}','{"slug":"weights","title":"weights","limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"checker":"tokens","test_count":2,"max_score":100,"groups":[{"name":"all","points":100}],"statement":null,"samples":[],"signature":null,"statements":[],"pictures":[],"attachments":[],"ranking":"time","binary":false,"takes_challenges":false}',NULL,NULL);
CREATE TABLE reference_results (
    problem TEXT NOT NULL,
    file TEXT NOT NULL,
    snapshot TEXT NOT NULL,
    summary TEXT NOT NULL,
    UNIQUE (problem, file)
);
INSERT INTO "reference_results" VALUES('sum','reference.c','df840961d20633e625244848cd824e3079b48597f70328b1191c91832f2be980','{"file":"reference.c","language":"c","verdict":"AC","score":100,"time_ms":0.982,"memory_kib":1944,"message":"","worker":"local"}');
CREATE TABLE rejudge_changes (
    rejudge INTEGER NOT NULL REFERENCES rejudges,
    submission INTEGER NOT NULL REFERENCES submissions,
    old_verdict TEXT,
    old_score REAL,
    new_verdict TEXT NOT NULL,
    new_score REAL NOT NULL,
    PRIMARY KEY (rejudge, submission)
) WITHOUT ROWID;
INSERT INTO "rejudge_changes" VALUES(1,9,'AC',100.0,'WA',0.0);
CREATE TABLE rejudges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    problem TEXT NOT NULL,
    dry_run INTEGER NOT NULL,
    requested_at INTEGER NOT NULL,
    total INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "rejudges" VALUES(1,'sum',0,1798688454105,4,4);
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    submission INTEGER NOT NULL REFERENCES submissions,
    judged_at INTEGER NOT NULL,
    cause TEXT NOT NULL, -- the kind of job
    revision TEXT,
    report TEXT NOT NULL
);
INSERT INTO "results" VALUES(1,1,1798688453276,'submission','80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce','{"format":1,"problem":"sum","language":"c","verdict":"AC","score":100,"max_score":100,"time_ms":0.827,"wall_ms":1.007,"memory_kib":1816,"source_bytes":107,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"","test_count":3,"compile":{"cached":true,"time_ms":0.283,"log":""},"tests":[{"name":"3","verdict":"AC","sample":false,"fraction":1,"time_ms":0.827,"wall_ms":1.007,"memory_kib":1816,"message":""},{"name":"1","verdict":"AC","sample":true,"fraction":1,"time_ms":0.631,"wall_ms":0.724,"memory_kib":1816,"message":""},{"name":"2","verdict":"AC","sample":false,"fraction":1,"time_ms":0.598,"wall_ms":0.679,"memory_kib":1816,"message":""}],"worker":"local","revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce"}');
INSERT INTO "results" VALUES(2,2,1798688453422,'submission','80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce','{"format":1,"problem":"sum","language":"c","verdict":"AC","score":100,"max_score":100,"time_ms":1.061,"wall_ms":3.765,"memory_kib":1816,"source_bytes":125,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"","test_count":3,"compile":{"cached":false,"time_ms":123.72,"log":""},"tests":[{"name":"3","verdict":"AC","sample":false,"fraction":1,"time_ms":1.061,"wall_ms":3.683,"memory_kib":1816,"message":""},{"name":"1","verdict":"AC","sample":true,"fraction":1,"time_ms":0.901,"wall_ms":3.532,"memory_kib":1816,"message":""},{"name":"2","verdict":"AC","sample":false,"fraction":1,"time_ms":0.829,"wall_ms":3.765,"memory_kib":1816,"message":""}],"worker":"local","revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce"}');
INSERT INTO "results" VALUES(3,3,1798688453569,'submission','80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce','{"format":1,"problem":"sum","language":"c","verdict":"CE","score":0,"max_score":100,"time_ms":0.0,"wall_ms":0.0,"memory_kib":0,"source_bytes":11,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"does not compile","test_count":3,"compile":{"cached":false,"time_ms":23.962,"log":"main.c:1:1: error: unknown type name ‘no’\n    1 | no program\n      | ^~\nmain.c:1:1: error: expected ‘=’, ‘,’, ‘;’, ‘asm’ or ‘__attribute__’ at end of input\n"},"tests":[],"worker":"local","revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce"}');
INSERT INTO "results" VALUES(4,4,1798688453663,'submission','e8fede27003d0a7ac208106e7913e8b4e5fb2d808b3e082f94facef8f00c9f81','{"format":1,"problem":"weights","language":"c","verdict":"WA","score":25,"max_score":100,"time_ms":0.857,"wall_ms":3.127,"memory_kib":1816,"source_bytes":119,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"","test_count":2,"compile":{"cached":false,"time_ms":83.362,"log":""},"groups":[{"name":"all","verdict":"WA","score":25,"max_score":100}],"tests":[{"name":"2","verdict":"WA","sample":false,"fraction":0,"time_ms":0.857,"wall_ms":3.127,"memory_kib":1816,"message":"line 1, token 1: expected 42, got 43","detail":{"input":[{"line":1,"text":"20 22"}],"stderr":"","expected":[{"line":1,"text":"","marked":"42","rest":""}],"output":[{"line":1,"text":"","marked":"43","rest":""}]}},{"name":"1","verdict":"AC","sample":false,"fraction":1,"time_ms":0.79,"wall_ms":0.897,"memory_kib":1816,"message":""}],"worker":"local","revision":"e8fede27003d0a7ac208106e7913e8b4e5fb2d808b3e082f94facef8f00c9f81"}');
INSERT INTO "results" VALUES(5,5,1798688453677,'submission','defbecaa27c32787c063fb270aa9374fea8a91abf7c836b69584323a563c5f32','{"format":1,"problem":"near","language":"c","verdict":"AC","score":100,"max_score":100,"time_ms":0.893,"wall_ms":1.065,"memory_kib":1816,"source_bytes":119,"limits":{"time_ms":1500,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"","test_count":2,"compile":{"cached":true,"time_ms":0.327,"log":""},"tests":[{"name":"2","verdict":"AC","sample":false,"fraction":1,"time_ms":0.893,"wall_ms":1.065,"memory_kib":1816,"message":""},{"name":"1","verdict":"AC","sample":false,"fraction":1,"time_ms":0.712,"wall_ms":0.864,"memory_kib":1816,"message":""}],"worker":"local","revision":"defbecaa27c32787c063fb270aa9374fea8a91abf7c836b69584323a563c5f32"}');
INSERT INTO "results" VALUES(6,6,1798688453700,'submission','c39f0a5cd6a4f372e2c99091262d5fa351b31ada7134f203338cc8fb83803894','{"format":1,"problem":"points","language":"c","verdict":"AC","score":25,"max_score":100,"time_ms":0.876,"wall_ms":1.062,"memory_kib":1816,"source_bytes":119,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"","test_count":2,"compile":{"cached":true,"time_ms":0.268,"log":""},"tests":[{"name":"2","verdict":"AC","sample":false,"fraction":0.25,"time_ms":0.83,"wall_ms":0.973,"memory_kib":1816,"message":"points 1"},{"name":"1","verdict":"AC","sample":false,"fraction":1,"time_ms":0.876,"wall_ms":1.062,"memory_kib":1816,"message":""}],"worker":"local","revision":"c39f0a5cd6a4f372e2c99091262d5fa351b31ada7134f203338cc8fb83803894"}');
INSERT INTO "results" VALUES(7,7,1798688453813,'submission','0cab6b97be73d671b07000bcf2df63122a3b2e3ffae8f8d2a7cd121dd27b1389','{"format":1,"problem":"talk","language":"c","verdict":"AC","score":100,"max_score":100,"time_ms":0.729,"wall_ms":0.93,"memory_kib":1816,"source_bytes":107,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"","test_count":1,"compile":{"cached":false,"time_ms":102.067,"log":""},"tests":[{"name":"1","verdict":"AC","sample":false,"fraction":1,"time_ms":0.729,"wall_ms":0.93,"memory_kib":1816,"message":""}],"worker":"local","revision":"0cab6b97be73d671b07000bcf2df63122a3b2e3ffae8f8d2a7cd121dd27b1389"}');
INSERT INTO "results" VALUES(8,8,1798688453822,'submission','dd5570c0946b3ea1c134b79fa1a949eb1d374ef3b8ce53b9a736c46802f55936','{"format":1,"problem":"plain","language":"c","verdict":"AC","score":100,"max_score":100,"time_ms":0.872,"wall_ms":3.585,"memory_kib":1816,"source_bytes":119,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"","test_count":1,"compile":{"cached":true,"time_ms":0.222,"log":""},"tests":[{"name":"1","verdict":"AC","sample":false,"fraction":1,"time_ms":0.872,"wall_ms":3.585,"memory_kib":1816,"message":""}],"worker":"local","revision":"dd5570c0946b3ea1c134b79fa1a949eb1d374ef3b8ce53b9a736c46802f55936"}');
INSERT INTO "results" VALUES(9,9,1798688453890,'submission','80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce','{"format":1,"problem":"sum","language":"c","verdict":"AC","score":100,"max_score":100,"time_ms":0.764,"wall_ms":3.926,"memory_kib":1816,"source_bytes":126,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"","test_count":3,"compile":{"cached":false,"time_ms":58.217,"log":""},"tests":[{"name":"3","verdict":"AC","sample":false,"fraction":1,"time_ms":0.764,"wall_ms":0.939,"memory_kib":1816,"message":""},{"name":"1","verdict":"AC","sample":true,"fraction":1,"time_ms":0.575,"wall_ms":3.926,"memory_kib":1816,"message":""},{"name":"2","verdict":"AC","sample":false,"fraction":1,"time_ms":0.548,"wall_ms":0.641,"memory_kib":1816,"message":""}],"worker":"local","revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce"}');
INSERT INTO "results" VALUES(10,2,1798688454062,'challenge','80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce','{"format":1,"problem":"sum","language":"c","verdict":"WA","score":0,"max_score":100,"time_ms":1.061,"wall_ms":3.765,"memory_kib":1816,"source_bytes":125,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"","test_count":4,"compile":{"cached":false,"time_ms":123.72,"log":""},"tests":[{"name":"3","verdict":"AC","sample":false,"fraction":1,"time_ms":1.061,"wall_ms":3.683,"memory_kib":1816,"message":""},{"name":"1","verdict":"AC","sample":true,"fraction":1,"time_ms":0.901,"wall_ms":3.532,"memory_kib":1816,"message":""},{"name":"2","verdict":"AC","sample":false,"fraction":1,"time_ms":0.829,"wall_ms":3.765,"memory_kib":1816,"message":""},{"name":"challenge-1-3376","verdict":"WA","sample":false,"fraction":0,"time_ms":0.763,"wall_ms":3.006,"memory_kib":1816,"message":"line 1, token 1: expected 4000000000, got -294967296","detail":{"input":[{"line":1,"text":"2000000000 2000000000"}],"stderr":"","expected":[{"line":1,"text":"","marked":"4000000000","rest":""}],"output":[{"line":1,"text":"","marked":"-294967296","rest":""}]}}],"worker":"local","revision":"80a047120ba54e21f33351f5a56f4b14045971d2f14236a168118b213574d6ce"}');
INSERT INTO "results" VALUES(11,1,1798688454117,'rejudge','bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a','{"format":1,"problem":"sum","language":"c","verdict":"AC","score":100,"max_score":100,"time_ms":0.873,"wall_ms":4.234,"memory_kib":1944,"source_bytes":107,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"","test_count":4,"compile":{"cached":true,"time_ms":0.248,"log":""},"tests":[{"name":"3","verdict":"AC","sample":false,"fraction":1,"time_ms":0.873,"wall_ms":1.021,"memory_kib":1944,"message":""},{"name":"1","verdict":"AC","sample":true,"fraction":1,"time_ms":0.644,"wall_ms":0.743,"memory_kib":1944,"message":""},{"name":"2","verdict":"AC","sample":false,"fraction":1,"time_ms":0.523,"wall_ms":0.653,"memory_kib":1944,"message":""},{"name":"challenge-1-3376","verdict":"AC","sample":false,"fraction":1,"time_ms":0.573,"wall_ms":4.234,"memory_kib":1944,"message":""}],"worker":"local","revision":"bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a"}');
INSERT INTO "results" VALUES(12,2,1798688454125,'rejudge','bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a','{"format":1,"problem":"sum","language":"c","verdict":"WA","score":0,"max_score":100,"time_ms":0.637,"wall_ms":3.56,"memory_kib":1944,"source_bytes":125,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"","test_count":4,"compile":{"cached":true,"time_ms":0.238,"log":""},"tests":[{"name":"3","verdict":"AC","sample":false,"fraction":1,"time_ms":0.637,"wall_ms":0.738,"memory_kib":1944,"message":""},{"name":"1","verdict":"AC","sample":true,"fraction":1,"time_ms":0.519,"wall_ms":0.591,"memory_kib":1944,"message":""},{"name":"2","verdict":"AC","sample":false,"fraction":1,"time_ms":0.52,"wall_ms":1.365,"memory_kib":1944,"message":""},{"name":"challenge-1-3376","verdict":"WA","sample":false,"fraction":0,"time_ms":0.52,"wall_ms":3.56,"memory_kib":1944,"message":"line 1, token 1: expected 4000000000, got -294967296","detail":{"input":[{"line":1,"text":"2000000000 2000000000"}],"stderr":"","expected":[{"line":1,"text":"","marked":"4000000000","rest":""}],"output":[{"line":1,"text":"","marked":"-294967296","rest":""}]}}],"worker":"local","revision":"bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a"}');
INSERT INTO "results" VALUES(13,3,1798688454241,'rejudge','bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a','{"format":1,"problem":"sum","language":"c","verdict":"CE","score":0,"max_score":100,"time_ms":0.0,"wall_ms":0.0,"memory_kib":0,"source_bytes":11,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"does not compile","test_count":4,"compile":{"cached":false,"time_ms":27.588,"log":"main.c:1:1: error: unknown type name ‘no’\n    1 | no program\n      | ^~\nmain.c:1:1: error: expected ‘=’, ‘,’, ‘;’, ‘asm’ or ‘__attribute__’ at end of input\n"},"tests":[],"worker":"local","revision":"bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a"}');
INSERT INTO "results" VALUES(14,9,1798688454251,'rejudge','bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a','{"format":1,"problem":"sum","language":"c","verdict":"WA","score":0,"max_score":100,"time_ms":0.684,"wall_ms":0.809,"memory_kib":1944,"source_bytes":126,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"","test_count":4,"compile":{"cached":true,"time_ms":0.21,"log":""},"tests":[{"name":"3","verdict":"AC","sample":false,"fraction":1,"time_ms":0.589,"wall_ms":0.687,"memory_kib":1944,"message":""},{"name":"1","verdict":"AC","sample":true,"fraction":1,"time_ms":0.514,"wall_ms":0.589,"memory_kib":1944,"message":""},{"name":"2","verdict":"AC","sample":false,"fraction":1,"time_ms":0.684,"wall_ms":0.809,"memory_kib":1944,"message":""},{"name":"challenge-1-3376","verdict":"WA","sample":false,"fraction":0,"time_ms":0.541,"wall_ms":0.617,"memory_kib":1944,"message":"line 1, token 1: expected 4000000000, got -294967296","detail":{"input":[{"line":1,"text":"2000000000 2000000000"}],"stderr":"","expected":[{"line":1,"text":"","marked":"4000000000","rest":""}],"output":[{"line":1,"text":"","marked":"-294967296","rest":""}]}}],"worker":"local","revision":"bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a"}');
INSERT INTO "results" VALUES(15,10,1798688454690,'submission','f1f5c68789f5fccb91285a91afb7cc5847f7e142fd2fb11dc1f370dca6bb6420','{"format":1,"problem":"plain","language":"c","verdict":"AC","score":100,"max_score":100,"time_ms":1.03,"wall_ms":1.258,"memory_kib":1944,"source_bytes":107,"limits":{"time_ms":2000,"memory_mib":256,"output_mib":64},"isolation":"namespaces","message":"","test_count":2,"compile":{"cached":true,"time_ms":0.362,"log":""},"tests":[{"name":"1","verdict":"AC","sample":false,"fraction":1,"time_ms":1.03,"wall_ms":1.258,"memory_kib":1944,"message":""},{"name":"2","verdict":"AC","sample":false,"fraction":1,"time_ms":0.94,"wall_ms":1.135,"memory_kib":1944,"message":""}],"worker":"local","revision":"f1f5c68789f5fccb91285a91afb7cc5847f7e142fd2fb11dc1f370dca6bb6420"}');
CREATE TABLE served (turn INTEGER NOT NULL);
INSERT INTO "served" VALUES(12);
CREATE TABLE sources (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    bytes BLOB NOT NULL
, filename TEXT);
INSERT INTO "sources" VALUES(1,X'23696E636C756465203C737464696F2E683E0A696E74206D61696E28766F696429207B206C6F6E67206C6F6E6720612C20623B207363616E662822256C6C6420256C6C64222C2026612C202662293B207072696E74662822256C6C645C6E222C2061202B2062293B207D0A',NULL);
INSERT INTO "sources" VALUES(2,X'23696E636C756465203C737464696F2E683E0A696E74206D61696E28766F696429207B206C6F6E67206C6F6E6720612C20623B207363616E662822256C6C6420256C6C64222C2026612C202662293B207072696E74662822256C6C645C6E222C20286C6F6E67206C6F6E672928696E74292861202B206229293B207D0A',NULL);
INSERT INTO "sources" VALUES(3,X'6E6F2070726F6772616D0A',NULL);
INSERT INTO "sources" VALUES(4,X'23696E636C756465203C737464696F2E683E0A696E74206D61696E28766F696429207B206C6F6E67206C6F6E6720612C20623B207363616E662822256C6C6420256C6C64222C2026612C202662293B207072696E74662822256C6C645C6E222C2061202B2062202B202861203D3D20323029293B207D0A',NULL);
INSERT INTO "sources" VALUES(5,X'23696E636C756465203C737464696F2E683E0A696E74206D61696E28766F696429207B206C6F6E67206C6F6E6720612C20623B207363616E662822256C6C6420256C6C64222C2026612C202662293B207072696E74662822256C6C645C6E222C2061202B2062202B202861203D3D20323029293B207D0A',NULL);
INSERT INTO "sources" VALUES(6,X'23696E636C756465203C737464696F2E683E0A696E74206D61696E28766F696429207B206C6F6E67206C6F6E6720612C20623B207363616E662822256C6C6420256C6C64222C2026612C202662293B207072696E74662822256C6C645C6E222C2061202B2062202B202861203D3D20323029293B207D0A',NULL);
INSERT INTO "sources" VALUES(7,X'23696E636C756465203C737464696F2E683E0A696E74206D61696E28766F696429207B206C6F6E67206C6F6E6720612C20623B207363616E662822256C6C6420256C6C64222C2026612C202662293B207072696E74662822256C6C645C6E222C2061202B2062293B207D0A',NULL);
INSERT INTO "sources" VALUES(8,X'23696E636C756465203C737464696F2E683E0A696E74206D61696E28766F696429207B206C6F6E67206C6F6E6720612C20623B207363616E662822256C6C6420256C6C64222C2026612C202662293B207072696E74662822256C6C645C6E222C2061202B2062202B202861203D3D20323029293B207D0A',NULL);
INSERT INTO "sources" VALUES(9,X'23696E636C756465203C737464696F2E683E0A696E74206D61696E28766F696429207B206C6F6E67206C6F6E6720612C20623B207363616E662822256C6C6420256C6C64222C2026612C202662293B207072696E74662822256C6C645C6E222C20286C6F6E67206C6F6E672928696E74292861202B206229293B207D0A0A',NULL);
INSERT INTO "sources" VALUES(10,X'23696E636C756465203C737464696F2E683E0A696E74206D61696E28766F696429207B206C6F6E67206C6F6E6720612C20623B207363616E662822256C6C6420256C6C64222C2026612C202662293B207072696E74662822256C6C645C6E222C2061202B2062293B207D0A',NULL);
INSERT INTO "sources" VALUES(11,X'23696E636C756465203C737464696F2E683E0A696E74206D61696E28766F696429207B206C6F6E67206C6F6E6720612C20623B207363616E662822256C6C6420256C6C64222C2026612C202662293B207072696E74662822256C6C645C6E222C2061202B2062202B202861203D3D20323029293B207D0A',NULL);
CREATE TABLE submissions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user INTEGER NOT NULL REFERENCES users,
    problem TEXT NOT NULL,
    language TEXT NOT NULL,
    submitted_at INTEGER NOT NULL,
    source_bytes INTEGER NOT NULL,
    -- Of the newest result, so that lists and rankings read no reports.
    verdict TEXT,
    score REAL,
    max_score REAL,
    time_ms REAL,
    memory_kib INTEGER,
    revision TEXT,
    solved INTEGER NOT NULL DEFAULT 0
, worker TEXT);
INSERT INTO "submissions" VALUES(1,2,'sum','c',1798688453170,107,'AC',100.0,100.0,0.873,1944,'bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a',1,'local');
INSERT INTO "submissions" VALUES(2,3,'sum','c',1798688453278,125,'WA',0.0,100.0,0.637,1944,'bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a',0,'local');
INSERT INTO "submissions" VALUES(3,4,'sum','c',1798688453426,11,'CE',0.0,100.0,0.0,0,'bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a',0,'local');
INSERT INTO "submissions" VALUES(4,5,'weights','c',1798688453572,119,'WA',25.0,100.0,0.857,1816,'e8fede27003d0a7ac208106e7913e8b4e5fb2d808b3e082f94facef8f00c9f81',0,'local');
INSERT INTO "submissions" VALUES(5,6,'near','c',1798688453670,119,'AC',100.0,100.0,0.893,1816,'defbecaa27c32787c063fb270aa9374fea8a91abf7c836b69584323a563c5f32',1,'local');
INSERT INTO "submissions" VALUES(6,3,'points','c',1798688453678,119,'AC',25.0,100.0,0.876,1816,'c39f0a5cd6a4f372e2c99091262d5fa351b31ada7134f203338cc8fb83803894',0,'local');
INSERT INTO "submissions" VALUES(7,2,'talk','c',1798688453702,107,'AC',100.0,100.0,0.729,1816,'0cab6b97be73d671b07000bcf2df63122a3b2e3ffae8f8d2a7cd121dd27b1389',1,'local');
INSERT INTO "submissions" VALUES(8,3,'plain','c',1798688453815,119,'AC',100.0,100.0,0.872,1816,'dd5570c0946b3ea1c134b79fa1a949eb1d374ef3b8ce53b9a736c46802f55936',1,'local');
INSERT INTO "submissions" VALUES(9,5,'sum','c',1798688453823,126,'WA',0.0,100.0,0.684,1944,'bb084963912c01532297308129cb16205dec402051807c895306f78126b8b02a',0,'local');
INSERT INTO "submissions" VALUES(10,2,'plain','c',1798688454679,107,'AC',100.0,100.0,1.03,1944,'f1f5c68789f5fccb91285a91afb7cc5847f7e142fd2fb11dc1f370dca6bb6420',1,'local');
INSERT INTO "submissions" VALUES(11,6,'weights','c',1798688454868,119,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL);
CREATE TABLE users (
    id INTEGER PRIMARY KEY, -- 1 is the admin
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    token_hash TEXT -- NULL once revoked
, last_turn INTEGER NOT NULL DEFAULT -1, grader INTEGER NOT NULL DEFAULT 0);
INSERT INTO "users" VALUES(1,'admin','admin','9f076b5989f1b25bc3ab536572035d3f7c5b6088093651cc5e0f26605662d7c4',-1,0);
INSERT INTO "users" VALUES(2,'ada','ada','b5c017e42989dda74e829ddac8811bf5a4ec6f0f855fd26fdccfd532ba155bb3',12,0);
INSERT INTO "users" VALUES(3,'bob','bob','42a92415fe5ec5053c62d2ab6f5c116ea3c6e67900d0322e92d0485aadb9fc75',7,0);
INSERT INTO "users" VALUES(4,'민준','민준',NULL,2,0);
INSERT INTO "users" VALUES(5,'team one','team one','33247b94d9aae511a351faae962afdfc1060c366c3cb953ad9883bdd5b8e0d45',8,0);
INSERT INTO "users" VALUES(6,'team two','team two','7afe0f699d6437d79cc1c10d2e92a92e932b0d55f71044a1bb723cf0e5170f80',13,0);
CREATE INDEX users_by_token ON users (substr(token_hash, 1, 8));
CREATE INDEX submissions_by_user ON submissions (user);
CREATE INDEX submissions_by_problem ON submissions (problem);
CREATE INDEX submissions_by_both ON submissions (problem, user);
CREATE INDEX submissions_by_verdict ON submissions (verdict);
CREATE INDEX solved_by_time ON submissions (problem, user, time_ms) WHERE solved;
CREATE INDEX solved_by_bytes ON submissions (problem, user, source_bytes) WHERE solved;
CREATE INDEX results_by_submission ON results (submission);
CREATE INDEX challenges_by_problem ON challenges (problem, test);
CREATE INDEX challenges_by_submission ON challenges (submission);
CREATE INDEX jobs_in_order ON jobs (priority, turn);
CREATE INDEX jobs_by_user ON jobs (user, priority, turn);
CREATE INDEX jobs_by_submission ON jobs (submission);
CREATE VIEW submission_states AS
SELECT s.*, u.name AS user_name,
    (SELECT CASE max(leased) WHEN 1 THEN 'running' WHEN 0 THEN 'queued' ELSE 'done' END
     FROM jobs WHERE submission = s.id AND kind IN ('submission', 'rejudge')) AS status,
    s.revision IS NOT (SELECT revision FROM problems WHERE slug = s.problem) AS stale
FROM submissions s CROSS JOIN users u ON u.id = s.user;
CREATE INDEX languages_by_problem ON problem_languages (problem);
CREATE VIEW job_needs AS
SELECT j.id, (SELECT json_group_array(language) FROM (
    SELECT language FROM submissions WHERE id = j.submission
    UNION
    SELECT language FROM problem_languages l WHERE l.problem = j.problem
        AND coalesce(l.kind = j.kind, 1) AND (l.file IS NULL OR l.file = j.file)
)) AS needs FROM jobs j;
CREATE INDEX jobs_by_needs ON jobs (needs, leased, priority, turn);
CREATE INDEX jobs_by_state ON jobs (leased, kind);
CREATE INDEX keys_by_age ON idempotency_keys (made_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('events',74);
INSERT INTO "sqlite_sequence" VALUES('jobs',21);
INSERT INTO "sqlite_sequence" VALUES('submissions',11);
INSERT INTO "sqlite_sequence" VALUES('challenges',3);
INSERT INTO "sqlite_sequence" VALUES('rejudges',1);
COMMIT;
