-- The schema of scores.db and tournament.db at migration 2. At migration 1 each had its own, and so has
-- some of these tables already.

-- A row for each finished game. The columns before record repeat the parts of it that lists go by.
CREATE TABLE records (
    id        TEXT PRIMARY KEY,
    game      TEXT NOT NULL,
    rules     INTEGER NOT NULL,
    options   TEXT NOT NULL,    -- JSON, abridged
    abandoned INTEGER NOT NULL, -- 1 if it had several seats and was left unfinished
    assisted  INTEGER NOT NULL, -- 1 if it used a hint or undo
    score     INTEGER NOT NULL, -- of its subject
    at        INTEGER NOT NULL, -- Unix milliseconds
    record    TEXT NOT NULL,    -- JSON
    logs      TEXT NOT NULL,    -- JSON: what each seat printed
    replay    BLOB              -- JSON, gzipped; null if it is a file
) STRICT;

CREATE INDEX records_by_score ON records (game, rules, options, abandoned, assisted, score DESC, at);
CREATE INDEX records_by_time ON records (at);

-- The games that people are in the middle of.
CREATE TABLE IF NOT EXISTS unfinished (
    id   TEXT PRIMARY KEY,
    at   INTEGER NOT NULL, -- Unix milliseconds
    data BLOB NOT NULL     -- JSON, gzipped
) STRICT;

CREATE INDEX IF NOT EXISTS unfinished_by_time ON unfinished (at);

-- One row.
CREATE TABLE IF NOT EXISTS run (
    id   TEXT NOT NULL,                -- tells this folder's work from another's in a shared queue
    plan TEXT NOT NULL DEFAULT 'null'  -- JSON: the terms and entries of the last tournament that finished
);

INSERT INTO run (id) SELECT lower(hex(randomblob(16))) WHERE NOT EXISTS (SELECT 1 FROM run);

-- Swiss rounds, kept so that a late entry leaves the others' opponents as they were.
CREATE TABLE IF NOT EXISTS pairings (
    terms TEXT    NOT NULL, -- a hash of the settings
    round INTEGER NOT NULL,
    a     TEXT    NOT NULL,
    b     TEXT    NOT NULL,
    PRIMARY KEY (terms, round, a, b)
);
