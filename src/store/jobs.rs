//! Jobs as their owners see them. A transaction locks a job's row before any of its chunks.

use std::time::Duration;

use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use utoipa::ToSchema;

use super::connection::{BULK_TIMEOUT, Store, millis, random_hex};
use super::error::Result;

/// A job's chunks take their turns as if they had arrived this many milliseconds apart, so a new
/// job is soon served beside a long one, and none starves.
const TURN_MILLIS: i64 = 1000;

/// About how much of a job's results is read at once.
const READ_BYTES: i64 = 4 << 20;

/// A job ends as `failed` if none of its items has a result, and else as `done`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum JobState {
    Queued,
    Running,
    Done,
    Failed,
    Cancelled,
}

impl JobState {
    pub const ALL: [(Self, &str); 5] = [
        (Self::Queued, "queued"),
        (Self::Running, "running"),
        (Self::Done, "done"),
        (Self::Failed, "failed"),
        (Self::Cancelled, "cancelled"),
    ];

    pub fn has_ended(self) -> bool {
        !matches!(self, Self::Queued | Self::Running)
    }

    fn named(name: &str) -> sqlx::Result<Self> {
        let known = Self::ALL.into_iter().find(|(_, known)| *known == name);
        known
            .map(|(state, _)| state)
            .ok_or_else(|| sqlx::Error::Decode(name.into()))
    }
}

/// A job and its progress.
#[derive(Serialize, ToSchema)]
pub struct Job {
    pub id: String,
    /// `rate`, `generate`, `book` or `calibrate`.
    pub kind: String,
    pub state: JobState,
    /// How many items are finished, with a result or an error.
    pub done: i64,
    /// How many of those have an error.
    pub failed: i64,
    /// The number of items.
    pub total: i64,
    /// When it was accepted, in seconds since 1970.
    pub created_at: i64,
    #[serde(skip)]
    pub plan: String,
    #[serde(skip)]
    request_hash: String,
}

impl Job {
    fn from_row(row: AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            kind: row.try_get("kind")?,
            state: JobState::named(&row.try_get::<String, _>("state")?)?,
            done: row.try_get("done")?,
            failed: row.try_get("failed")?,
            total: row.try_get("total")?,
            created_at: row.try_get::<i64, _>("created_at")? / 1000,
            plan: row.try_get("plan")?,
            request_hash: row.try_get("request_hash")?,
        })
    }
}

pub struct NewJob {
    pub kind: &'static str,
    pub request_hash: String,
    pub plan: String,
    pub total: usize,
    /// Each chunk's first index, and its inputs as a JSON list.
    pub chunks: Vec<(usize, String)>,
}

impl NewJob {
    fn bytes(&self) -> i64 {
        let inputs = self.chunks.iter().map(|(_, inputs)| inputs.len());
        (self.plan.len() + inputs.sum::<usize>()) as i64
    }
}

pub struct JobLimits {
    pub unfinished: usize,
    pub unfinished_of_owner: usize,
    pub bytes: ByteLimits,
}

#[derive(Clone, Copy)]
pub struct ByteLimits {
    pub of_job: u64,
    pub of_all: u64,
}

#[derive(Clone, Copy)]
pub enum ByteLimit {
    OfJob,
    OfAll,
}

impl ByteLimits {
    /// The limit that these sizes pass, if any.
    pub(super) fn passed_by(self, job_bytes: i64, all_bytes: i64) -> Option<ByteLimit> {
        let passes = |bytes, limit| u64::try_from(bytes).is_ok_and(|bytes| bytes > limit);
        if passes(job_bytes, self.of_job) {
            return Some(ByteLimit::OfJob);
        }
        passes(all_bytes, self.of_all).then_some(ByteLimit::OfAll)
    }
}

pub enum Creation {
    /// A new job, or the one that the same request made before.
    Accepted(Job),
    KeyReused,
    TooManyInAll,
    TooManyOfOwner,
    NoRoom(ByteLimit),
}

pub struct StoredResult {
    pub index: i64,
    pub input: String,
    pub item: String,
    pub duplicate_of: Option<i64>,
}

impl Store {
    /// Stores all of a job or none of it.
    pub async fn create_job(
        &self,
        owner: &str,
        idempotency_key: Option<&str>,
        job: &NewJob,
        limits: &JobLimits,
    ) -> Result<Creation> {
        let (id, key) = (random_hex::<16>()?, idempotency_key.unwrap_or_default());
        let mut transaction = self.run(self.begin()).await?;
        let create = async {
            if let Some(repeat) = self.repeat_of(owner, key, job, &mut transaction).await? {
                return Ok(repeat);
            }
            if let Some(refusal) = self.refusal(owner, job, limits, &mut transaction).await? {
                return Ok(refusal);
            }
            let inserted = self.insert_job(&id, owner, key, job, &mut transaction);
            let Some(job) = inserted.await? else {
                let repeat = self.repeat_of(owner, key, job, &mut transaction).await?;
                return Ok(repeat.unwrap_or(Creation::KeyReused));
            };
            transaction.commit().await?;
            Ok(Creation::Accepted(job))
        };
        self.run_within(BULK_TIMEOUT, create).await
    }

    async fn repeat_of(
        &self,
        owner: &str,
        key: &str,
        job: &NewJob,
        connection: &mut AnyConnection,
    ) -> sqlx::Result<Option<Creation>> {
        let find = self.query("SELECT {job} FROM jobs WHERE owner = $1 AND idempotency_key = $2");
        let find = find.bind(owner).bind(key).try_map(Job::from_row);
        let earlier = find.fetch_optional(connection).await?;
        Ok(
            earlier.map(|earlier| match earlier.request_hash == job.request_hash {
                true => Creation::Accepted(earlier),
                false => Creation::KeyReused,
            }),
        )
    }

    async fn refusal(
        &self,
        owner: &str,
        job: &NewJob,
        limits: &JobLimits,
        connection: &mut AnyConnection,
    ) -> sqlx::Result<Option<Creation>> {
        let all_bytes = self.bytes_of_all_jobs(connection).await?;
        if let Some(limit) = limits.bytes.passed_by(job.bytes(), all_bytes + job.bytes()) {
            return Ok(Some(Creation::NoRoom(limit)));
        }
        let count = self.query(
            "SELECT COUNT(*), COUNT(CASE WHEN owner = $1 THEN 1 END) FROM jobs WHERE finished_at IS NULL",
        );
        let counts = count.bind(owner).fetch_one(connection).await?;
        let (in_all, of_owner): (i64, i64) = (counts.try_get(0)?, counts.try_get(1)?);
        if of_owner as usize >= limits.unfinished_of_owner {
            return Ok(Some(Creation::TooManyOfOwner));
        }
        Ok((in_all as usize >= limits.unfinished).then_some(Creation::TooManyInAll))
    }

    pub(super) async fn bytes_of_all_jobs(
        &self,
        connection: &mut AnyConnection,
    ) -> sqlx::Result<i64> {
        let sum = self.query("SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM jobs");
        sum.fetch_one(connection).await?.try_get(0)
    }

    /// `None` if a concurrent request took the idempotency key.
    async fn insert_job(
        &self,
        id: &str,
        owner: &str,
        key: &str,
        job: &NewJob,
        connection: &mut AnyConnection,
    ) -> sqlx::Result<Option<Job>> {
        let insert = self.query(
            "INSERT INTO jobs (id, owner, idempotency_key, request_hash, kind, state, total, done,
                               failed, created_at, plan, bytes)
             VALUES ($1, $2, NULLIF($3, ''), $4, $5, 'queued', $6, 0, 0, {now}, $7, $8)
             ON CONFLICT (owner, idempotency_key) DO NOTHING RETURNING {job}",
        );
        let insert = insert
            .bind(id)
            .bind(owner)
            .bind(key)
            .bind(&job.request_hash);
        let insert = insert.bind(job.kind).bind(job.total as i64).bind(&job.plan);
        let mut inserted = insert
            .bind(job.bytes())
            .try_map(Job::from_row)
            .fetch_all(&mut *connection)
            .await?;
        if inserted.is_empty() {
            return Ok(None);
        }
        for (number, (first_index, inputs)) in job.chunks.iter().enumerate() {
            let insert = self.query(
                "INSERT INTO job_chunks (job_id, first_index, turn, attempt, strikes, leased_until, inputs)
                 VALUES ($1, $2, {now} + $3, 0, 0, 0, $4)",
            );
            let insert = insert
                .bind(id)
                .bind(*first_index as i64)
                .bind(number as i64 * TURN_MILLIS);
            insert.bind(inputs).execute(&mut *connection).await?;
        }
        Ok(inserted.pop())
    }

    /// The newest first, and without their plans.
    pub async fn jobs_of(&self, owner: &str, offset: i64, limit: i64) -> Result<Vec<Job>> {
        let list = self.query(
            "SELECT id, kind, state, done, failed, total, created_at, '' AS plan, request_hash
             FROM jobs WHERE owner = $1 ORDER BY created_at DESC, id LIMIT $2 OFFSET $3",
        );
        let list = list.bind(owner).bind(limit).bind(offset);
        self.run(list.try_map(Job::from_row).fetch_all(&self.pool))
            .await
    }

    pub async fn job(&self, id: &str, owner: &str) -> Result<Option<Job>> {
        let find = self.query("SELECT {job} FROM jobs WHERE id = $1 AND owner = $2");
        let find = find.bind(id).bind(owner).try_map(Job::from_row);
        self.run(find.fetch_optional(&self.pool)).await
    }

    /// Cancels a job unless it has ended, and gives it. Its results so far are kept, unless
    /// `purge` deletes the whole job.
    pub async fn cancel_job(&self, id: &str, owner: &str, purge: bool) -> Result<Option<Job>> {
        let mut transaction = self.run(self.begin()).await?;
        let cancel = async {
            let end = self.query(
                "UPDATE jobs SET finished_at = COALESCE(finished_at, {now}),
                     state = CASE WHEN finished_at IS NULL THEN 'cancelled' ELSE state END
                 WHERE id = $1 AND owner = $2 RETURNING {job}",
            );
            let end = end.bind(id).bind(owner).try_map(Job::from_row);
            let Some(job) = end.fetch_all(&mut *transaction).await?.pop() else {
                return Ok(None);
            };
            let statements: &[&str] = match purge {
                true => &["DELETE FROM jobs WHERE id = $1"],
                false => &[
                    "UPDATE jobs SET bytes = bytes - (
                         SELECT COALESCE(SUM(octet_length(inputs)), 0) FROM job_chunks WHERE job_id = $1)
                     WHERE id = $1",
                    "DELETE FROM job_chunks WHERE job_id = $1",
                ],
            };
            for statement in statements {
                let statement = self.query(statement).bind(id);
                statement.execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
            Ok(Some(job))
        };
        self.run_within(BULK_TIMEOUT, cancel).await
    }

    /// Results in order, as far as the first that is still to come. The list ends early once it
    /// is large, counting the plan for each result, since each is shown with the plan's header.
    pub async fn job_results(
        &self,
        job: &Job,
        offset: i64,
        limit: i64,
    ) -> Result<Vec<StoredResult>> {
        let list = self.query(
            "WITH ready AS (
                 SELECT item_index, octet_length(input) + octet_length(item) + $5 AS size
                 FROM job_results WHERE job_id = $1 AND item_index >= $2 AND item_index < (
                     SELECT COALESCE(MIN(first_index), $4) FROM job_chunks WHERE job_id = $1)
                 ORDER BY item_index LIMIT $3),
             placed AS (
                 SELECT item_index, SUM(size) OVER (ORDER BY item_index) - size AS start FROM ready)
             SELECT item_index, input, item, (
                 SELECT MIN(earlier.item_index) FROM job_results AS earlier
                 WHERE earlier.job_id = $1 AND earlier.puzzle_identity = this.puzzle_identity)
             FROM job_results AS this
             WHERE job_id = $1 AND item_index >= $2
                 AND item_index <= (SELECT MAX(item_index) FROM placed WHERE start < $6)
             ORDER BY item_index",
        );
        let result = |row: AnyRow| {
            let (index, first_copy): (i64, Option<i64>) = (row.try_get(0)?, row.try_get(3)?);
            Ok(StoredResult {
                index,
                input: row.try_get(1)?,
                item: row.try_get(2)?,
                duplicate_of: first_copy.filter(|&first| first < index),
            })
        };
        let list = list.bind(&job.id).bind(offset).bind(limit).bind(i64::MAX);
        let list = list.bind(job.plan.len() as i64).bind(READ_BYTES);
        self.run(list.try_map(result).fetch_all(&self.pool)).await
    }

    /// The number of jobs in each state that has any, by its name.
    pub async fn job_counts(&self) -> Option<Vec<(String, i64)>> {
        let count = self.query("SELECT state, COUNT(*) FROM jobs GROUP BY state");
        let count = count.try_map(|row: AnyRow| Ok((row.try_get(0)?, row.try_get(1)?)));
        self.try_briefly(count.fetch_all(&self.pool)).await
    }

    /// A job at a time, so that other writers get their turns.
    pub(super) async fn sweep_jobs(&self, keep_for: Duration) -> Result<()> {
        loop {
            let delete = self.query(
                "DELETE FROM jobs WHERE id = (
                     SELECT id FROM jobs WHERE finished_at < {now} - $1 LIMIT 1 {skip_locked})",
            );
            let delete = delete.bind(millis(keep_for)).execute(&self.pool);
            if self.run_within(BULK_TIMEOUT, delete).await?.rows_affected() == 0 {
                return Ok(());
            }
        }
    }
}
