//! Where the server is.

use std::fmt;
use std::str::FromStr;

use tokio_tungstenite::tungstenite::http::Uri;

const TCP_PORT: u16 = 2671;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub(super) host: String,
    pub(super) port: u16,
    /// `None` for plain TCP.
    pub(super) websocket: Option<Uri>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum AddressError {
    #[error("the server's address must be tcp://HOST[:PORT], or a ws:// or wss:// URL")]
    Malformed,
    #[error("the server's port must be a number from 1 to 65535")]
    BadPort,
    #[error("the server's address must not hold a user or password: give a token instead")]
    Credentials,
}

impl Address {
    /// From `KGP_HOST` and `KGP_PORT`. A host that is a whole URL needs no port.
    pub(crate) fn from_parts(host: &str, port: Option<&str>) -> Result<Address, AddressError> {
        let host = host.trim();
        if host.contains("://") {
            return host.parse();
        }
        let is_bare_ipv6 = host.parse::<std::net::Ipv6Addr>().is_ok();
        let url = if is_bare_ipv6 { format!("tcp://[{host}]") } else { format!("tcp://{host}") };
        let address: Address = url.parse()?;
        Ok(Address { port: port.map_or(Ok(address.port), port_number)?, ..address })
    }
}

fn port_number(text: &str) -> Result<u16, AddressError> {
    text.trim().parse().ok().filter(|&port| port > 0).ok_or(AddressError::BadPort)
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(url: &str) -> Result<Address, AddressError> {
        let (scheme, rest) = url.trim().split_once("://").ok_or(AddressError::Malformed)?;
        let url = format!("{}://{rest}", scheme.to_ascii_lowercase());
        let url: Uri = url.parse().map_err(|_| AddressError::Malformed)?;
        let (usual_port, is_websocket) = match url.scheme_str() {
            Some("tcp") if url.path() == "/" => (TCP_PORT, false),
            Some("ws") => (80, true),
            Some("wss") => (443, true),
            _ => return Err(AddressError::Malformed),
        };
        let authority = url.authority().filter(|authority| !authority.host().is_empty());
        let authority = authority.ok_or(AddressError::Malformed)?;
        if authority.as_str().contains('@') {
            return Err(AddressError::Credentials);
        }
        // `Uri` takes a port that is no number for a missing one.
        let port = authority.as_str().trim_start_matches(authority.host()).strip_prefix(':');
        Ok(Address {
            host: authority.host().trim_matches(['[', ']']).into(),
            port: port.map_or(Ok(usual_port), port_number)?,
            websocket: is_websocket.then_some(url),
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} port {}", self.host, self.port)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_scheme_has_its_usual_port() {
        for (url, shown) in [
            ("tcp://localhost", "localhost port 2671"),
            ("TCP://[::1]:7/", "::1 port 7"),
            ("ws://localhost/socket", "localhost port 80"),
            ("wss://localhost/socket", "localhost port 443"),
        ] {
            assert_eq!(url.parse::<Address>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn the_host_variable_may_be_a_name_an_address_or_a_url() {
        let shown = |host, port| Address::from_parts(host, port).unwrap().to_string();
        assert_eq!(shown("localhost", None), "localhost port 2671");
        assert_eq!(shown("::1", Some("7")), "::1 port 7");
        assert_eq!(shown("ws://localhost:8/socket", Some("7")), "localhost port 8");
    }

    #[test]
    fn mistakes_are_named() {
        for (url, cause) in [
            ("localhost:2671", AddressError::Malformed),
            ("http://localhost", AddressError::Malformed),
            ("tcp://:2671", AddressError::Malformed),
            ("tcp://localhost/socket", AddressError::Malformed),
            ("tcp://localhost:65536", AddressError::BadPort),
            ("ws://me:secret@localhost", AddressError::Credentials),
        ] {
            assert_eq!(url.parse::<Address>(), Err(cause), "{url}");
        }
    }
}
