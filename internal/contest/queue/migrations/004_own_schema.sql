-- The tables are now in their own schema, whose River has no job yet, and where no older worker can renew a lease.
-- A lapsed lease has the first worker that starts queue each task again.
UPDATE playfield_tasks SET held_till = now() WHERE wanted AND outcome IS NULL;
