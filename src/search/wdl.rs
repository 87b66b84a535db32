//! The WDL model: the probabilities of a win, a draw and a loss, as `tests/measure/chances.py` fits them to games.
//!
//! The final margin is taken to have a logistic distribution around the score. Its scale, in seeds,
//! is a product of powers of the seeds in play, the pits in a row and the nodes searched.

use super::games::GameTuning;
use super::result::Bound;
use crate::rules::Position;

/// The fit says nothing of searches far outside those that it saw.
const NODES: [f32; 2] = [500.0, 200_000.0];

/// The mover's WDL in thousandths, after a search of `nodes` has given this score.
pub(super) fn wdl(position: &Position, centiseeds: i32, bound: Bound, nodes: u64) -> [u32; 3] {
    let (score, [mut least, mut most]) = (centiseeds as f32 / 100.0, position.possible_margins());
    if matches!(bound, Bound::Proven | Bound::Lower) {
        least = centiseeds / 100;
    }
    if matches!(bound, Bound::Proven | Bound::Upper) {
        most = centiseeds / 100;
    }
    let [constant, powers @ ..] = GameTuning::of(position.rules().variant()).wdl;
    let nodes = (nodes as f32).clamp(NODES[0], NODES[1]);
    let terms = [position.seeds_in_play().max(1) as f32, position.width() as f32, nodes];
    let logarithm: f32 = terms.iter().zip(powers).map(|(&it, power)| power * libm::logf(it)).sum();
    let scale = libm::expf(constant + logarithm);
    // Margins go in twos, so with an odd number of seeds there is no draw.
    let half_draw = f32::from(position.possible_margins()[0] % 2 == 0);
    let beyond = |score: f32, least: i32, most: i32| match (least, most) {
        (1.., _) => 1000,
        (_, ..=0) => 0,
        // Only a proof is certain.
        _ => ((1000.0 / (1.0 + libm::expf((half_draw - score) / scale))).round() as u32).min(999),
    };
    let win = beyond(score, least, most);
    let loss = beyond(-score, -most, -least).min(1000 - win);
    match (half_draw == 0.0, win < loss) {
        // Only a proof is certain of a draw too.
        (false, _) if win + loss == 0 && most > 0 && (score > 0.0 || least >= 0) => [1, 999, 0],
        (false, _) if win + loss == 0 && least < 0 => [0, 999, 1],
        (false, _) => [win, 1000 - win - loss, loss],
        (true, true) => [1000 - loss, 0, loss],
        (true, false) => [win, 0, 1000 - win],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::samples::position;

    #[test]
    fn wdl_rises_with_the_score_and_is_exact_where_the_outcome_is_known() {
        let even = position("kalah", "4,4,4,4,4,4/4,4,4,4,4,4 0 0 s");
        let of = |position: &_, centiseeds, bound| wdl(position, centiseeds, bound, 10_000);
        let estimates = [-4800, -100, 0, 100, 4800].map(|it| of(&even, it, Bound::Estimate));
        assert!(estimates.is_sorted_by(|a, b| a[0] < b[0] && a[2] > b[2]), "{estimates:?}");
        assert!(estimates.iter().all(|it| it.iter().sum::<u32>() == 1000 && !it.contains(&1000)));
        assert_eq!(of(&even, 200, Bound::Proven), [1000, 0, 0]);
        assert_eq!(of(&even, 0, Bound::Proven), [0, 1000, 0]);
        assert_eq!(of(&even, -200, Bound::Upper), [0, 0, 1000]);
        assert_eq!(of(&even, 0, Bound::Lower)[2], 0);
        assert_eq!(of(&position("kalah", "1,1/1,1 9 4 s"), 100, Bound::Estimate), [1000, 0, 0]);
        assert_eq!(of(&position("kalah", "1,2/1,1 4 4 s"), 0, Bound::Estimate), [500, 0, 500]);
        let drawish = position("kalah", "1,0/1,0 9 9 s");
        assert_eq!(of(&drawish, 6, Bound::Estimate), [1, 999, 0]);
        assert_eq!(of(&drawish, 0, Bound::Lower), [1, 999, 0]);
        assert_eq!(of(&drawish, 0, Bound::Upper), [0, 999, 1]);
    }
}
