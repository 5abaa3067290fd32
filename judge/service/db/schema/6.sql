-- From version 5 to 6: contests, judges and passwords.

ALTER TABLE users ADD COLUMN judge INTEGER NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN password_hash TEXT;

-- Tokens that were given for a password.
CREATE TABLE sessions (
    token_hash TEXT NOT NULL UNIQUE,
    user INTEGER NOT NULL REFERENCES users
);
CREATE INDEX sessions_by_user ON sessions (user);

CREATE TABLE contests (
    number INTEGER PRIMARY KEY AUTOINCREMENT, -- tells it from a deleted one with the same id
    id TEXT NOT NULL UNIQUE,
    round TEXT,                       -- what the file of --round last said, if it came from one
    listed INTEGER NOT NULL DEFAULT 1 -- 0 for a round that the daemon was not started with
);

-- Every version of each of a contest's objects, in order. It is also the event feed.
CREATE TABLE objects (
    contest TEXT NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    born INTEGER NOT NULL, -- the position of its first version
    current INTEGER NOT NULL DEFAULT 1,
    type TEXT NOT NULL,
    id TEXT NOT NULL,
    held INTEGER NOT NULL, -- the start or the thaw will show more of it
    repeat INTEGER NOT NULL, -- only who may see it has changed
    team TEXT,             -- whose it is
    -- What the public and that team are sent: NULL for nothing, and 'null' for a deletion.
    public TEXT,
    own TEXT,
    data TEXT, -- the whole of it; NULL once deleted
    UNIQUE (contest, position)
);
CREATE UNIQUE INDEX objects_by_id ON objects (contest, type, id) WHERE current;
CREATE INDEX objects_by_age ON objects (contest, type, born) WHERE current;
CREATE INDEX judgements_by_submission ON objects (contest, data ->> 'submission_id')
WHERE current AND type = 'judgements';

-- The zipped sources of submissions that were imported.
CREATE TABLE imported_files (
    contest TEXT NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    entry TEXT NOT NULL,
    zip BLOB NOT NULL,
    UNIQUE (contest, entry)
);

CREATE TABLE acts (
    id INTEGER PRIMARY KEY,
    contest TEXT NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    done_at INTEGER NOT NULL,
    user INTEGER NOT NULL REFERENCES users,
    act TEXT NOT NULL,
    subject TEXT,
    detail TEXT,
    reason TEXT
);
CREATE INDEX acts_by_contest ON acts (contest);

CREATE TABLE virtual_runs (
    contest TEXT NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    user INTEGER NOT NULL REFERENCES users,
    started_at INTEGER NOT NULL,
    PRIMARY KEY (contest, user)
) WITHOUT ROWID;

-- All NULL or 0 in practice.
ALTER TABLE submissions ADD COLUMN contest TEXT;
ALTER TABLE submissions ADD COLUMN team TEXT;
ALTER TABLE submissions ADD COLUMN entry TEXT; -- its id in the contest
ALTER TABLE submissions ADD COLUMN late INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN frozen INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN ignored INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN overridden INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX submissions_by_entry ON submissions (contest, entry) WHERE contest NOT NULL;
CREATE INDEX submissions_by_team ON submissions (contest, team) WHERE contest NOT NULL;
CREATE INDEX open_verdicts ON submissions (verdict) WHERE NOT frozen;
