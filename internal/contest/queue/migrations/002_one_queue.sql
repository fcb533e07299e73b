-- +goose Up
-- A task names its own versions, so River's queue is no longer named after them.
ALTER TABLE playfield_tasks DROP COLUMN queue;

-- No worker listens on the old queues. A lapsed lease has the first one that starts queue each task again.
UPDATE playfield_tasks SET held_till = now() WHERE wanted AND outcome IS NULL AND holder IS NULL;

-- +goose StatementBegin
DO $$ BEGIN
    IF to_regclass('river_job') IS NOT NULL THEN
        DELETE FROM river_job WHERE kind = 'playfield_task';
    END IF;
END $$;
-- +goose StatementEnd
