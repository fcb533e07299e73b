-- Migration 3: what scores.db needs to give each client a share. A tournament leaves these columns as they are.

-- The client's alias, from which its address cannot be worked out.
ALTER TABLE records    ADD COLUMN client TEXT NOT NULL DEFAULT '';
ALTER TABLE unfinished ADD COLUMN client TEXT NOT NULL DEFAULT '';

-- How many moves would be lost with the game. One that was saved before they were counted is taken to be well under way.
ALTER TABLE unfinished ADD COLUMN moves INTEGER NOT NULL DEFAULT 1000;

-- The new columns lie past the blobs, so every query that uses them is answered from an index.
DROP INDEX records_by_score;
DROP INDEX records_by_time;
DROP INDEX unfinished_by_time;
CREATE INDEX records_by_score ON records (game, rules, options, abandoned, score <= 0, assisted, score DESC, at, client);
CREATE INDEX records_by_time ON records (at, client, score);
CREATE INDEX records_by_size ON records (client, length(replay));
CREATE INDEX unfinished_by_time ON unfinished (at, client, moves);
CREATE INDEX unfinished_by_size ON unfinished (client, length(data));
