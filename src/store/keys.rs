//! API keys. Only a key's hash is stored.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::connection::{Store, millis, random_hex};
use super::error::Result;

pub const KEY_PREFIX: &str = "pmk_";

const KEEP_REVOKED: Duration = Duration::from_secs(90 * 24 * 3600);

/// Goes before the hash of a key with limits. A replica of release 0.1.0, which would give that key
/// every right, then does not know it.
const LIMITED: &str = "limited:";

pub struct Key {
    pub id: String,
    pub limits: KeyLimits,
}

/// An empty list is no limit.
#[derive(Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KeyLimits {
    pub routes: Vec<String>,
    pub origins: Vec<String>,
    /// Requests a minute.
    pub rate: Option<NonZeroU32>,
    pub no_solutions: bool,
}

pub struct KeyRecord {
    pub id: String,
    pub name: String,
    pub created_at: i64,
    pub is_revoked: bool,
    /// As JSON.
    pub limits: Option<String>,
}

/// A key is 192 random bits, so a fast hash without salt is enough.
pub fn hash_of_key(key: &[u8]) -> String {
    format!("{:x}", Sha256::digest(key))
}

impl Store {
    /// The new key, which holds its id between the underscores.
    pub async fn create_key(&self, name: &str, limits: &KeyLimits) -> Result<String> {
        let id = random_hex::<6>()?;
        let key = format!("{KEY_PREFIX}{id}_{}", random_hex::<24>()?);
        let insert = self.query(
            "INSERT INTO api_keys (id, name, secret_hash, created_at, limits)
             VALUES ($1, $2, $3, {now}, NULLIF($4, ''))",
        );
        let (mark, limits) = match *limits == KeyLimits::default() {
            true => ("", String::new()),
            false => (LIMITED, json!(limits).to_string()),
        };
        let hash = format!("{mark}{}", hash_of_key(key.as_bytes()));
        let insert = insert.bind(&id).bind(name).bind(hash).bind(limits);
        self.run(insert.execute(&self.pool)).await?;
        Ok(key)
    }

    pub async fn keys(&self) -> Result<Vec<KeyRecord>> {
        let list = self.query(
            "SELECT id, name, created_at, revoked_at, limits FROM api_keys ORDER BY created_at, id",
        );
        let record = |row: AnyRow| {
            Ok(KeyRecord {
                id: row.try_get(0)?,
                name: row.try_get(1)?,
                created_at: row.try_get(2)?,
                is_revoked: row.try_get::<Option<i64>, _>(3)?.is_some(),
                limits: row.try_get(4)?,
            })
        };
        self.run(list.try_map(record).fetch_all(&self.pool)).await
    }

    /// Each key in force, by its hash. One with limits that only a later release knows is left out.
    pub async fn valid_keys(&self) -> Result<HashMap<String, Arc<Key>>> {
        let list =
            self.query("SELECT secret_hash, id, limits FROM api_keys WHERE revoked_at IS NULL");
        let list =
            list.try_map(|row: AnyRow| Ok((row.try_get(0)?, row.try_get(1)?, row.try_get(2)?)));
        let entry = |(hash, id, limits): (String, String, Option<String>)| {
            let limits = serde_json::from_str(limits.as_deref().unwrap_or("{}")).ok()?;
            let hash = hash.trim_start_matches(LIMITED).to_owned();
            Some((hash, Arc::new(Key { id, limits })))
        };
        let rows = self.run(list.fetch_all(&self.pool)).await?;
        Ok(rows.into_iter().filter_map(entry).collect())
    }

    /// Whether there is such a key.
    pub async fn revoke_key(&self, id: &str) -> Result<bool> {
        let revoke = self
            .query("UPDATE api_keys SET revoked_at = COALESCE(revoked_at, {now}) WHERE id = $1");
        Ok(self
            .run(revoke.bind(id).execute(&self.pool))
            .await?
            .rows_affected()
            == 1)
    }

    pub(super) async fn sweep_keys(&self) -> Result<()> {
        let sweep = self.query("DELETE FROM api_keys WHERE revoked_at < {now} - $1");
        self.run(sweep.bind(millis(KEEP_REVOKED)).execute(&self.pool))
            .await
            .map(drop)
    }
}
