//! The server's engine processes. Each workload has its own, so that advice never waits for a
//! move, nor a game tree for advice.

use std::sync::Arc;

use super::limits::{ADVISERS, PLAYERS, TEACHERS};
use super::pool::{Pool, Tab};
use crate::page_backend::limits::{HASH_MIB, TABLE_MIB};
use crate::page_backend::{Engines, Exchange, RequestError, Workload};
use crate::protocol::{ClientError, Engine, Launch};
use crate::rules::Rules;

/// The longest name shown for the guest, in characters.
const NAME_LENGTH: usize = 40;

/// Someone else's engine.
struct Guest {
    name: String,
    pool: Arc<Pool>,
}

pub(super) struct Pools {
    /// The game that a new page starts with.
    rules: Rules,
    players: Arc<Pool>,
    advisers: Arc<Pool>,
    teachers: Arc<Pool>,
    guest: Option<Guest>,
}

impl Pools {
    /// Tries the guest once, so that one that cannot play is reported before any page opens.
    pub(super) fn new(rules: Rules, guest: Option<Launch>) -> Result<Pools, ClientError> {
        let sower = Launch::this_binary()?;
        let pool = |size, hash_mib: u32| {
            let launch = sower.clone().with_argument(format!("--hash={hash_mib}"));
            Pool::new(launch.with_argument(format!("--option=TableMemory={TABLE_MIB}")), size)
        };
        let guest = guest.map(|launch| {
            let mut engine = Engine::start(&launch)?;
            engine.set_rules(rules)?;
            let name = engine.name().unwrap_or("Guest").chars().take(NAME_LENGTH).collect();
            Ok::<_, ClientError>(Guest { name, pool: Pool::new(launch, PLAYERS) })
        });
        Ok(Pools {
            rules,
            players: pool(PLAYERS, HASH_MIB),
            advisers: pool(ADVISERS, HASH_MIB),
            teachers: pool(TEACHERS, 1),
            guest: guest.transpose()?,
        })
    }

    /// Ends a closed tab's engines, and waits for them to exit.
    pub(super) fn release(&self, tab: &Arc<Tab>) {
        let own = [&self.players, &self.advisers, &self.teachers];
        for pool in own.into_iter().chain(self.guest.as_ref().map(|guest| &guest.pool)) {
            pool.release(tab);
        }
    }
}

/// The engines as one tab uses them.
pub(super) struct TabEngines<'a>(pub &'a Pools, pub &'a Arc<Tab>);

impl Engines for TabEngines<'_> {
    fn starting_rules(&self) -> Rules {
        self.0.rules
    }

    fn guest_name(&self) -> Option<&str> {
        self.0.guest.as_ref().map(|guest| guest.name.as_str())
    }

    async fn run<T: Send + 'static>(
        &self,
        workload: Workload,
        rules: Rules,
        job: impl FnOnce(&mut Exchange) -> Result<T, RequestError> + Clone + Send + 'static,
    ) -> Result<T, RequestError> {
        let TabEngines(pools, tab) = *self;
        match workload {
            Workload::Teaching => pools.teachers.run_with_retries(tab, rules, job).await,
            Workload::Play => pools.players.run(tab, rules, job).await,
            Workload::Advice => pools.advisers.run(tab, rules, job).await,
            Workload::Guest => {
                pools.guest.as_ref().ok_or(RequestError::NoGuest)?.pool.run(tab, rules, job).await
            }
        }
    }
}
