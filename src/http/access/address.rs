//! The address that a request counts against.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

pub fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    (text
        .parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from)))
    .map_err(|_| "expected an address or a network, as in 10.0.0.0/8")
}

/// Each proxy appends its own peer, so the list is believed from its end, as far as the first
/// address that is not a trusted proxy's.
pub fn of_client(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut forwarded = lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b','));
    let mut client = peer.to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&client))
        && let Some(earlier) = forwarded.next().and_then(parse)
    {
        client = earlier.to_canonical();
    }
    match client {
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        IpAddr::V4(_) => client,
    }
}

fn parse(entry: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(entry).ok()?.trim();
    let with_port = || text.parse().ok().map(|socket: SocketAddr| socket.ip());
    text.parse().ok().or_else(with_port)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forwarded_addresses_count_only_as_far_as_trusted_proxies_go() {
        let proxies = [network("10.0.0.0/8").unwrap()];
        for (peer, forwarded, client) in [
            ("192.0.2.1", "192.0.2.7", "192.0.2.1"),
            (
                "10.0.0.1",
                "192.0.2.9, 192.0.2.7:4711, 10.0.0.2",
                "192.0.2.7",
            ),
            ("::ffff:10.0.0.1", "é, 2001:db8::1:2:3:4", "2001:db8::"),
            ("10.0.0.1", "192.0.2.9, unknown", "10.0.0.1"),
        ] {
            let mut headers = HeaderMap::new();
            let list = forwarded.as_bytes().try_into().unwrap();
            headers.insert("x-forwarded-for", list);
            assert_eq!(
                of_client(peer.parse().unwrap(), &headers, &proxies).to_string(),
                client
            );
        }
    }
}
