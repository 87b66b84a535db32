//! Refuses requests that another site's page made, or that came by a name that is not ours.

use std::net::IpAddr;

use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue};

/// The names that the server answers to, besides those of loopback.
pub(super) struct Guard {
    /// As given with `--host`.
    pub name: String,
    pub addresses: Vec<IpAddr>,
}

impl Guard {
    pub(super) fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let host = host.filter(|host| self.is_ours(host));
        let host = host.ok_or("foreign Host, expected an address that sower serve printed")?;
        let own_origin = format!("http://{host}");
        let is_own =
            |origin: &HeaderValue| origin.as_bytes().eq_ignore_ascii_case(own_origin.as_bytes());
        match headers.get_all(ORIGIN).iter().all(is_own) {
            true => Ok(()),
            false => Err("foreign Origin, expected the board's own page"),
        }
    }

    /// The port is left free for tunnels. Only a name lets another site pose as this one.
    fn is_ours(&self, host: &Authority) -> bool {
        let name = host.host();
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            _ if host.as_str().contains('@') => false,
            Ok(address) => address.is_loopback() || self.addresses.contains(&address),
            Err(_) => ["localhost", &self.name].iter().any(|own| own.eq_ignore_ascii_case(name)),
        }
    }
}
