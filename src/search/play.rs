//! Choosing a move: at full strength, or at a weaker level.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::context::SearchContext;
use super::control::SearchControl;
use super::deepening::{Conclusion, Deepening, ExactSearch};
use super::handicap::{HANDICAP_NODES, Rating};
use super::parameters::{PLAIN, Parameters};
use super::report::{Reporter, SearchStats};
use super::request::Request;
use super::root::RootScore;
use super::transposition::TranspositionTable;
use crate::eval::{Evaluation, Evaluator, SEED};
use crate::platform::{OutOfMemory, random_seed};
use crate::rules::fast::FastGame;
use crate::rules::with_game;
use crate::tables::TableView;

/// The transposition table of a weaker level, which starts empty so that nothing deeper leaks in.
const HANDICAP_TT_BYTES: usize = 64 << 10;

/// Plays at full strength. `exact` gets a turn after each depth.
pub(crate) fn play<G: FastGame>(
    context: SearchContext<G>,
    request: &Request,
    control: &SearchControl,
    exact: &mut dyn ExactSearch,
    reporter: &mut Reporter,
) {
    match Deepening::new(request, context, control).run(Some(exact), Some(reporter)) {
        Conclusion::Estimated(scores, stats) => {
            reporter.estimates(&scores, stats.with_totals(control))
        }
        Conclusion::Proven(scores) => {
            let stats = SearchStats { hashfull: context.tt.permille(), ..reporter.stats };
            reporter.stats = stats.with_totals(control);
            for (rank, score) in (1..).zip(scores) {
                reporter.proven(rank, score.value / SEED, &score.moves);
            }
        }
    }
}

pub(crate) fn play_handicapped(
    request: &Request,
    rating: Rating,
    reporter: &mut Reporter,
) -> Result<(), OutOfMemory> {
    let (position, control) = (request.position(), SearchControl::new(request));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(match request.random_seed {
        0 => random_seed(),
        seed => seed.rotate_left(32) ^ u64::from(crc32fast::hash(position.to_string().as_bytes())),
    });
    let handicap = rating.handicap(position, &mut rng);
    let tt = TranspositionTable::new(HANDICAP_TT_BYTES)?;
    let (mut scores, stats) = with_game!(position, |game| {
        let mut context = SearchContext::new(game, request, TableView::default(), &tt);
        if handicap.evaluation == Evaluation::Material {
            context.evaluator = Evaluator::Material;
        }
        let full = Deepening::new(request, context, &control);
        let deepening = Deepening {
            max_depth: full.max_depth.min(handicap.depth),
            parameters: Parameters { longest_depth_step: 1, ..PLAIN },
            seed: rng.next_u64(),
            threads: 1,
            ..full
        };
        deepening.score_every_move(HANDICAP_NODES)
    });
    let add_noise = |mut score: RootScore| {
        let noise = handicap.draw_noise(&mut rng);
        score.value += noise;
        (score, noise)
    };
    let mut noisy: Vec<_> = scores.into_iter().map(add_noise).collect();
    noisy.sort_by_key(|(score, _)| -score.value);
    (scores, reporter.noise) = noisy.into_iter().unzip();
    reporter.estimates(&scores, stats);
    Ok(())
}
