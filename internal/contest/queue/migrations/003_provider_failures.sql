-- The last failure as JSON, if it was a provider's. It tells the host whose games to withdraw.
ALTER TABLE playfield_tasks ADD COLUMN provider_failure bytea;
