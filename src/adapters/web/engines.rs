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

pub(super) struct Pools {
    /// The game that a new page starts with.
    pub rules: Rules,
    players: Arc<Pool>,
    advisers: Arc<Pool>,
    teachers: Arc<Pool>,
    /// Someone else's engine.
    guests: Option<Arc<Pool>>,
    pub guest_name: Option<String>,
}

impl Pools {
    /// Tries the guest once, so that one that cannot play is reported before any page opens.
    pub(super) fn new(rules: Rules, guest: Option<Launch>) -> Result<Pools, ClientError> {
        let sower = Launch::this_binary()?;
        let pool = |size, hash_mib: u32| {
            let launch = sower.clone().with_argument(format!("--hash={hash_mib}"));
            Pool::new(launch.with_argument(format!("--option=TableMemory={TABLE_MIB}")), size)
        };
        let mut guest_name = None;
        if let Some(launch) = &guest {
            let mut engine = Engine::start(launch)?;
            engine.set_rules(rules)?;
            guest_name = Some(engine.name().unwrap_or("Guest").chars().take(NAME_LENGTH).collect());
        }
        Ok(Pools {
            rules,
            players: pool(PLAYERS, HASH_MIB),
            advisers: pool(ADVISERS, HASH_MIB),
            teachers: pool(TEACHERS, 1),
            guests: guest.map(|launch| Pool::new(launch, PLAYERS)),
            guest_name,
        })
    }

    /// Ends a closed tab's engines, and waits for them to exit.
    pub(super) fn release(&self, tab: &Arc<Tab>) {
        let own = [&self.players, &self.advisers, &self.teachers];
        own.into_iter().chain(&self.guests).for_each(|pool| pool.release(tab));
    }
}

/// The engines as one tab uses them.
pub(super) struct TabEngines<'a>(pub &'a Pools, pub &'a Arc<Tab>);

impl Engines for TabEngines<'_> {
    async fn run<T: Send + 'static>(
        &self,
        workload: Workload,
        rules: Rules,
        job: impl FnOnce(&mut Exchange) -> Result<T, RequestError> + Clone + Send + 'static,
    ) -> Result<T, RequestError> {
        let TabEngines(pools, tab) = *self;
        // A teaching job costs little to repeat, so it is retried if its engine has died.
        let (pool, retries) = match workload {
            Workload::Teaching => (&pools.teachers, TEACHERS),
            Workload::Play => (&pools.players, 0),
            Workload::Advice => (&pools.advisers, 0),
            Workload::Guest => (pools.guests.as_ref().ok_or(RequestError::NoGuest)?, 0),
        };
        for _ in 0..retries {
            match pool.run(tab, rules, job.clone()).await {
                Err(RequestError::Engine(_)) => {}
                outcome => return outcome,
            }
        }
        pool.run(tab, rules, job).await
    }
}
