//! Checks keys against a copy of their hashes, which serves through an outage of the database.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Instant;

use axum::http::{HeaderMap, header};

use crate::http::problem::{Code, Problem};
use crate::store::{KEY_PREFIX, Store, StoreError, hash_of_key};
use crate::sync::lock;

pub struct KeyRing {
    store: Store,
    /// Ids by hash; `None` until the database has been reached.
    ids: Mutex<Option<HashMap<String, String>>>,
    last_reload: tokio::sync::Mutex<Option<Instant>>,
}

impl KeyRing {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            ids: Mutex::default(),
            last_reload: tokio::sync::Mutex::default(),
        }
    }

    /// Calls that wait together share one query, so wrong keys cannot flood the database.
    pub async fn reload(&self) -> Result<(), StoreError> {
        let asked = Some(Instant::now());
        let mut last_reload = self.last_reload.lock().await;
        if *last_reload <= asked {
            let started = Instant::now();
            let ids = self.store.valid_keys().await;
            *last_reload = Some(started);
            *lock(&self.ids) = Some(ids?);
        }
        Ok(())
    }

    pub fn is_loaded(&self) -> bool {
        lock(&self.ids).is_some()
    }

    /// The id of the request's key.
    pub async fn identify(
        &self,
        headers: &HeaderMap,
        is_required: bool,
    ) -> Result<Option<String>, Problem> {
        let refused = |detail| Problem::new(Code::Unauthorized, detail);
        let hash = match key_in(headers) {
            Some(key) => hash_of_key(key),
            None if is_required => {
                return Err(refused("send a key, as 'Authorization: Bearer KEY'"));
            }
            None => return Ok(None),
        };
        let find = || lock(&self.ids).as_ref()?.get(&hash).cloned();
        // It may have been made a moment ago.
        if find().is_none() && self.store.is_up() {
            self.reload().await?;
        }
        match find() {
            None if self.is_loaded() => Err(refused("the key is unknown or revoked")),
            None => Err(StoreError::Silent.into()),
            id => Ok(id),
        }
    }
}

/// A bearer token without our prefix is left alone: it may be meant for a proxy in front.
fn key_in(headers: &HeaderMap) -> Option<&[u8]> {
    if let Some(key) = headers.get("x-api-key") {
        return Some(key.as_bytes());
    }
    let (scheme, token) = headers
        .get(header::AUTHORIZATION)?
        .to_str()
        .ok()?
        .split_once(' ')?;
    let token = token.trim();
    (scheme.eq_ignore_ascii_case("bearer") && token.starts_with(KEY_PREFIX))
        .then_some(token.as_bytes())
}
