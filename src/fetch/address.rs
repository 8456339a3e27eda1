//! Keeps fetches off private networks, whatever DNS says.

use std::net::{IpAddr, SocketAddr};
use std::sync::LazyLock;

use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};

/// From IANA's special-purpose registries. Of IPv6, all but `2000::/3` is left out as a whole.
static RESERVED: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    let networks = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 \
        192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 \
        203.0.113.0/24 224.0.0.0/3 ::/3 4000::/2 8000::/1 2001::/23 2001:db8::/32 2002::/16 3fff::/20";
    networks.split(' ').flat_map(str::parse).collect()
});

const NAT64_PREFIX: [u16; 6] = [0x64, 0xff9b, 0, 0, 0, 0];

fn is_public(address: IpAddr) -> bool {
    let address = match address {
        IpAddr::V6(v6) if v6.segments().starts_with(&NAT64_PREFIX) => {
            let [.., a, b, c, d] = v6.octets();
            IpAddr::from([a, b, c, d])
        }
        other => other.to_canonical(),
    };
    !RESERVED.iter().any(|network| network.contains(&address))
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("its name leads to a private address")]
pub struct PrivateAddress;

fn all_public(addresses: Vec<SocketAddr>) -> Result<Vec<SocketAddr>, PrivateAddress> {
    if addresses.iter().all(|address| is_public(address.ip())) {
        Ok(addresses)
    } else {
        Err(PrivateAddress)
    }
}

/// The connection is made to the very addresses that were checked, so DNS cannot answer twice.
pub struct PublicOnly;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let addresses: Addrs = Box::new(all_public(found.collect())?.into_iter());
            Ok(addresses)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reserved_addresses_are_told_from_their_public_neighbours() {
        let reserved = "0.0.0.0 10.255.255.255 100.64.0.1 127.0.0.2 169.254.0.1 172.16.0.0 \
            172.31.255.255 192.0.0.8 192.0.2.1 192.88.99.1 192.168.1.1 198.19.0.1 198.51.100.1 \
            203.0.113.1 224.0.0.1 255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:127.0.0.1 \
            64:ff9b::10.0.0.1 64:ff9b:1::1 2001::1 2001:db8::1 2002:a00:1:: 3fff::1 5f00::1 fc00::1 \
            fe80::1 ff02::1";
        for address in reserved.split(' ') {
            assert!(!is_public(address.parse().unwrap()), "{address}");
        }
        let public = "9.255.255.255 11.0.0.0 100.128.0.0 172.15.255.255 172.32.0.0 \
            223.255.255.255 ::ffff:11.0.0.0 64:ff9b::11.0.0.0 2001:200::1 2a00::1";
        for address in public.split(' ') {
            assert!(is_public(address.parse().unwrap()), "{address}");
        }
    }

    #[test]
    fn one_private_address_spoils_an_answer() {
        let [public, private] = ["11.0.0.0:0", "10.0.0.1:0"].map(|text| text.parse().unwrap());
        assert_eq!(all_public(vec![public]), Ok(vec![public]));
        assert_eq!(all_public(vec![public, private]), Err(PrivateAddress));
    }
}
