CREATE TABLE public.api_keys (
    id text NOT NULL,
    name text NOT NULL,
    secret_hash text NOT NULL,
    created_at bigint NOT NULL,
    revoked_at bigint,
    limits text
);
CREATE TABLE public.cache_entries (
    shelf text NOT NULL,
    name text NOT NULL,
    bytes bigint NOT NULL,
    expires_at bigint NOT NULL,
    content text NOT NULL
);
CREATE TABLE public.fetch_slots (
    host text NOT NULL,
    last_request_at bigint NOT NULL,
    closed_until bigint NOT NULL
);
CREATE TABLE public.job_chunks (
    job_id text NOT NULL,
    first_index bigint NOT NULL,
    turn bigint NOT NULL,
    attempt bigint NOT NULL,
    strikes bigint NOT NULL,
    leased_until bigint NOT NULL,
    inputs text NOT NULL
);
CREATE TABLE public.job_results (
    job_id text NOT NULL,
    item_index bigint NOT NULL,
    puzzle_identity text,
    input text NOT NULL,
    item text NOT NULL
);
CREATE TABLE public.jobs (
    id text NOT NULL,
    owner text NOT NULL,
    idempotency_key text,
    request_hash text NOT NULL,
    kind text NOT NULL,
    state text NOT NULL,
    total bigint NOT NULL,
    done bigint NOT NULL,
    failed bigint NOT NULL,
    created_at bigint NOT NULL,
    finished_at bigint,
    plan text NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.schema_versions (
    version bigint NOT NULL,
    applied_at bigint NOT NULL
);
INSERT INTO public.api_keys VALUES ('504c1c3b7a97', 'Daily paper', 'dddb861d9e265e383a06b408e9351ebd0f396d5d93d61dda6ff809b66ca0c845', 1798786524060, NULL, NULL);
INSERT INTO public.api_keys VALUES ('ff9e5fa10734', 'Hints', 'limited:7d9c1430160c1a3e4dddfd28b46914dde4806f105011b2f38711a3ed92545579', 1798786524091, NULL, '{"routes":["/hint","/solve"],"origins":["https://puzzles.example"],"rate":60,"no_solutions":true}');
INSERT INTO public.job_chunks VALUES ('b962cafce0749f58e116f42ee1e8da90', 0, 1798786529119, 0, 0, 0, '[{"puzzle":"....39....391........4..83.6..8..92.5.2...7.4.93..1..8.67..8........347....71....","line":2,"columns":["Lundi d''été"]}]');
INSERT INTO public.job_chunks VALUES ('b962cafce0749f58e116f42ee1e8da90', 1, 1798786530120, 0, 0, 0, '[{"puzzle":"11..............","line":3,"columns":["Clash"]}]');
INSERT INTO public.job_chunks VALUES ('b962cafce0749f58e116f42ee1e8da90', 2, 1798786531120, 0, 0, 0, '[{"puzzle":"9.7.6..3...3...2..2..93..6.......5...6.1.3.7...9.......7..24..8..2...6...4..8.1.5","line":4,"columns":["Tuesday"]}]');
INSERT INTO public.job_chunks VALUES ('b962cafce0749f58e116f42ee1e8da90', 3, 1798786532120, 0, 0, 0, '[{"puzzle":"....39....391........4..83.6..8..92.5.2...7.4.93..1..8.67..8........347....71....","line":5,"columns":["Again"]}]');
INSERT INTO public.job_results VALUES ('85cf165e1e2e147e416f307d1087099e', 0, '.......12....123...14...5........63.....76..4.65.....1.827..4..4...21..35.69.8...', '{"puzzle":"....39....391........4..83.6..8..92.5.2...7.4.93..1..8.67..8........347....71....","line":2,"columns":["Lundi d''été"]}', '{"index":0,"ok":true,"line":2,"result":{"format":"sudoku-grade","format_version":1,"grader":{"name":"pencilmark-rs","version":"2"},"difficulty":3.9,"band":"Very Easy","completed":true}}');
INSERT INTO public.job_results VALUES ('85cf165e1e2e147e416f307d1087099e', 1, NULL, '{"puzzle":"11..............","line":3,"columns":["Clash"]}', '{"index":1,"ok":false,"line":3,"error":{"type":"urn:pencilmark:problem:no_solution","title":"The puzzle has no solution","status":422,"code":"no_solution","detail":"the puzzle has no solution: r1c1 and r1c2 both hold 1 in box 1","cells":["r1c1","r1c2"],"rules":[0],"conflict":{"rules":[],"cells":["r1c1","r1c2"],"text":"r1c1 and r1c2 both hold 1 in box 1.","repairs":{"rules":[],"givens":["r1c1","r1c2"]},"complete":true}}}');
INSERT INTO public.job_results VALUES ('85cf165e1e2e147e416f307d1087099e', 2, '........1.....2....34.5..6......3..73.27...5.5..2.6.3......7..578..6.9..9...8.1.4', '{"puzzle":"9.7.6..3...3...2..2..93..6.......5...6.1.3.7...9.......7..24..8..2...6...4..8.1.5","line":4,"columns":["Tuesday"]}', '{"index":2,"ok":true,"line":4,"result":{"format":"sudoku-grade","format_version":1,"grader":{"name":"pencilmark-rs","version":"2"},"difficulty":5.5,"band":"Medium","completed":true}}');
INSERT INTO public.job_results VALUES ('85cf165e1e2e147e416f307d1087099e', 3, '.......12....123...14...5........63.....76..4.65.....1.827..4..4...21..35.69.8...', '{"puzzle":"....39....391........4..83.6..8..92.5.2...7.4.93..1..8.67..8........347....71....","line":5,"columns":["Again"]}', '{"index":3,"ok":true,"line":5,"result":{"format":"sudoku-grade","format_version":1,"grader":{"name":"pencilmark-rs","version":"2"},"difficulty":3.9,"band":"Very Easy","completed":true}}');
INSERT INTO public.jobs VALUES ('85cf165e1e2e147e416f307d1087099e', '504c1c3b7a97', 'finished', '9fa492443bf6a4020094169f53f6270d8ef3639f2040a5f8118240117c3f272b', 'rate', 'done', 4, 4, 1, 1798786525598, 1798786525614, '{"request":{"fields":["band","difficulty"]},"max_seconds":30.0,"header":["name"],"dialect":{"separator":",","has_byte_order_mark":false,"names":["name","puzzle"],"puzzle_column":1}}', 1601);
INSERT INTO public.jobs VALUES ('b962cafce0749f58e116f42ee1e8da90', '504c1c3b7a97', NULL, '9fa492443bf6a4020094169f53f6270d8ef3639f2040a5f8118240117c3f272b', 'rate', 'queued', 4, 0, 0, 1798786529119, NULL, '{"request":{"fields":["band","difficulty"]},"max_seconds":30.0,"header":["name"],"dialect":{"separator":",","has_byte_order_mark":false,"names":["name","puzzle"],"puzzle_column":1}}', 626);
INSERT INTO public.schema_versions VALUES (1, 1798786524054);
INSERT INTO public.schema_versions VALUES (2, 1798786524055);
INSERT INTO public.schema_versions VALUES (3, 1798786524056);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_secret_hash_key UNIQUE (secret_hash);
ALTER TABLE ONLY public.cache_entries
    ADD CONSTRAINT cache_entries_pkey PRIMARY KEY (shelf, name);
ALTER TABLE ONLY public.fetch_slots
    ADD CONSTRAINT fetch_slots_pkey PRIMARY KEY (host);
ALTER TABLE ONLY public.job_chunks
    ADD CONSTRAINT job_chunks_pkey PRIMARY KEY (job_id, first_index);
ALTER TABLE ONLY public.job_results
    ADD CONSTRAINT job_results_pkey PRIMARY KEY (job_id, item_index);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_owner_idempotency_key_key UNIQUE (owner, idempotency_key);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schema_versions
    ADD CONSTRAINT schema_versions_pkey PRIMARY KEY (version);
CREATE INDEX cache_entries_by_expiry ON public.cache_entries USING btree (shelf, expires_at, bytes);
CREATE INDEX job_chunks_by_turn ON public.job_chunks USING btree (turn);
CREATE INDEX job_results_by_identity ON public.job_results USING btree (job_id, puzzle_identity, item_index);
CREATE INDEX jobs_by_finish ON public.jobs USING btree (finished_at);
CREATE INDEX jobs_by_owner ON public.jobs USING btree (owner, created_at);
ALTER TABLE ONLY public.job_chunks
    ADD CONSTRAINT job_chunks_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.job_results
    ADD CONSTRAINT job_results_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
