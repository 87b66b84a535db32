//! Making networks: rounds of self-play, each followed by fitting to the latest games.

mod checkpoint;
mod model;
mod optimiser;
mod proof_walk;
mod rounding;
mod sample;
mod self_play;
mod sizes;

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::eval::features::Encoding;
use crate::eval::header::{NetworkHeader, Purpose};
use crate::eval::network::Network;
use crate::eval::{Evaluator, Networks};
use crate::platform::Cpu;
use crate::rules::{GameId, Position, Rules, with_game};
use crate::solver::effort::EffortModel;
use crate::solver::row_bound::RowBounds;
use crate::tables::{BuildError, BuildPool, Builder, TableView};
pub(crate) use checkpoint::Checkpoint;
use model::{LossWeights, Model};
use optimiser::{BATCH, Optimiser};
use proof_walk::ProofWalk;
pub(crate) use sample::HeldOut;
use sample::Sample;
use self_play::SelfPlay;

/// A round is this many jobs, each with its own seed, so that threads do not change the result.
const JOBS: usize = 16;
const JOB_POSITIONS: usize = 1024;
/// The most positions in the replay buffer.
const MAX_REPLAY: usize = 2_000_000;
/// The learning rate falls linearly from the first to the last.
const FIRST_RATE: f32 = 0.004;
const RESUMED_RATE: f32 = 0.002;
const WARM_UP_ROUNDS: f32 = 30.0;
const LAST_RATE: f32 = 0.00005;
/// The size of the table that anchors the labels.
const TABLE_BYTES: u64 = 100 << 20;

#[derive(Clone, Debug)]
pub(crate) struct TrainingConfig {
    pub rules: Rules,
    /// What the network is for.
    pub header: NetworkHeader,
    /// The network to go on from. Its inputs are the first of the new one's.
    pub from: Option<Network>,
    /// The size of the first layer.
    pub blocks: usize,
    /// How many positions to play, rounded up to whole rounds.
    pub positions: u64,
    /// How many moves ahead a playing network's labels look.
    pub depth: u32,
    pub seed: u64,
    pub threads: usize,
}

/// After each round `report` gets the network, the positions so far, and how well the round's new
/// games were judged before they were learned from.
pub(crate) fn train(
    config: TrainingConfig,
    cpu: Cpu,
    mut report: impl FnMut(&Network, u64, HeldOut),
) -> Result<Network, BuildError> {
    let start = Position::start(config.rules);
    let pool = &BuildPool { cpu, ..BuildPool::new(config.threads) };
    let table = anchor_table(&start, config.header, pool)?;
    let header = config.header;
    // A position is learned from `reuse` times on average, and the replay buffer holds the latest
    // one in `replay_share` of them.
    let (reuse, replay_share, loss_weights) = match header.purpose {
        Purpose::Play => (6, 4, LossWeights { policy: 0.03, spread: 0.2 }),
        // Its labels go stale sooner.
        Purpose::Effort => (4, 8, LossWeights { policy: 0.1, spread: 0.2 }),
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(config.seed);
    let mut model = Model::random(Encoding::of(header).input_count(), config.blocks, &mut rng);
    config.from.iter().for_each(|network| model.load(network));
    // A trained network's games stay good for longer, and a high rate would undo it.
    let (first_rate, replay_share) = match config.from {
        Some(_) if header.purpose == Purpose::Play => (RESUMED_RATE, 1),
        _ => (FIRST_RATE, replay_share),
    };
    let mut optimiser = Optimiser::new(model, loss_weights);

    let round_positions = JOBS * JOB_POSITIONS;
    let rounds = config.positions.div_ceil(round_positions as u64) as usize;
    let mut replay: Vec<Sample> = Vec::new();
    let mut expired = 0;
    let mut network = optimiser.model.to_network(header);
    for round in 1..=rounds {
        let held_out =
            play_round(&config, &network, table.table().whole(), pool, &mut rng, &mut replay)?;
        let capacity = (round_positions * (2 + round / replay_share)).min(MAX_REPLAY);
        expired = expired.max(replay.len().saturating_sub(capacity));
        if expired > capacity / 4 {
            replay.drain(..std::mem::take(&mut expired));
        }
        let mut rate =
            LAST_RATE + (first_rate - LAST_RATE) * (rounds - round + 1) as f32 / rounds as f32;
        if config.from.is_some() {
            rate *= (round as f32 / WARM_UP_ROUNDS).min(1.0);
        }
        for _ in 0..reuse * round_positions / BATCH {
            optimiser.step(cpu, &replay[expired..], rate, &mut rng);
        }
        network = optimiser.model.to_network(header);
        report(&network, (round * round_positions) as u64, held_out);
    }
    Ok(network)
}

fn anchor_table(
    start: &Position,
    header: NetworkHeader,
    pool: &BuildPool,
) -> Result<Builder, BuildError> {
    let game_id = GameId::of(start);
    let mut builder = Builder::new(game_id);
    for seeds in 0..start.seeds_in_play() / 3 {
        if !header.any_size && game_id.build_bytes(seeds, 1) <= TABLE_BYTES {
            builder.grow(pool)?;
        }
    }
    builder.rest();
    Ok(builder)
}

fn play_round(
    config: &TrainingConfig,
    network: &Network,
    table: TableView,
    pool: &BuildPool,
    rng: &mut impl Rng,
    replay: &mut Vec<Sample>,
) -> Result<HeldOut, BuildError> {
    let TrainingConfig { rules, header, depth, .. } = *config;
    let (cpu, networks) = (pool.cpu, Networks::default());
    let mut results: [_; JOBS] = Default::default();
    let jobs = results.iter_mut().map(|result| (result, rng.next_u64())).collect();
    pool.threads.try_for_each(
        jobs,
        |_: &mut (), (result, seed): (&mut (Vec<Sample>, HeldOut), u64)| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            let rules =
                if header.any_size { sizes::draw(rules.variant(), &mut rng) } else { rules };
            let start = Position::start(rules);
            *result = with_game!(&start, |game| match header.purpose {
                Purpose::Play => {
                    let game_id = GameId::of(&start);
                    let evaluator = Evaluator::of(network, game_id, cpu);
                    let encoding = network.encoding.for_game(game_id);
                    SelfPlay { game, evaluator, encoding, table, start, depth }
                        .samples(JOB_POSITIONS, &mut rng)
                }
                Purpose::Effort => {
                    let effort_model = EffortModel {
                        evaluator: networks.evaluator(&start),
                        network,
                        row_bounds: RowBounds::within(GameId::of(&start), Duration::MAX),
                        cpu,
                        layers: 0,
                    };
                    ProofWalk { game, effort_model, table, start }.samples(JOB_POSITIONS, &mut rng)
                }
            });
            pool.check_stop()
        },
    )?;
    let mut held_out = HeldOut::default();
    for (samples, measured) in results {
        replay.extend(samples);
        held_out.add(measured);
    }
    Ok(held_out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_learns_and_a_seed_gives_one_network_everywhere() {
        let rules = Rules::default().with_pits(4).unwrap();
        let run = |cpu, threads, seed, positions| {
            let mut errors = Vec::new();
            let config = TrainingConfig {
                rules,
                header: NetworkHeader::of(&Position::start(rules), Purpose::Play),
                from: None,
                blocks: 2,
                positions,
                depth: 2,
                seed,
                threads,
            };
            let network =
                train(config, cpu, |_, _, held_out| errors.push(held_out.error())).unwrap();
            (network, errors)
        };
        let (_, errors) = run(Cpu::best(), 2, 1, 80_000);
        assert!(errors[4] < 0.8 * errors[0], "{errors:?}");
        let (network, _) = run(Cpu::best(), 2, 1, 20_000);
        assert!(run(Cpu::available()[0], 1, 1, 20_000).0 == network);
        assert!(run(Cpu::best(), 2, 2, 20_000).0 != network);
    }

    #[test]
    fn a_loaded_network_is_unchanged_by_further_blocks() {
        let (networks, start) = (Networks::default(), Position::start(Rules::default()));
        let (evaluator, rng) =
            (networks.evaluator(&start), &mut Xoshiro256PlusPlus::seed_from_u64(1));
        let known = evaluator.network().unwrap();
        let mut model = Model::random(known.encoding.input_count(), known.blocks.len() + 1, rng);
        model.load(known);
        let mut larger = model.to_network(known.header);
        let added = larger.blocks.pop().unwrap();
        assert!(larger == *known);
        assert_eq!(added.onward.0, [[[0; 4]; _]; _]);
    }
}
