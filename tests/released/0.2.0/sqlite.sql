PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE schema_versions (version BIGINT NOT NULL PRIMARY KEY, applied_at BIGINT NOT NULL);
INSERT INTO schema_versions VALUES(1,1798786518968);
INSERT INTO schema_versions VALUES(2,1798786518968);
INSERT INTO schema_versions VALUES(3,1798786518969);
CREATE TABLE api_keys (
    id TEXT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    created_at BIGINT NOT NULL,
    revoked_at BIGINT
, limits TEXT);
INSERT INTO api_keys VALUES('698476c86a00','Daily paper','838e5be8edd29bd9ce2b2a83b8159886510763b415e8f60cce4ce40f1998acda',1798786518970,NULL,NULL);
INSERT INTO api_keys VALUES('62552940cab6','Hints','limited:0d93a2f40e63526ab43fa4d2a1e68cffa3715f08325943f43d4f3abcd0f72d59',1798786518994,NULL,'{"routes":["/hint","/solve"],"origins":["https://puzzles.example"],"rate":60,"no_solutions":true}');
CREATE TABLE cache_entries (
    shelf TEXT NOT NULL,
    name TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (shelf, name)
);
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
    plan TEXT NOT NULL, bytes BIGINT NOT NULL DEFAULT 0,
    UNIQUE (owner, idempotency_key)
);
INSERT INTO jobs VALUES('7bbbb73bde6b87f0c89f50373ed102ee','698476c86a00','finished','9fa492443bf6a4020094169f53f6270d8ef3639f2040a5f8118240117c3f272b','rate','done',4,4,1,1798786520505,1798786520517,'{"request":{"fields":["band","difficulty"]},"max_seconds":30.0,"header":["name"],"dialect":{"separator":",","has_byte_order_mark":false,"names":["name","puzzle"],"puzzle_column":1}}',1601);
INSERT INTO jobs VALUES('271ebb3e1ab022fb6328f5cd7a47f9e4','698476c86a00',NULL,'9fa492443bf6a4020094169f53f6270d8ef3639f2040a5f8118240117c3f272b','rate','queued',4,0,0,1798786524021,NULL,'{"request":{"fields":["band","difficulty"]},"max_seconds":30.0,"header":["name"],"dialect":{"separator":",","has_byte_order_mark":false,"names":["name","puzzle"],"puzzle_column":1}}',626);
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
INSERT INTO job_chunks VALUES('271ebb3e1ab022fb6328f5cd7a47f9e4',0,1798786524021,0,0,0,'[{"puzzle":"....39....391........4..83.6..8..92.5.2...7.4.93..1..8.67..8........347....71....","line":2,"columns":["Lundi d''été"]}]');
INSERT INTO job_chunks VALUES('271ebb3e1ab022fb6328f5cd7a47f9e4',1,1798786525021,0,0,0,'[{"puzzle":"11..............","line":3,"columns":["Clash"]}]');
INSERT INTO job_chunks VALUES('271ebb3e1ab022fb6328f5cd7a47f9e4',2,1798786526021,0,0,0,'[{"puzzle":"9.7.6..3...3...2..2..93..6.......5...6.1.3.7...9.......7..24..8..2...6...4..8.1.5","line":4,"columns":["Tuesday"]}]');
INSERT INTO job_chunks VALUES('271ebb3e1ab022fb6328f5cd7a47f9e4',3,1798786527021,0,0,0,'[{"puzzle":"....39....391........4..83.6..8..92.5.2...7.4.93..1..8.67..8........347....71....","line":5,"columns":["Again"]}]');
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
INSERT INTO job_results VALUES('7bbbb73bde6b87f0c89f50373ed102ee',1,NULL,'{"puzzle":"11..............","line":3,"columns":["Clash"]}','{"index":1,"ok":false,"line":3,"error":{"type":"urn:pencilmark:problem:no_solution","title":"The puzzle has no solution","status":422,"code":"no_solution","detail":"the puzzle has no solution: r1c1 and r1c2 both hold 1 in box 1","cells":["r1c1","r1c2"],"rules":[0],"conflict":{"rules":[],"cells":["r1c1","r1c2"],"text":"r1c1 and r1c2 both hold 1 in box 1.","repairs":{"rules":[],"givens":["r1c1","r1c2"]},"complete":true}}}');
INSERT INTO job_results VALUES('7bbbb73bde6b87f0c89f50373ed102ee',0,'.......12....123...14...5........63.....76..4.65.....1.827..4..4...21..35.69.8...','{"puzzle":"....39....391........4..83.6..8..92.5.2...7.4.93..1..8.67..8........347....71....","line":2,"columns":["Lundi d''été"]}','{"index":0,"ok":true,"line":2,"result":{"format":"sudoku-grade","format_version":1,"grader":{"name":"pencilmark-rs","version":"2"},"difficulty":3.9,"band":"Very Easy","completed":true}}');
INSERT INTO job_results VALUES('7bbbb73bde6b87f0c89f50373ed102ee',2,'........1.....2....34.5..6......3..73.27...5.5..2.6.3......7..578..6.9..9...8.1.4','{"puzzle":"9.7.6..3...3...2..2..93..6.......5...6.1.3.7...9.......7..24..8..2...6...4..8.1.5","line":4,"columns":["Tuesday"]}','{"index":2,"ok":true,"line":4,"result":{"format":"sudoku-grade","format_version":1,"grader":{"name":"pencilmark-rs","version":"2"},"difficulty":5.5,"band":"Medium","completed":true}}');
INSERT INTO job_results VALUES('7bbbb73bde6b87f0c89f50373ed102ee',3,'.......12....123...14...5........63.....76..4.65.....1.827..4..4...21..35.69.8...','{"puzzle":"....39....391........4..83.6..8..92.5.2...7.4.93..1..8.67..8........347....71....","line":5,"columns":["Again"]}','{"index":3,"ok":true,"line":5,"result":{"format":"sudoku-grade","format_version":1,"grader":{"name":"pencilmark-rs","version":"2"},"difficulty":3.9,"band":"Very Easy","completed":true}}');
CREATE INDEX cache_entries_by_expiry ON cache_entries (shelf, expires_at, bytes);
CREATE INDEX jobs_by_finish ON jobs (finished_at);
CREATE INDEX job_chunks_by_turn ON job_chunks (turn);
CREATE INDEX job_results_by_identity ON job_results (job_id, puzzle_identity, item_index);
CREATE INDEX jobs_by_bytes ON jobs (bytes);
CREATE INDEX jobs_by_owner ON jobs (owner, created_at);
COMMIT;
