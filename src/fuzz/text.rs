//! Text that people write.

use super::{Target, owned};
use crate::files::Lines;
use crate::notation;
use crate::protocol::position_command;
use crate::referee::openings::{Book, Openings};
use crate::rules::{Position, Rules, StatedRules, Variant};

pub const FENS: Target = Target {
    samples: || {
        owned(&[
            "4,4,0,5,5,5/4,4,4,4,4,4 1 0 s",
            "1, 20 / 300, 4",
            "0,5/4,4 1 0 n pie",
            "0,0,0,0,0,6,6,6,6,6/0,0,0,0,0,6,6,6,6,6 0 0 s setup",
            "1n,0,3,0,9,0,2,0,1,1/0,4,0,0,1,0,0,7,0,2n 10 12 n 17",
        ])
    },
    accepts: |input| {
        let fen = String::from_utf8_lossy(input);
        let read = Variant::ALL.map(|variant| Position::from_fen(&fen, Rules::new(variant)));
        for position in read.iter().flatten() {
            let playable = position.choices().filter(|&choice| position.check(choice).is_ok());
            for next in playable.map(|choice| position.after(choice)).chain([*position]) {
                assert_eq!(
                    Position::from_fen(&next.to_string(), next.rules()),
                    Ok(next.as_written())
                );
            }
        }
        read.iter().any(Result::is_ok)
    },
};

pub const POSITIONS: Target = Target {
    samples: || {
        owned(&[
            "[4, 4, 0, 5, 5, 5, 1, 4, 4, 4, 4, 4, 4, 0] north",
            "“1 2 3 / 4 5 6 7 8 South” moves 1, 2",
            "<3,4,2,1,2,3,4,2,0>",
            "{'north': [1, 2], 'south': [3.0, 4], 'stores': [5, 5], 'turn': 'n'}",
            r#"{"fen":"1,2/3,4 0 0 s","margin":2}"#,
            r#"{"fen":"1,2/3,4 0 0 s","rules":{"variant":"kalah","sweep_to_empty":true}}"#,
            "0-5-0-6-6-5-5-0-1-6-6-6-0-2-S moves Ba",
            "+---+\n| 1 | 2 |\n| 3 || 4 |\n| 5 | 6 |\nkalah: North to move",
            "1 2 3\n4   5\n6 7 8",
            "1. S3 → 6 2. 2",
            "6: 1, 1, 3, 12, 15, 20; 7:1,2,3,4,5,6 # setups",
            "position startpos moves 3 6",
        ])
    },
    accepts: |input| {
        let text = String::from_utf8_lossy(input);
        let read = |variant| {
            let rules = Rules::new(variant);
            let line =
                notation::ListReader::new(StatedRules::of_variant(Some(variant))).read(&text);
            let game = match notation::read(&text, rules) {
                Ok(reading) => reading.game,
                Err(refusal) => {
                    let refusal = refusal.to_string();
                    let helps = ["written like '", "two ways", "it is for", "expected"];
                    assert!(helps.iter().any(|help| refusal.contains(help)), "{refusal}");
                    assert!(!refusal.contains(char::is_control), "{refusal:?}");
                    return matches!(line, Some(Ok(_)));
                }
            };
            // On one line the usual notation keeps its meaning. Any game can be written in it.
            let usual = notation::parse(&text, rules);
            assert!(
                usual
                    .iter()
                    .all(|usual| usual.to_string() == game.to_string() || text.contains('\n'))
            );
            let again = notation::parse(position_command(&game).as_str(), rules).unwrap();
            assert_eq!(again.position(), game.position());
            true
        };
        Variant::ALL.map(read).contains(&true)
    },
};

pub const ROSTERS: Target = Target {
    samples: || {
        owned(&[
            "name,command\nAda,./ada\n",
            "Name;Command;options;limits\r\n\"B;en\";ben -x;Hash=1;depth=2\r\n",
        ])
    },
    accepts: |input| {
        crate::referee::roster::read_roster(input).is_ok_and(|entries| !entries.is_empty())
    },
};

pub const OPENINGS: Target = Target {
    samples: || {
        owned(&[
            "3 6 2 # best\n\n1 2\r\n",
            "startpos moves 1 2",
            "fen 1,2,3/3,2,1 0 0 n moves 1",
            "4/4",
            "# kalah, 3 pits, 2 seeds, pie rule\n1 swap",
            "6:1,1,3,12,15,20 7:1,2,3,4,5,6 1",
        ])
    },
    accepts: |input| {
        let books = Variant::ALL.map(|game| Book::read(input, StatedRules::of_variant(Some(game))));
        let firsts: Vec<_> =
            books.into_iter().flatten().map(|book| Openings::new(book).get(0, || false)).collect();
        assert!(firsts.iter().flatten().all(|opening| !opening.position().is_over()));
        !firsts.is_empty()
    },
};

pub const LINES: Target = Target {
    samples: || {
        let text = "\u{feff}go é\r\n\n𝄞 depth 3\rquit";
        let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        vec![text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), "d\n".into()]
    },
    accepts: |input| {
        const LIMIT: usize = 16;
        let lines: Vec<_> = Lines::new(input, LIMIT).collect();
        for (number, line) in (1..).zip(&lines) {
            let Ok(line) = line else { continue };
            assert_eq!(line.number, number);
            assert!(line.text.len() <= LIMIT && !line.text.contains(['\n', '\r', '\0']));
        }
        lines.iter().all(Result::is_ok)
    },
};
