-- An arena at migration 1, in words that SQLite and Postgres both take. In Postgres each name that begins with the
-- tables' prefix gets a schema before it, and the type of bytes is spelt its own way.

-- One row. Each change begins by raising the revision, so changes have one order, and a row's id is the revision that
-- made it.
CREATE TABLE arena_state (
    revision BIGINT NOT NULL,
    settings TEXT NOT NULL    -- JSON
);
INSERT INTO arena_state VALUES (0, '{}');

-- Codes and keys are kept only as their SHA-256.
CREATE TABLE arena_invitations (
    hash TEXT PRIMARY KEY
);

CREATE TABLE arena_authors (
    folded TEXT PRIMARY KEY,  -- the same for names that differ only in case
    name   TEXT NOT NULL,
    hash   TEXT NOT NULL UNIQUE
);

CREATE TABLE arena_versions (
    id       BIGINT PRIMARY KEY,
    revision BIGINT NOT NULL, -- at which it or its games last changed
    owner    TEXT NOT NULL,
    details  TEXT NOT NULL    -- JSON
);
CREATE INDEX versions_by_revision ON arena_versions (revision);
CREATE INDEX versions_by_owner ON arena_versions (owner);

CREATE TABLE arena_uploads (
    version BIGINT PRIMARY KEY,
    data    BLOB NOT NULL     -- as it was sent
);

CREATE TABLE arena_records (
    id     BIGINT PRIMARY KEY, -- twice the revision, and one more for a meeting's second game
    record TEXT NOT NULL,      -- JSON
    replay BLOB NOT NULL       -- JSON, gzipped
);

-- A row for each version in each game. The columns repeat the parts of the record that figures and lists go by.
CREATE TABLE arena_seats (
    record  BIGINT NOT NULL REFERENCES arena_records ON DELETE CASCADE,
    seat    BIGINT NOT NULL,
    version BIGINT NOT NULL,
    rival   BIGINT NOT NULL,  -- 0 if there is none
    trial   BOOLEAN NOT NULL,
    result  BIGINT NOT NULL,  -- in half points
    score   BIGINT NOT NULL,
    against BIGINT NOT NULL,  -- the rival's score
    fault   TEXT NOT NULL,    -- the kind of its first, if it had any
    broke   BOOLEAN NOT NULL,
    elapsed BIGINT NOT NULL,  -- nanoseconds that the game waited for it
    logged  BIGINT NOT NULL,  -- bytes that it printed, and of its faults' words
    printed BLOB NOT NULL,
    PRIMARY KEY (record, seat)
);
CREATE INDEX seats_by_version ON arena_seats (version, record);
