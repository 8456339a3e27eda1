//! `pencilmark health`: the probe for an image that has no shell and no curl.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use clap::Args;

use crate::http::DEFAULT_LISTEN;

const TIMEOUT_SECONDS: u64 = 3;

#[derive(Args)]
pub struct Health {
    /// The address that the service listens on
    #[arg(long, env = "PENCILMARK_LISTEN", value_name = "ADDRESS", default_value = DEFAULT_LISTEN)]
    listen: SocketAddr,
}

impl Health {
    pub fn run(self) -> io::Result<()> {
        let url = format!("http://{}/healthz", reachable(self.listen));
        let request = minreq::get(&url).with_timeout(TIMEOUT_SECONDS);
        let fault = match request.with_max_redirects(0).send() {
            Ok(response) if response.status_code == 200 => return Ok(()),
            Ok(response) => format!("status {}", response.status_code),
            Err(error) => error.to_string(),
        };
        Err(io::Error::other(format!("{url}: {fault}")))
    }
}

/// A service that listens on every address is reached on loopback.
fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(match address {
            SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
        });
    }
    address
}
