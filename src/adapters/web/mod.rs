//! The board in the browser. It reaches every engine, its own too, through the text protocol.

mod assets;
mod connections;
mod engines;
mod guard;
mod limits;
mod link;
mod pool;
mod routes;
mod socket;
mod uploads;

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use crate::protocol::{ClientError, Launch};
use crate::rules::Rules;
pub(crate) use assets::DEFAULT_PORT;
use engines::Pools;
use guard::Guard;
pub(crate) use guard::PublicUrl;
use limits::{CONNECTIONS, IDLE_TIME};

/// Why the server cannot start.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StartError {
    #[error("cannot listen on {host} port {port}: {cause}; try another --host or --port")]
    Listen { host: String, port: u16, cause: io::Error },
    #[error(transparent)]
    Engine(#[from] ClientError),
}

/// A server that is listening, and answers once it is run.
pub(crate) struct Server {
    listener: TcpListener,
    bound: SocketAddr,
    guard: Guard,
    engines: Pools,
}

impl Server {
    /// New pages start with `rules`. `guest` is an engine that either seat may be given to.
    pub(crate) fn bind(
        host: &str,
        port: u16,
        public_urls: Vec<PublicUrl>,
        rules: Rules,
        guest: Option<Launch>,
    ) -> Result<Server, StartError> {
        let refused = |cause| StartError::Listen { host: host.into(), port, cause };
        let listener = TcpListener::bind((host, port)).map_err(refused)?;
        let bound = listener.local_addr().map_err(refused)?;
        let guard = Guard { name: host.into(), addresses: reachable_at(bound.ip()), public_urls };
        Ok(Server { listener, bound, guard, engines: Pools::new(rules, guest)? })
    }

    /// The board's address on this machine.
    pub(crate) fn url(&self) -> String {
        self.url_at(match self.bound.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            address => address,
        })
    }

    /// Its addresses for other machines. `None` if it is not meant for them.
    pub(crate) fn shared_urls(&self) -> Option<Vec<String>> {
        if !self.guard.public_urls.is_empty() {
            return Some(self.guard.public_urls.iter().map(PublicUrl::to_string).collect());
        }
        let urls = self.guard.addresses.iter().map(|&address| self.url_at(address));
        (!self.bound.ip().is_loopback()).then(|| urls.collect())
    }

    /// Serves until the process ends, and the engines with it.
    pub(crate) fn run(self) -> io::Result<Infallible> {
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let router = routes::router(self.guard, self.engines);
            Ok(connections::serve(listener, router, CONNECTIONS, IDLE_TIME).await)
        })
    }

    fn url_at(&self, address: IpAddr) -> String {
        format!("http://{}", SocketAddr::new(address, self.bound.port()))
    }
}

/// The addresses, loopback aside, that lead to a socket bound to `bound`.
fn reachable_at(bound: IpAddr) -> Vec<IpAddr> {
    let addresses = match bound.is_unspecified() {
        true => if_addrs::get_if_addrs().unwrap_or_default().iter().map(|own| own.ip()).collect(),
        false => vec![bound],
    };
    let leads_here = |own: &IpAddr| !own.is_loopback() && (own.is_ipv4() || bound.is_ipv6());
    addresses.into_iter().filter(leads_here).collect()
}
