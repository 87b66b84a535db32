use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::built_in::BUILT_IN;
use super::features::Inputs;
use super::file::NetworkFault;
use super::header::{NetworkHeader, Purpose};
use super::network::Network;
use super::*;
use crate::platform::Cpu;
use crate::rules::MAX_PITS;
use crate::rules::fast::FastGame;
use crate::rules::with_game;
use crate::rules::{Position, Rules, samples};

fn assert_paths_agree(network: &Network, rng: &mut Xoshiro256PlusPlus) {
    let rules = Rules::new(network.header.game_id.variant());
    for _ in 0..300 {
        let seeds = rng.random_range(2..=rules.variant().definition().seed_limit);
        let NetworkHeader { any_size, game_id, .. } = network.header;
        let width = if any_size { rng.random_range(1..=MAX_PITS) } else { game_id.width() };
        let position = samples::scattered(rules, width, seeds, rng);
        let mut inputs = Inputs::NONE;
        with_game!(&position, |game| {
            let (encoding, board) = (network.encoding, &game.board(&position));
            if network.header.purpose == Purpose::Effort {
                encoding.board(game, board, &mut inputs);
                let task = [1, 0, seeds, 0].map(|least| rng.random_range(least..=seeds));
                encoding.proof(task, rng.random(), &mut inputs);
            } else {
                encoding.board(game, board, &mut inputs);
            }
        });
        let portable = network.assess(Cpu::available()[0], inputs.as_slice());
        for cpu in Cpu::available() {
            assert_eq!(network.assess(cpu, inputs.as_slice()), portable, "{cpu:?}: {position}");
            assert_eq!(network.value(cpu, inputs.as_slice()), portable.value);
        }
    }
}

#[test]
fn every_instruction_set_gives_the_same_integers() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    for bytes in BUILT_IN.iter().map(|it| it.bytes) {
        assert_paths_agree(&Network::from_bytes(bytes).unwrap(), &mut rng);
    }
    // A user's file may hold any weights, and sums of these overflow.
    let mut wild = BUILT_IN[0].bytes.to_vec();
    let end = wild.len() - 4;
    rng.fill(&mut wild[24..end]);
    let checksum = crc32fast::hash(&wild[..end]);
    wild[end..].copy_from_slice(&checksum.to_le_bytes());
    assert_paths_agree(&Network::from_bytes(&wild).unwrap(), &mut rng);
}

#[test]
fn the_captures_that_a_network_sees_are_those_of_the_rules() {
    fn played<G: FastGame>(game: &G, board: &G::Board) -> Vec<(usize, usize)> {
        let (width, circuit) = (game.width(), 2 * game.width() + 1);
        let taken = |pit| {
            let laps = (pit + G::seeds(board, 0, pit) + width + 1) / circuit;
            // The capturing seed goes to the store too.
            (game.play(board, pit).gain as usize).checked_sub(laps + 1).map(|seeds| (pit, seeds))
        };
        G::moves(board).filter_map(taken).collect()
    }
    let (mut rng, mut captures) = (Xoshiro256PlusPlus::seed_from_u64(6), 0);
    for width in (1..=MAX_PITS).cycle().take(4000) {
        let seeds = rng.random_range(2..=(width * width * 4) as u32).min(1000);
        let fen = samples::scattered(Rules::default(), width, seeds, &mut rng).to_string();
        let rows = fen.split(' ').next().unwrap();
        let [south, north] =
            ["s", "n"].map(|side| samples::position("kalah", &format!("{rows} 0 0 {side}")));
        if south.is_over() {
            continue;
        }
        let mut seen = Vec::new();
        with_game!(&south, |game| {
            captures::for_each_capture(game, &game.board(&south), |pit, seeds| {
                seen.push((pit, seeds))
            });
            let theirs = played(game, &game.board(&north))
                .into_iter()
                .map(|(pit, seeds)| (width + pit, seeds));
            let expected: Vec<_> =
                played(game, &game.board(&south)).into_iter().chain(theirs).collect();
            assert_eq!(seen, expected, "{south}");
        });
        captures += seen.len();
    }
    assert!(captures > 1000, "{captures}");
}

#[test]
fn the_built_in_networks_cover_their_games_within_their_sizes() {
    let bytes = |games: &[&str]| -> usize {
        let own = BUILT_IN.iter().filter(|it| games.iter().any(|game| it.name.starts_with(game)));
        own.map(|it| it.bytes.len()).sum()
    };
    assert!(bytes(&["kalah", "avalanche", "kiothi", "oware"]) <= 6 << 20);
    assert!(bytes(&["togyzkumalak"]) <= 1 << 20 && bytes(&["mangala"]) <= 1 << 19);
    let header = |rules: &str, size| {
        let rules = samples::rules(rules).with_pits(size).unwrap().with_seeds(size).unwrap();
        let start = Position::start(rules);
        let found = Networks::default().evaluator(&start).network().unwrap().header;
        (found == NetworkHeader::of(&start, Purpose::Play), found.any_size)
    };
    for (rules, size) in [("kalah+empty-capture", 6), ("avalanche", 6), ("kiothi", 6), ("oware", 6)]
    {
        assert_eq!(header(rules, size), (true, false), "{rules}");
    }
    for rules in ["togyzkumalak", "mangala"] {
        assert_eq!(header(rules, 6), (true, false), "{rules}");
    }
    for size in [6, 7, 8, 10, 12] {
        assert_eq!(header("kalah", size), (true, false), "{size}");
    }
    for (rules, size) in [("kalah", 16), ("avalanche", 1), ("kalah+no-captures", 6)] {
        assert_eq!(header(rules, size), (false, true), "{rules}");
    }
    let sizes = [(5, 9), (6, 9), (7, 7), (8, 6), (9, 4), (10, 4)];
    for (rules, (pits, seeds)) in
        sizes.into_iter().flat_map(|it| [("kalah", it), ("kalah+empty-capture", it)])
    {
        let start = samples::rules(rules).with_pits(pits).unwrap().with_seeds(seeds).unwrap();
        let start = Position::start(start);
        assert!(Networks::default().effort_network(&start).is_some(), "{rules}, {pits} pits");
    }
}

#[test]
fn a_network_file_round_trips_and_damage_is_named() {
    let good = BUILT_IN[0].bytes;
    for bytes in BUILT_IN.iter().map(|it| it.bytes) {
        let network = Network::from_bytes(bytes).unwrap();
        let written = network.to_bytes();
        assert!(written[8] == 3 && Network::from_bytes(&written).unwrap() == network);
        assert!(written[9..written.len() - 4] == bytes[9..bytes.len() - 4]);
    }
    let changed = |index: usize| {
        let mut bytes = good.to_vec();
        bytes[index] ^= 0x40;
        Network::from_bytes(&bytes).unwrap_err()
    };
    assert!(matches!(changed(0), NetworkFault::NotANetwork));
    assert!(matches!(changed(8), NetworkFault::Version(_)));
    assert!(matches!(changed(12), NetworkFault::Game));
    assert!(matches!(changed(15), NetworkFault::Game));
    assert!(matches!(changed(20), NetworkFault::Blocks(_)));
    assert!(matches!(changed(5000), NetworkFault::Checksum));
    assert!(matches!(Network::from_bytes(&good[..5000]), Err(NetworkFault::Length(_))));
    assert!(matches!(Network::from_bytes(&[]), Err(NetworkFault::NotANetwork)));
}

#[test]
fn an_effort_network_of_version_2_ignores_the_later_inputs_and_has_even_odds() {
    let network = Network::from_bytes(include_bytes!("../../tests/data/effort-v2.nn")).unwrap();
    let position = samples::position("kalah", "5,2/3,4");
    let assess = |need, sure| {
        let mut inputs = Inputs::NONE;
        with_game!(&position, |game| network.encoding.board(
            game,
            &game.board(&position),
            &mut inputs
        ));
        network.encoding.proof([need, sure, 14, 6], true, &mut inputs);
        network.assess(Cpu::best(), inputs.as_slice())
    };
    assert_eq!(assess(7, 0), assess(7, 5));
    assert_ne!(assess(7, 0).value, assess(2, 0).value);
    assert_eq!(assess(7, 0).spread, 8 * SEED);
}
