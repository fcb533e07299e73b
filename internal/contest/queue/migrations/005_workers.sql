-- The workers that confine bots, so that an arena knows how many games to hand out.
CREATE TABLE playfield_workers (
    name text PRIMARY KEY,
    jobs integer NOT NULL,   -- games at once
    seen timestamptz NOT NULL
);
