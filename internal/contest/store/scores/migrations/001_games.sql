-- +goose Up
CREATE TABLE finished (
    id       TEXT PRIMARY KEY,
    game     TEXT NOT NULL,
    variant  TEXT NOT NULL,    -- the options in words; scores are compared within one
    seed     INTEGER NOT NULL,
    score    INTEGER NOT NULL,
    assisted INTEGER NOT NULL, -- 1 if it used a hint or undo
    at       INTEGER NOT NULL, -- Unix milliseconds
    replay   BLOB NOT NULL     -- JSON, gzipped
) STRICT;

CREATE INDEX finished_by_score ON finished (game, variant, assisted, score DESC, at);
CREATE INDEX finished_by_time ON finished (at);

CREATE TABLE unfinished (
    id   TEXT PRIMARY KEY,
    at   INTEGER NOT NULL, -- Unix milliseconds
    data BLOB NOT NULL     -- JSON, gzipped
) STRICT;

CREATE INDEX unfinished_by_time ON unfinished (at);
