-- JSON: what the key is limited to. NULL for a key with every right, as all earlier ones are.
ALTER TABLE api_keys ADD COLUMN limits TEXT;

CREATE INDEX jobs_by_owner ON jobs (owner, created_at);
