//! Refuses requests that another site's page made, or that came by a name that is not ours.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Uri};

/// Where browsers reach the server through port forwarding or a proxy.
#[derive(Clone, Debug)]
pub(crate) struct PublicUrl {
    host: String,
    /// As a browser writes it: without the scheme's usual port.
    origin: String,
    path: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicUrl, Self::Err> {
        const EXPECTED: &str =
            "expected an address such as http://192.168.1.20:8080 or https://board.example.org";
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("http", text.trim()));
        let scheme = scheme.to_ascii_lowercase();
        let usual_port = match scheme.as_str() {
            "http" => 80,
            "https" => 443,
            _ => return Err(EXPECTED),
        };
        let url: Uri = format!("{scheme}://{rest}").parse().map_err(|_| EXPECTED)?;
        let (host, authority) = url.host().zip(url.authority()).ok_or(EXPECTED)?;
        // A user's name, or a port that is no number, would otherwise be dropped in silence.
        if host.is_empty() || (url.port().is_none() && authority != host) || rest.contains('@') {
            return Err(EXPECTED);
        }
        let host = host.to_ascii_lowercase();
        let origin = match url.port_u16().filter(|&port| port != usual_port) {
            Some(port) => format!("{scheme}://{host}:{port}"),
            None => format!("{scheme}://{host}"),
        };
        Ok(PublicUrl { host, origin, path: url.path().trim_end_matches('/').into() })
    }
}

impl fmt::Display for PublicUrl {
    /// A path ends in a slash, or the page's relative links would leave it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.origin, self.path, if self.path.is_empty() { "" } else { "/" })
    }
}

/// The names that the server answers to, besides those of loopback.
pub(super) struct Guard {
    /// As given with `--host`.
    pub name: String,
    pub addresses: Vec<IpAddr>,
    pub public_urls: Vec<PublicUrl>,
}

impl Guard {
    pub(super) fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let host = host.filter(|host| self.is_ours(host)).ok_or(
            "foreign Host, expected an address that sower serve printed. \
             Behind port forwarding or a proxy, name this address with --public-url",
        )?;
        let direct = format!("http://{host}");
        let is_own = |origin: &HeaderValue| {
            let mut own = self.public_urls.iter().map(|url| &url.origin).chain([&direct]);
            own.any(|own| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes()))
        };
        match headers.get_all(ORIGIN).iter().all(is_own) {
            true => Ok(()),
            false => Err("foreign Origin, expected the board's own page or a --public-url"),
        }
    }

    /// The port is left free for tunnels. Only a name lets another site pose as this one.
    fn is_ours(&self, host: &Authority) -> bool {
        let name = host.host();
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            _ if host.as_str().contains('@') => false,
            _ if self.public_urls.iter().any(|url| url.host.eq_ignore_ascii_case(name)) => true,
            Ok(address) => address.is_loopback() || self.addresses.contains(&address),
            Err(_) => ["localhost", &self.name].iter().any(|own| own.eq_ignore_ascii_case(name)),
        }
    }
}
