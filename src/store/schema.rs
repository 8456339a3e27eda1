//! Applies the migrations. sqlx's own migrator takes no lock on SQLite.

use std::time::Duration;

use sqlx::{Executor, Row};
use tokio::time::{Instant, sleep, timeout};

use super::connection::{BULK_TIMEOUT, Dialect, QUERY_TIMEOUT, Store};
use super::error::{Result, StoreError};

struct Migration {
    sqlite: &'static str,
    postgres: &'static str,
}

/// Version N is the Nth. A released one is never edited: add another.
const MIGRATIONS: [Migration; 3] = [
    Migration {
        sqlite: include_str!("../../migrations/sqlite/0001_initial.sql"),
        postgres: include_str!("../../migrations/postgres/0001_initial.sql"),
    },
    Migration {
        sqlite: include_str!("../../migrations/sqlite/0002_job_bytes.sql"),
        postgres: include_str!("../../migrations/postgres/0002_job_bytes.sql"),
    },
    Migration {
        sqlite: include_str!("../../migrations/sqlite/0003_key_limits.sql"),
        postgres: include_str!("../../migrations/postgres/0003_key_limits.sql"),
    },
];

pub(super) const VERSION: i64 = MIGRATIONS.len() as i64;

const VERSIONS_TABLE: &str = "CREATE TABLE IF NOT EXISTS schema_versions \
    (version BIGINT NOT NULL PRIMARY KEY, applied_at BIGINT NOT NULL)";

/// The number is "pencilmk" in ASCII.
const POSTGRES_LOCK: &str = "SELECT 1 FROM pg_advisory_xact_lock(8099000878145236331)";

impl Store {
    pub(super) async fn migrate(&self) -> Result<()> {
        if self.dialect == Dialect::Sqlite {
            self.use_write_ahead_log().await?;
        }
        let applied = timeout(BULK_TIMEOUT, self.apply_missing()).await;
        applied.map_err(|_| StoreError::Silent)?
    }

    /// In one transaction and under one lock, so that replicas may start together.
    async fn apply_missing(&self) -> Result<()> {
        let mut transaction = self.begin().await?;
        if self.dialect == Dialect::Postgres {
            transaction.execute(POSTGRES_LOCK).await?;
        }
        transaction.execute(VERSIONS_TABLE).await?;
        let newest = self.query("SELECT COALESCE(MAX(version), 0) FROM schema_versions");
        let found: i64 = newest.fetch_one(&mut *transaction).await?.try_get(0)?;
        let known = VERSION;
        if found > known {
            return Err(StoreError::NewerSchema { found, known });
        }
        for version in found.max(0) + 1..=known {
            let migration = &MIGRATIONS[version as usize - 1];
            let sql = match self.dialect {
                Dialect::Sqlite => migration.sqlite,
                Dialect::Postgres => migration.postgres,
            };
            transaction.execute(sql).await?;
            let record = self.query("INSERT INTO schema_versions VALUES ($1, {now})");
            record.bind(version).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// SQLite does not wait for a lock to make this change, so this does.
    async fn use_write_ahead_log(&self) -> Result<()> {
        const BUSY: &str = "5";
        let deadline = Instant::now() + QUERY_TIMEOUT;
        loop {
            match self.pool.execute("PRAGMA journal_mode = WAL").await {
                Err(sqlx::Error::Database(error))
                    if error.code().as_deref() == Some(BUSY) && Instant::now() < deadline => {}
                outcome => return Ok(outcome.map(drop)?),
            }
            sleep(Duration::from_millis(10)).await;
        }
    }
}
