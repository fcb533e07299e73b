-- +goose Up
-- One row.
CREATE TABLE run (
    id   TEXT NOT NULL,                -- tells this folder's work from another's in a shared queue
    plan TEXT NOT NULL DEFAULT 'null'  -- JSON: the terms and entries of the last run that finished
);
INSERT INTO run (id) VALUES (lower(hex(randomblob(16))));

-- A game's id is a hash of all that went into it, so a changed entry or setting has other games.
CREATE TABLE games (
    id      TEXT PRIMARY KEY,
    summary TEXT NOT NULL, -- JSON: scores, faults and time
    logs    TEXT NOT NULL  -- JSON: what each seat printed
);

-- Swiss rounds, kept so that a late entry leaves the others' opponents as they were.
CREATE TABLE pairings (
    terms TEXT    NOT NULL, -- a hash of the settings
    round INTEGER NOT NULL,
    a     TEXT    NOT NULL,
    b     TEXT    NOT NULL,
    PRIMARY KEY (terms, round, a, b)
);
