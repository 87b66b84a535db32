//! The files that Sower writes. Checksums are put right first, or nothing would get past them.

use std::io::Write;
use std::path::Path;

use tempfile::NamedTempFile;

use super::Target;
use crate::book::{Book, check_consistency};
use crate::engine::{Request, Searcher};
use crate::eval::Evaluator;
use crate::eval::network::Network;
use crate::platform::Cpu;
use crate::records::{Pgn, Records};
use crate::referee::report::Standings;
use crate::rules::GameId;
use crate::rules::fast::FastGame;
use crate::rules::with_game;
use crate::rules::{Position, Rules, Variant};
use crate::solver::{Provision, Solver};
use crate::tables::file::TableHeader;
use crate::tables::{TableFile, TableView};

/// Where a table or a journal names its rules.
const SHAPE: std::ops::Range<usize> = 12..20;

pub const RECORDS: Target = Target {
    samples: || {
        let file = kept("records-v1.jsonl");
        file.split_inclusive(|&byte| byte == b'\n').map(Vec::from).collect()
    },
    accepts: |input| {
        let mut standings = Standings::new(None);
        let mut records: Vec<_> = Records::new(input).map_while(Result::ok).collect();
        for record in &mut records {
            standings.add(record);
            assert!(Pgn::of(record).to_string().contains("[Result "));
        }
        assert!(standings.summary().to_string().contains("game"));
        !records.is_empty()
    },
};

pub const TABLES: Target = Target {
    samples: || ["kalah-v1.sowtb", "avalanche-v1.sowtb", "kiothi-v1.sowtb"].map(kept).into(),
    accepts: |input| {
        let mut bytes = input.to_vec();
        if let Some((header, mut rest)) = bytes.split_at_mut_checked(28) {
            seal(&[], header);
            if let Ok(TableHeader { game_id, seeds }) = TableHeader::from_bytes(header) {
                for seeds in 0..=seeds {
                    let length = game_id.layer_bytes(seeds).saturating_add(4) as usize;
                    let Some(layer) = rest.split_off_mut(..length) else { break };
                    seal(&header[SHAPE], layer);
                }
            }
        }
        let Ok(file) = TableFile::open(saved(&bytes).path()) else { return false };
        let TableHeader { game_id, seeds } = file.header();
        // The board with the most seeds, as far back as they can lie, comes last in the table.
        if let Some(position) = heaped(game_id.rules(), game_id.width(), seeds) {
            let table = file.table().whole();
            assert!(with_game!(&position, |game| is_held(table, game, &position)));
        }
        true
    },
};

pub const BOOKS: Target = Target {
    samples: || vec![kept("book-v1.sowbk")],
    accepts: |input| {
        let mut bytes = input.to_vec();
        seal(&[], &mut bytes);
        let Ok(book) = Book::open(saved(&bytes).path()) else { return false };
        let mut searcher = Searcher::new();
        searcher.set_table_memory(0);
        searcher.set_book_file(Some(saved(&bytes).path())).expect("it was just read");
        let request = Request::new(book.start()).with_lines(usize::MAX).with_nodes(100);
        assert!(searcher.search(request).is_ok_and(|found| found.best_move().is_some()));
        check_consistency(&book).is_ok()
    },
};

pub const NETWORKS: Target = Target {
    samples: || ["network-v1.nn", "effort-v1.nn"].map(kept).into(),
    accepts: |input| {
        let mut bytes = input.to_vec();
        seal(&[], &mut bytes);
        let Ok(network) = Network::from_bytes(&bytes) else { return false };
        let position = heaped(
            Rules::new(network.header.game_id.variant()),
            network.header.game_id.width(),
            network.header.game_id.definition().seed_limit.min(200),
        );
        let position = position.expect("a network is for a board that exists");
        let assess = |cpu| {
            let evaluator = Evaluator::of(&network, GameId::of(&position), cpu);
            with_game!(&position, |game| evaluator.assess(game, &game.board(&position)))
        };
        assert!(Cpu::available().into_iter().all(|cpu| assess(cpu) == assess(Cpu::best())));
        true
    },
};

pub const JOURNALS: Target = Target {
    samples: || vec![kept("journal-v1.sowjl")[..100].into()],
    accepts: |input| {
        let mut bytes = input.to_vec();
        let mut rules = Rules::new(Variant::Kalah);
        if let Some((header, records)) = bytes.split_at_mut_checked(SHAPE.end) {
            records.chunks_exact_mut(16).for_each(|record| seal(&header[SHAPE], record));
            rules = GameId::from_bytes(&header[SHAPE]).map_or(rules, GameId::rules);
        }
        let file = saved(&bytes);
        let provision = Provision { mib: Some(4), threads: 1, journal: Some(file.path()) };
        let restored = Solver::default().provide(&Position::start(rules), provision);
        restored.is_ok_and(|proofs| proofs > 0)
    },
};

fn kept(name: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name);
    std::fs::read(path).expect("the repository has its samples")
}

fn saved(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().expect("a temporary file can be made");
    file.write_all(bytes).expect("a temporary file can be written");
    file
}

/// Makes a block end in the checksum of `salt` and the rest of it.
fn seal(salt: &[u8], block: &mut [u8]) {
    if let Some((body, checksum)) = block.split_last_chunk_mut() {
        *checksum = crc32fast::hash(&[salt, body].concat()).to_le_bytes();
    }
}

/// A position whose `seeds` are all in the two first pits, if the rules allow so many.
fn is_held<G: FastGame>(table: TableView, game: &G, position: &Position) -> bool {
    match G::ENDS_ON_REPETITION {
        true => table.guarantees::<G>(&game.board(position)).is_some(),
        false => table.score(game, &game.board(position)).is_some(),
    }
}

fn heaped(rules: Rules, width: usize, seeds: u32) -> Option<Position> {
    let (theirs, rest) = (seeds.min(1), ",0".repeat(width - 1));
    Position::from_fen(&format!("{}{rest}/{theirs}{rest}", seeds - theirs), rules).ok()
}
