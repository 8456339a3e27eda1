//! The database: SQLite or PostgreSQL through one set of queries.
//!
//! Queries keep to BIGINT and TEXT, which both read alike. In them, `{now}` is the database's
//! clock in milliseconds, so that replicas need not agree on the time. They name their columns, so
//! that a running replica outlasts a later release's migration.

mod cache;
mod chunks;
mod connection;
mod disk;
mod error;
mod jobs;
mod keys;
mod schema;
mod slots;

use std::time::Duration;

pub use self::cache::CacheKind;
pub use self::chunks::{Chunk, Completion, Conditions, Lease, NewResult};
pub use self::connection::{DatabaseSetting, Store};
use self::error::Result;
pub use self::error::StoreError;
pub use self::jobs::{
    ByteLimit, ByteLimits, Creation, Job, JobLimits, JobState, NewJob, StoredResult,
};
pub use self::keys::{KEY_PREFIX, Key, KeyLimits, hash_of_key};

impl Store {
    /// Deletes what has expired or passes a bound.
    pub async fn sweep(&self, keep_jobs_for: Duration) -> Result<()> {
        self.sweep_jobs(keep_jobs_for).await?;
        self.sweep_cache().await?;
        self.sweep_keys().await
    }
}
