//! Who may call, and how much.

mod address;
mod keys;
mod limits;
mod quota;
mod secrecy;
mod settings;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use futures_util::StreamExt;

use self::keys::KeyRing;
use self::quota::{Client, InFlight, Quotas};
pub use self::secrecy::Secrecy;
pub use self::settings::AccessSettings;
use super::problem::Problem;
use crate::store::Store;

/// Probes, documentation and the playground's files need no key and count against no limit.
pub fn is_open(route: &str) -> bool {
    [
        "/",
        "/healthz",
        "/readyz",
        "/metrics",
        "/openapi.json",
        "/docs",
    ]
    .contains(&route)
        || route.starts_with("/docs/")
        || route.starts_with("/playground/")
}

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub struct Peer(pub SocketAddr);

/// The id of a request's key.
#[derive(Clone)]
pub struct Owner(pub Option<String>);

impl Owner {
    /// As the database has it.
    pub fn name(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }
}

pub struct Gate {
    pub settings: AccessSettings,
    pub keys: KeyRing,
    quotas: Arc<Quotas>,
}

/// Counts as a request in flight for as long as it is held.
pub struct Admission {
    has_key: bool,
    in_flight: Option<InFlight>,
}

impl Gate {
    pub fn new(settings: &AccessSettings, store: Store) -> Self {
        Self {
            settings: settings.clone(),
            keys: KeyRing::new(store),
            quotas: Quotas::new(settings).into(),
        }
    }

    /// Gives an admitted request its [`Owner`] and its [`Secrecy`].
    pub async fn admit(
        &self,
        request: &mut Request,
        Peer(peer): Peer,
    ) -> Result<Admission, Problem> {
        let sent = keys::take_from(request);
        let key = self
            .keys
            .identify(sent.as_deref(), self.settings.require_key)
            .await;
        let address =
            || address::of_client(peer.ip(), request.headers(), &self.settings.trusted_proxy);
        let (client, rate) = match &key {
            Ok(Some(key)) if key.limits.origins.is_empty() => {
                (Client::Key(key.id.clone()), key.limits.rate)
            }
            Ok(Some(key)) => (Client::Visitor(key.id.clone(), address()), key.limits.rate),
            // A refused key counts against its sender's address.
            _ => (Client::Address(address()), None),
        };
        let in_flight = self.quotas.enter(client, rate)?;
        let key = key?;
        if let Some(key) = &key {
            limits::check(&key.limits, request)?;
        }
        let extensions = request.extensions_mut();
        extensions.insert(Secrecy(
            key.as_ref().is_some_and(|key| key.limits.no_solutions),
        ));
        extensions.insert(Owner(key.as_ref().map(|key| key.id.clone())));
        Ok(Admission {
            has_key: key.is_some(),
            in_flight,
        })
    }
}

impl Admission {
    /// Holds on until a streamed response has ended, since its work goes on until then.
    pub fn cover(self, mut response: Response) -> Response {
        if self.has_key {
            // So that no cache hands one key's answer to another with fewer rights.
            let names = HeaderValue::from_static("authorization, x-api-key");
            response.headers_mut().append(header::VARY, names);
        }
        let is_streamed = response.body().size_hint().exact().is_none();
        let Some(in_flight) = self.in_flight.filter(|_| is_streamed) else {
            return response;
        };
        response.map(|body| {
            Body::from_stream(body.into_data_stream().inspect(move |_| {
                let _held = &in_flight;
            }))
        })
    }
}
