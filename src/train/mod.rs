//! Making networks: rounds of self-play, each followed by fitting to the latest games.

mod model;
mod optimiser;
mod rehearsal;
mod rounding;
mod sample;
mod self_play;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::eval::effort::Judges;
use crate::eval::features::Encoding;
use crate::eval::header::{NetworkHeader, Purpose};
use crate::eval::network::Network;
use crate::eval::{Cpu, Evaluator, Networks};
use crate::rules::GameId;
use crate::rules::with_game;
use crate::rules::{Position, Rules};
use crate::tables::{Builder, Crew, Halt, Table, TableView};
use model::{Emphasis, Model};
use optimiser::{BATCH, Optimiser};
use rehearsal::Rehearsal;
pub(crate) use sample::HeldOut;
use sample::Sample;
use self_play::SelfPlay;

/// A round is this many jobs, each with its own seed, so that threads do not change the result.
const JOBS: usize = 16;
const JOB_POSITIONS: usize = 1024;
const MOST_REMEMBERED: usize = 2_000_000;
const FIRST_RATE: f32 = 0.004;
const LAST_RATE: f32 = 0.00005;
/// The size of the table that anchors the labels.
const TABLE_BYTES: u64 = 100 << 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub rules: Rules,
    pub purpose: Purpose,
    /// The size of the first layer.
    pub blocks: usize,
    /// How many positions to play, rounded up to whole rounds.
    pub positions: u64,
    /// How many moves ahead a playing network's labels look.
    pub depth: u32,
    pub seed: u64,
    pub threads: usize,
}

/// What differs in the fitting of the two kinds of network.
struct Recipe {
    /// How often a position is learned from, on average.
    reuse: usize,
    /// The latest one in so many of the positions are remembered, up to `MOST_REMEMBERED`.
    memory_share: usize,
    emphasis: Emphasis,
}

impl Recipe {
    fn of(purpose: Purpose) -> Recipe {
        let (reuse, memory_share, policy, spread) = match purpose {
            Purpose::Play => (6, 4, 0.03, 0.2),
            // Its labels go stale sooner, and its spread is never read.
            Purpose::Effort => (4, 8, 0.1, 0.0),
        };
        Recipe { reuse, memory_share, emphasis: Emphasis { policy, spread } }
    }
}

/// The state of training after a round.
pub(crate) struct Progress {
    pub positions: u64,
    /// Measured on the round's new games, before they were learned from.
    pub held_out: HeldOut,
}

pub(crate) fn train(
    course: Course,
    cpu: Cpu,
    mut report: impl FnMut(Progress),
) -> Result<Network, Halt> {
    let start = Position::start(course.rules);
    let crew = Crew { cpu, ..Crew::unstoppable(course.threads) };
    let table = anchor_table(&start, crew)?;
    let header = NetworkHeader::of(&start, course.purpose);
    let Recipe { reuse, memory_share, emphasis } = Recipe::of(course.purpose);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(course.seed);
    let model = Model::random(Encoding::of(header).input_count(), course.blocks, &mut rng);
    let mut optimiser = Optimiser::new(model, emphasis);

    let round_positions = JOBS * JOB_POSITIONS;
    let rounds = course.positions.div_ceil(round_positions as u64) as usize;
    let mut memory: Vec<Sample> = Vec::new();
    let mut forgotten = 0;
    for round in 1..=rounds {
        let held_out = play_round(
            &course,
            &optimiser.model.to_network(header),
            table.table().whole(),
            crew,
            &mut rng,
            &mut memory,
        )?;
        let remembered = (round_positions * (2 + round / memory_share)).min(MOST_REMEMBERED);
        forgotten = forgotten.max(memory.len().saturating_sub(remembered));
        if forgotten > remembered / 4 {
            memory.drain(..std::mem::take(&mut forgotten));
        }
        let rate =
            LAST_RATE + (FIRST_RATE - LAST_RATE) * (rounds - round + 1) as f32 / rounds as f32;
        for _ in 0..reuse * round_positions / BATCH {
            optimiser.step(cpu, &memory[forgotten..], rate, &mut rng);
        }
        report(Progress { positions: (round * round_positions) as u64, held_out });
    }
    Ok(optimiser.model.to_network(header))
}

fn anchor_table(start: &Position, crew: Crew) -> Result<Builder, Halt> {
    let game_id = GameId::of(start);
    let mut builder = Builder::new(Table::empty(game_id));
    for seeds in 0..start.seeds_in_play() / 3 {
        if game_id.build_bytes(seeds, 1) <= TABLE_BYTES {
            builder.grow(crew)?;
        }
    }
    builder.rest();
    Ok(builder)
}

fn play_round(
    course: &Course,
    pupil: &Network,
    table: TableView,
    crew: Crew,
    rng: &mut impl Rng,
    memory: &mut Vec<Sample>,
) -> Result<HeldOut, Halt> {
    let (start, depth) = (Position::start(course.rules), course.depth);
    let (cpu, networks) = (crew.cpu, Networks::default());
    let mut results: [_; JOBS] = Default::default();
    let jobs = results.iter_mut().map(|result| (result, rng.next_u64())).collect();
    crew.share(jobs, |(result, seed): (&mut (Vec<Sample>, HeldOut), u64), _: &mut ()| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        *result = with_game!(&start, |game| match course.purpose {
            Purpose::Play => {
                let (evaluator, encoding) = (Evaluator::Network(pupil, cpu), pupil.encoding);
                SelfPlay { game, evaluator, encoding, table, start, depth }
                    .samples(JOB_POSITIONS, &mut rng)
            }
            Purpose::Effort => {
                let judges = Judges { evaluator: networks.evaluator(&start), network: pupil, cpu };
                Rehearsal { game, judges, table, start }.samples(JOB_POSITIONS, &mut rng)
            }
        });
        crew.go_on()
    })?;
    let mut held_out = HeldOut::default();
    for (samples, measured) in results {
        memory.extend(samples);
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
            let course = Course {
                rules,
                purpose: Purpose::Play,
                blocks: 2,
                positions,
                depth: 2,
                seed,
                threads,
            };
            let network =
                train(course, cpu, |progress| errors.push(progress.held_out.error())).unwrap();
            (network, errors)
        };
        let (_, errors) = run(Cpu::best(), 2, 1, 80_000);
        assert!(errors[4] < 0.8 * errors[0], "{errors:?}");
        let (network, _) = run(Cpu::best(), 2, 1, 20_000);
        assert!(run(Cpu::available()[0], 1, 1, 20_000).0 == network);
        assert!(run(Cpu::best(), 2, 2, 20_000).0 != network);
    }
}
