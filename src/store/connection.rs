//! The pool of connections, and how a query is written and run.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use clap::Args;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::{AnyArguments, AnyPoolOptions};
use sqlx::{Any, AnyPool, AssertSqlSafe, Executor, Transaction};
use tokio::sync::OnceCell;
use tokio::time::timeout;

use super::error::{Result, StoreError};

const CONNECTIONS: u32 = 8;
const POSTGRES_CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
/// With the 3 s of `busy_timeout`, a request gives up on a locked file within 5 s.
const SQLITE_CONNECT_TIMEOUT: Duration = Duration::from_millis(1500);
/// A connection that is cut without notice gives no error of its own.
pub(super) const QUERY_TIMEOUT: Duration = Duration::from_secs(10);
/// For the operations that write or delete a whole job.
pub(super) const BULK_TIMEOUT: Duration = Duration::from_secs(120);
/// For what a request can do without.
const BRIEF_TIMEOUT: Duration = Duration::from_secs(1);

/// What `{job}` stands for in a query.
const JOB_COLUMNS: &str = "id, kind, state, done, failed, total, created_at, plan, request_hash";

#[derive(Args, Clone)]
pub struct DatabaseSetting {
    /// Where state is kept: postgres://…, or the path of a SQLite file
    #[arg(long, env = "PENCILMARK_DATABASE", value_name = "URL", global = true)]
    #[arg(default_value = "pencilmark.db", hide_env_values = true)]
    database: String,
}

pub(super) type Query<'q> = sqlx::query::Query<'q, Any, AnyArguments>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Sqlite,
    Postgres,
}

#[derive(Clone)]
pub struct Store {
    pub(super) pool: AnyPool,
    pub(super) dialect: Dialect,
    migrated: Arc<OnceCell<()>>,
    is_up: Arc<AtomicBool>,
    pub(super) last_failed_write: Arc<Mutex<Option<Instant>>>,
}

impl Store {
    /// Connects on first use.
    pub fn new(setting: &DatabaseSetting) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let (dialect, url) = locate(&setting.database)?;
        let set_up = match dialect {
            Dialect::Sqlite => {
                "PRAGMA busy_timeout = 3000; PRAGMA synchronous = FULL; \
                 PRAGMA journal_size_limit = 16777216"
            }
            // A replica that vanishes in mid-transaction must not keep its locks.
            Dialect::Postgres => {
                "SET idle_in_transaction_session_timeout = '30s'; SET client_min_messages = error"
            }
        };
        let connect_timeout = match dialect {
            Dialect::Sqlite => SQLITE_CONNECT_TIMEOUT,
            Dialect::Postgres => POSTGRES_CONNECT_TIMEOUT,
        };
        let pool = AnyPoolOptions::new()
            .max_connections(CONNECTIONS)
            .acquire_timeout(connect_timeout)
            .after_connect(move |connection, _| {
                Box::pin(async move { connection.execute(set_up).await.map(drop) })
            })
            .connect_lazy(&url)?;
        Ok(Self {
            pool,
            dialect,
            migrated: Arc::default(),
            is_up: Arc::default(),
            last_failed_write: Arc::default(),
        })
    }

    /// Brings the schema up to date, and notes whether the database answers and has room.
    pub async fn check(&self) -> Result<()> {
        let outcome = self.run(self.query("SELECT 1").execute(&self.pool)).await;
        self.is_up.store(outcome.is_ok(), Ordering::Relaxed);
        outcome?;
        self.probe_free_space().await;
        Ok(())
    }

    /// As of the last `check`.
    pub fn is_up(&self) -> bool {
        self.is_up.load(Ordering::Relaxed)
    }

    /// Until then, every call tries the migrations anew, one after the other.
    pub fn is_migrated(&self) -> bool {
        self.migrated.initialized()
    }

    /// Lets SQLite fold its log into the main file.
    pub async fn close(&self) {
        timeout(BRIEF_TIMEOUT, self.pool.close())
            .await
            .unwrap_or_default();
    }

    pub(super) fn query<'q>(&self, template: &'static str) -> Query<'q> {
        sqlx::query(AssertSqlSafe(self.in_dialect(template)))
    }

    /// An INSERT whose `{rows}` stands for `count` rows of `width` parameters each.
    pub(super) fn insert_rows<'q>(
        &self,
        template: &'static str,
        count: usize,
        width: usize,
    ) -> Query<'q> {
        let row = |row: usize| {
            let parameters = (1..=width).map(|column| format!("${}", row * width + column));
            format!("({})", Vec::from_iter(parameters).join(", "))
        };
        let rows = Vec::from_iter((0..count).map(row)).join(", ");
        sqlx::query(AssertSqlSafe(template.replace("{rows}", &rows)))
    }

    fn in_dialect(&self, template: &str) -> String {
        let (now, skip_locked) = match self.dialect {
            Dialect::Sqlite => ("CAST(unixepoch('subsec') * 1000 AS BIGINT)", ""),
            Dialect::Postgres => (
                "CAST(EXTRACT(EPOCH FROM statement_timestamp()) * 1000 AS BIGINT)",
                "FOR UPDATE SKIP LOCKED",
            ),
        };
        template
            .replace("{now}", now)
            .replace("{skip_locked}", skip_locked)
            .replace("{job}", JOB_COLUMNS)
    }

    /// Starts a transaction that will write.
    pub(super) async fn begin(&self) -> sqlx::Result<Transaction<'static, Any>> {
        let statement = match self.dialect {
            Dialect::Sqlite => "BEGIN IMMEDIATE",
            Dialect::Postgres => "BEGIN",
        };
        self.pool.begin_with(statement).await
    }

    pub(super) async fn run<T>(&self, work: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
        self.run_within(QUERY_TIMEOUT, work).await
    }

    pub(super) async fn run_within<T>(
        &self,
        limit: Duration,
        work: impl Future<Output = sqlx::Result<T>>,
    ) -> Result<T> {
        let outcome = async {
            self.migrated.get_or_try_init(|| self.migrate()).await?;
            Ok((timeout(limit, work).await).map_err(|_| StoreError::Silent)??)
        };
        outcome.await.inspect_err(|error| self.note_if_full(error))
    }

    /// Gives `None`, and soon, if the database is away.
    pub(super) async fn try_briefly<T>(
        &self,
        work: impl Future<Output = sqlx::Result<T>>,
    ) -> Option<T> {
        if !self.is_up() {
            return None;
        }
        let outcome = self.run_within(BRIEF_TIMEOUT, work).await;
        outcome
            .inspect_err(|error| tracing::warn!(%error, "going on without the database"))
            .ok()
    }
}

fn locate(setting: &str) -> Result<(Dialect, String)> {
    if setting.starts_with("postgres://") || setting.starts_with("postgresql://") {
        return Ok((Dialect::Postgres, setting.to_owned()));
    }
    let url = setting
        .strip_prefix("sqlite://")
        .or(setting.strip_prefix("sqlite:"));
    let path = url.map_or(setting, |url| url.split('?').next().unwrap_or(url));
    // Each connection would have a database in memory to itself.
    if ["", ":memory:"].contains(&path) || path.contains("://") {
        return Err(StoreError::UnknownKind);
    }
    let escaped = utf8_percent_encode(path, NON_ALPHANUMERIC);
    Ok((Dialect::Sqlite, format!("sqlite:{escaped}?mode=rwc")))
}

pub(super) fn millis(duration: Duration) -> i64 {
    duration.as_millis().try_into().unwrap_or(i64::MAX)
}

pub(super) fn random_hex<const BYTES: usize>() -> Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|_| StoreError::NoRandomness)?;
    Ok(bytes.map(|byte| format!("{byte:02x}")).concat())
}
