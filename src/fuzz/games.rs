//! Files of games in the forms of other programs.

use super::{Target, owned};
use crate::records::{Games, Ogn, Pgn, Record};
use crate::rules::StatedRules;

pub const GAMES: Target = Target {
    samples: || {
        owned(&[
            "[White \"a \\\"b\\\"\"]\n[Rules \"kalah, 6 pits, 4 seeds, pie rule\"]\n\n\
             1. 3 {+0.10} 1... swap (2 $1 (4)) ; so\n2. 1! 0-1",
            "[Variant \"kiothi\"]\n[Termination \"time forfeit\"]\n1. 8:1,1,3,12,15,20 1-0",
            "[Variant \"Oware Abapa\"]\n[FEN \"1-0-0-0-0-1-1-0-0-0-3-0-23-19-S\"]\n\n1. F+2 e 25-19",
            "[P1 \"a\"]\n[FEN \"1S,4,1S/6 23 23 N 50\"]\n50. .. a2a1 51. a1b1 { [%clk 0:01:00] }",
            "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves FfBe\nstartpos moves f1c2",
            "3-6 9-8 1 10 4, North resigns",
            "# avalanche, 4 pits, 3 seeds\n1\n\n(2, 1)",
            "36 21\n1 3 4 2 1 1\n3 3 2",
        ])
    },
    accepts: |input| {
        let games: Vec<_> = Games::new(input, StatedRules::default()).collect();
        for record in games.iter().flatten() {
            assert_reads_back(record, &record.to_line());
            assert_reads_back(record, &Pgn::of(record).to_string());
            Ogn::of(record).iter().for_each(|ogn| assert_reads_back(record, &ogn.to_string()));
        }
        !games.is_empty() && games.iter().all(Result::is_ok)
    },
};

fn assert_reads_back(record: &Record, text: &str) {
    let essence = |record: &Record| {
        let game = record.with_history();
        (game.rules.to_string(), game.fen, game.moves, game.result, game.termination)
    };
    let games = Games::new(text.as_bytes(), StatedRules::default());
    let read: Vec<_> = games.map(|game| essence(&game.expect(text))).collect();
    assert_eq!(read, [essence(record)], "{text}");
}
