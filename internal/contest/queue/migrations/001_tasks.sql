CREATE TABLE playfield_tasks (
    id        text PRIMARY KEY,         -- a hash of the run and the task
    run       text NOT NULL,
    queue     text NOT NULL,            -- River's, named after the versions that the task needs
    task      bytea NOT NULL,           -- JSON
    wanted    boolean NOT NULL,         -- false once it is collected, or its run no longer asks for it
    holder    text,                     -- the lease of the worker that is playing it
    held_till timestamptz,
    failures  integer NOT NULL DEFAULT 0,
    failure   text,                     -- the last
    outcome   bytea                     -- gzipped JSON, until it is collected
);
CREATE INDEX ON playfield_tasks (run) WHERE wanted;
CREATE INDEX playfield_tasks_ready ON playfield_tasks (run) WHERE wanted AND (outcome IS NOT NULL OR failures > 0);
CREATE INDEX ON playfield_tasks (held_till) WHERE held_till IS NOT NULL;

CREATE TABLE playfield_bundles (
    hash   text PRIMARY KEY,
    packed bytea NOT NULL
);

-- A model's answers, each stored before it is played.
CREATE TABLE playfield_exchanges (
    task     text NOT NULL REFERENCES playfield_tasks ON DELETE CASCADE,
    number   integer NOT NULL,
    run      text NOT NULL,
    tokens   bigint NOT NULL,
    exchange bytea NOT NULL,            -- JSON
    PRIMARY KEY (task, number)
);
CREATE INDEX ON playfield_exchanges (run);
