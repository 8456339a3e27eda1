//! Checks keys against a copy of their hashes, which serves through an outage of the database.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, Method, header};

use crate::http::problem::{Code, Problem};
use crate::store::{KEY_PREFIX, Key, Store, StoreError, hash_of_key};
use crate::sync::lock;

pub struct KeyRing {
    store: Store,
    /// By hash; `None` until the database has been reached.
    keys: Mutex<Option<HashMap<String, Arc<Key>>>>,
    last_reload: tokio::sync::Mutex<Option<Instant>>,
}

impl KeyRing {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            keys: Mutex::default(),
            last_reload: tokio::sync::Mutex::default(),
        }
    }

    /// Calls that wait together share one query, so wrong keys cannot flood the database.
    pub async fn reload(&self) -> Result<(), StoreError> {
        let asked = Some(Instant::now());
        let mut last_reload = self.last_reload.lock().await;
        if *last_reload <= asked {
            let started = Instant::now();
            let keys = self.store.valid_keys().await;
            *last_reload = Some(started);
            *lock(&self.keys) = Some(keys?);
        }
        Ok(())
    }

    pub fn is_loaded(&self) -> bool {
        lock(&self.keys).is_some()
    }

    /// Whether some key is for the pages of this origin. With `may_reload`, also one that was made
    /// a moment ago.
    pub async fn has_origin(&self, origin: &HeaderValue, may_reload: bool) -> bool {
        let is_listed = || {
            let keys = lock(&self.keys);
            let keys = keys.iter().flat_map(HashMap::values);
            keys.flat_map(|key| &key.limits.origins)
                .any(|own| own == origin)
        };
        is_listed()
            || may_reload && self.store.is_up() && self.reload().await.is_ok() && is_listed()
    }

    pub async fn identify(
        &self,
        sent: Option<&[u8]>,
        is_required: bool,
    ) -> Result<Option<Arc<Key>>, Problem> {
        let refused = |detail| Problem::new(Code::Unauthorized, detail);
        let hash = match sent {
            Some(key) => hash_of_key(key),
            None if is_required => {
                return Err(refused("send a key, as 'Authorization: Bearer KEY'"));
            }
            None => return Ok(None),
        };
        let find = || lock(&self.keys).as_ref()?.get(&hash).cloned();
        // It may have been made a moment ago.
        if find().is_none() && self.store.is_up() {
            self.reload().await?;
        }
        match find() {
            None if self.is_loaded() => Err(refused("the key is unknown or revoked")),
            None => Err(StoreError::Silent.into()),
            key => Ok(key),
        }
    }
}

/// The key that a request has. An image cannot send a header, so a GET may have it in the
/// parameter `key`, which this takes out.
pub fn take_from(request: &mut Request) -> Option<Vec<u8>> {
    let uri = request.uri().clone();
    let is_get = [Method::GET, Method::HEAD].contains(request.method());
    let pairs = uri
        .query()
        .filter(|_| is_get)
        .unwrap_or_default()
        .split('&');
    let (keys, rest): (Vec<_>, Vec<_>) = pairs.partition(|pair| pair.starts_with("key="));
    let in_query = keys.first().and_then(|pair| pair.strip_prefix("key="));
    if in_query.is_some() {
        *request.uri_mut() = format!("{}?{}", uri.path(), rest.join("&")).parse().ok()?;
    }
    key_in(request.headers())
        .or(in_query.map(str::as_bytes))
        .map(Vec::from)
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
