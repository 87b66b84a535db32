//! The numbers of the playing search that are fitted to each game.

use super::parameters::{PLAIN, Parameters};
use crate::rules::Variant;

pub(crate) struct GameTuning {
    /// Those of the search at full strength. They rely on a network's policy.
    pub parameters: Parameters,
    /// The WDL model: its scale's logarithm at 1 of each term, then the powers of the seeds in play,
    /// the pits in a row and the nodes.
    pub wdl: [f32; 4],
    /// Percent of the usual noise that a weaker level adds when it uses the network. A stronger
    /// network needs more, for a rating to mean the same.
    pub network_noise: i32,
}

impl GameTuning {
    pub(crate) fn of(variant: Variant) -> GameTuning {
        match variant {
            Variant::Kalah => GameTuning {
                parameters: Parameters {
                    reverse_futility: 10,
                    futility: 16,
                    added_spread: 8,
                    reduction_above: 11,
                    reduction_below: 6,
                    late_move_reduction: 12,
                    late_move_reduction_per_ply: 8,
                    late_move_pruning: 28,
                    extra_turn_depth: 5,
                    aspiration: 24,
                    blend: 10,
                    blend_depth: 56,
                    quiescence: 110,
                    tt_depth: 40,
                    least_growth: 24,
                    most_growth: 38,
                    ..PLAIN
                },
                wdl: [-4.081, 1.502, 0.458, -0.382],
                network_noise: 100,
            },
            Variant::Avalanche => GameTuning {
                parameters: PLAIN,
                wdl: [-10.395, 2.747, 2.058, -0.486],
                network_noise: 100,
            },
            Variant::Kiothi => GameTuning {
                parameters: Parameters {
                    reverse_futility: 5,
                    futility: 30,
                    reverse_futility_per_ply: 7,
                    added_spread: 19,
                    reduction_above: 5,
                    reduction_below: 6,
                    blend: 9,
                    blend_depth: 92,
                    quiescence: 72,
                    tt_depth: 48,
                    least_moves_ahead: 60,
                    moves_ahead_by_seeds: 0,
                    ..PLAIN
                },
                wdl: [-0.218, 0.902, 0.0, -0.292],
                network_noise: 160,
            },
            Variant::Oware => GameTuning {
                parameters: Parameters { least_moves_ahead: 24, moves_ahead_by_seeds: 24, ..PLAIN },
                wdl: [-1.648, 1.077, 0.0, -0.221],
                network_noise: 100,
            },
            Variant::Togyzkumalak => GameTuning {
                parameters: Parameters {
                    reverse_futility: 7,
                    futility: 27,
                    reverse_futility_per_ply: 7,
                    futility_per_ply: 11,
                    added_spread: 15,
                    reduction_above: 8,
                    reduction_below: 8,
                    late_move_reduction: 16,
                    late_move_reduction_per_ply: 3,
                    late_move_pruning: 11,
                    aspiration: 40,
                    blend: 22,
                    blend_depth: 56,
                    quiescence: 55,
                    least_moves_ahead: 30,
                    moves_ahead_by_seeds: 12,
                    ..PLAIN
                },
                wdl: [-3.737, 1.587, 0.0, -0.193],
                network_noise: 100,
            },
            Variant::Mangala => GameTuning {
                parameters: PLAIN,
                wdl: [-3.677, 1.732, 0.0, -0.395],
                network_noise: 100,
            },
        }
    }
}
