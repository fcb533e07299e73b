-- A task names its own versions, so River's queue is no longer named after them.
ALTER TABLE playfield_tasks DROP COLUMN queue;
