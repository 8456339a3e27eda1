-- Times are milliseconds since 1970, by the database's clock.

CREATE TABLE api_keys (
    id TEXT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    created_at BIGINT NOT NULL,
    revoked_at BIGINT
);

-- Cards and fetched pages, each on a shelf with a bound of its own.
CREATE TABLE cache_entries (
    shelf TEXT NOT NULL,
    name TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (shelf, name)
);
CREATE INDEX cache_entries_by_expiry ON cache_entries (shelf, expires_at, bytes);

CREATE TABLE fetch_slots (
    host TEXT NOT NULL PRIMARY KEY,
    last_request_at BIGINT NOT NULL,
    closed_until BIGINT NOT NULL
);

CREATE TABLE jobs (
    id TEXT NOT NULL PRIMARY KEY,
    -- The id of the API key, or '' for a job that was sent without one.
    owner TEXT NOT NULL,
    idempotency_key TEXT,
    request_hash TEXT NOT NULL,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    total BIGINT NOT NULL,
    done BIGINT NOT NULL,
    failed BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    finished_at BIGINT,
    -- JSON: what all of the job's items share.
    plan TEXT NOT NULL,
    UNIQUE (owner, idempotency_key)
);
CREATE INDEX jobs_by_finish ON jobs (finished_at);

-- The work that is left. The transaction that stores a chunk's results deletes it.
CREATE TABLE job_chunks (
    job_id TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    first_index BIGINT NOT NULL,
    -- The lowest is claimed first.
    turn BIGINT NOT NULL,
    -- Rises with each claim, and fences off the earlier holders.
    attempt BIGINT NOT NULL,
    -- Claims that were not given back.
    strikes BIGINT NOT NULL,
    leased_until BIGINT NOT NULL,
    -- JSON: a list with one input for each item.
    inputs TEXT NOT NULL,
    PRIMARY KEY (job_id, first_index)
);
CREATE INDEX job_chunks_by_turn ON job_chunks (turn);

CREATE TABLE job_results (
    job_id TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    item_index BIGINT NOT NULL,
    -- Equal for copies of one puzzle.
    puzzle_identity TEXT,
    -- JSON: the item's input, and the item as the API gives it.
    input TEXT NOT NULL,
    item TEXT NOT NULL,
    PRIMARY KEY (job_id, item_index)
);
CREATE INDEX job_results_by_identity ON job_results (job_id, puzzle_identity, item_index);
