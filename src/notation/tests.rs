use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::read::Reading;
use super::*;
use crate::rules::{Game, Position, Rules, Side, StatedRules, Variant};

const BOARD: &str = "1,2,3,4,5,0/6,5,4,3,2,1 7 5";

fn read_under(text: &str, rules: Rules) -> Result<(String, Option<String>), String> {
    let reading = super::read(text, rules).map_err(|error| error.to_string())?;
    Ok((reading.game.to_string(), reading.note))
}

fn read(text: &str) -> Result<(String, Option<String>), String> {
    read_under(text, Rules::default())
}

fn read_line(line: &str, rules: Rules) -> Option<Result<Reading, PositionError>> {
    ListReader::new(StatedRules::of_variant(Some(rules.variant()))).read(line)
}

/// Each text means `expected`, and its note says so.
#[track_caller]
fn assert_noted(rules: Rules, expected: &str, texts: &[&str]) {
    for text in texts {
        let (game, note) = read_under(text, rules).unwrap_or_else(|why| panic!("{text}: {why}"));
        assert_eq!(game, expected, "{text}");
        assert!(note.unwrap().ends_with(expected.trim_start_matches("fen ")), "{text}");
    }
}

#[test]
fn the_usual_notation_needs_no_note() {
    for text in [
        "3 6",
        "moves\t3  6",
        "StartPos Moves 3 6",
        "position fen startpos moves 3 moves 6",
        "4,4,4,4,4,4/4,4,4,4,4,4 0 0 s moves 3 6",
    ] {
        assert_eq!(read(text).unwrap(), ("startpos moves 3 6".into(), None));
    }
    assert_eq!(read("1, 2 / 3, 4").unwrap(), ("fen 1,2/3,4 0 0 s".into(), None));
    assert_eq!(read("FEN 1,2/3,4 0 0 N moves 1").unwrap().0, "fen 1,2/3,4 0 0 n moves 1");
}

#[test]
fn a_board_is_read_however_it_was_copied() {
    let south = [
        "1 2 3 4 5 0 7 6 5 4 3 2 1 5",
        "1,2,3,4,5,0,7,6,5,4,3,2,1,5,,",
        "1;2;3;4;5;0;7;6;5;4;3;2;1;5",
        "1\t2\t3\t4\t5\t0\t7\t6\t5\t4\t3\t2\t1\t5",
        "[1, 2, 3, 4, 5, 0, 7, 6, 5, 4, 3, 2, 1, 5,]",
        "board = (1, 2, 3, 4, 5, 0, 7, 6, 5, 4, 3, 2, 1, 5);",
        "['1', '2', '3', '4', '5', '0', '7', '6', '5', '4', '3', '2', '1', '5']",
        "array([1, 2, 3, 4, 5, 0, 7, 6, 5, 4, 3, 2, 1, 5], dtype=int8)",
        "1.0e+00 2.0 3 4 5 0.0e+00 0.7e+01 6 5 4 3 2 1 5",
        "[1. 2. 3. 4. 5. 0. 7. 6. 5. 4. 3. 2. 1. 5.]",
        "[[1 2 3 4 5 0 7]\n [6 5 4 3 2 1 5]]",
        "([1,2,3,4,5,0], [6,5,4,3,2,1], [7,5])",
        "1 2 3 4 5 0 (7) 6 5 4 3 2 1 (5)",
        "1 2 3 4 5 0 | 7 | 6 5 4 3 2 1 | 5",
        "<6,7,5,1,2,3,4,5,0,6,5,4,3,2,1>",
        "1 2 3 4 5 0 / 6 5 4 3 2 1 7 5",
        "1,2,3,4,5,0 6,5,4,3,2,1 7 5 s",
        "   1 2 3 4 5 6\n5               7\n   1 2 3 4 5 0",
    ];
    assert_noted(Rules::default(), &format!("fen {BOARD} s"), &south);
    let north = [
        "\"1,2,3,4,5,0/6,5,4,3,2,1 7 5 n\",",
        "\u{200e}“1,2,3,4,5,0/6,5,4,3,2,1\u{a0}7\u{a0}5\u{a0}n”",
        "`1,2,3,4,5,0/6,5,4,3,2,1 7 5 North`.",
        "FEN: 1,2,3,4,5,0,/6,5,4,3,2,1, 7, 5, north to move",
        "1 2 3 4 5 0 7 6 5 4 3 2 1 5 n",
        "1 2 3 4 5 0 7 6 5 4 3 2 1 5, North’s turn",
        "\"1,2,3,4,5,0\",\"6,5,4,3,2,1\",7,5,n",
        r#"{"turn":"n","south":[1,2,3,4,5,0],"north":[6,5,4,3,2,1],"stores":[7,5]}"#,
        r#"{"fen":"1,2,3,4,5,0/6,5,4,3,2,1 7 5 n","margin":-2,"line":["3"]}"#,
    ];
    assert_noted(Rules::default(), &format!("fen {BOARD} n"), &north);
}

#[test]
fn the_seeds_tell_the_size_of_another_board() {
    let rules = Rules::default();
    assert_noted(
        rules,
        "fen 3,3,3,3/3,3,3,3 0 0 s",
        &["3 3 3 3 0 3 3 3 3 0", "[[3,3,3,3],[3,3,3,3]]"],
    );
    assert_noted(rules, "fen 3,0,4,4/3,3,3,3 1 0 s", &["3 0 4 4 1 3 3 3 3 0"]);
    assert_noted(rules, "fen 7,7,7,7,7,7/7,7,7,7,7,7 7 7 s", &[&"7 ".repeat(14)]);
    let starts = ["4 4 4 4 4 4 0 4 4 4 4 4 4 0", "4 4 4 4 4 4 4 4 4 4 4 4", "[]"];
    assert_noted(rules.with_pie_rule(true), "startpos", &starts);
}

#[test]
fn moves_are_read_however_they_are_separated() {
    let texts = [
        "3,6,2",
        "3, 6, 2.",
        "[3, 6, 2]",
        r#"["3","6","2"]"#,
        "3 -> 6 → 2",
        "3-6-2",
        "3;6;2;",
        "1. 3 6 2. 2",
        "S3 S6 N2",
        "'startpos moves 3, 6, 2'",
        r#"{"fen": "4,4,4,4,4,4/4,4,4,4,4,4 0 0 s", "moves": [3, 6, 2]}"#,
        "[4,4,4,4,4,4,0,4,4,4,4,4,4,0] moves 3,6,2",
    ];
    assert_noted(Rules::default(), "startpos moves 3 6 2", &texts);
}

#[test]
fn kiothi_keeps_its_setups_marks_and_count() {
    let rules = Rules::new(Variant::Kiothi);
    let setups = [
        "8:1,1,3,12,15,20, 7:1,2,3,4,5,6, 1",
        "8: 1, 1, 3, 12, 15, 20 -> 7: 1, 2, 3, 4, 5, 6 -> 1",
        "['8:1,1,3,12,15,20', '7:1,2,3,4,5,6', '1']",
    ];
    assert_noted(rules, "startpos moves 8:1,1,3,12,15,20 7:1,2,3,4,5,6 1", &setups);
    let fen = "fen 0,0,0,0,0,0,7n,7n,7n,7n/1,1,0,0,0,6n,6n,6n,6n,6n 0 0 n 1";
    assert_noted(rules, fen, &["0 0 0 0 0 0 7n 7n 7n 7n/1 1 0 0 0 6n 6n 6n 6n 6n 0 0 north 1"]);
}

/// The texts that a message offers, each of which must be in the usual notation.
fn offered(message: &str, rules: Rules) -> Vec<String> {
    let quoted =
        ["write '", "like '", "' or '"].into_iter().flat_map(|lead| message.split(lead).skip(1));
    let parse = |rest: &str| parse(rest.split('\'').next().unwrap(), rules).unwrap();
    quoted.map(|rest| parse(rest).to_string()).collect()
}

#[test]
fn two_meanings_are_both_named() {
    let game = "1,1,2,5,2,4,3,5,2,1,4,4,6,4";
    for (text, one, other) in [
        (game, "startpos moves 1 1 2 5 2 4 3 5 2 1 4 4 6 4", "fen 1,1,2,5,2,4/5,2,1,4,4,6 3 4 s"),
        (
            "1 0 2 0 3 9 1 0 2 0 3 9",
            "fen 1,0,2,0,3,9/1,0,2,0,3,9 0 0 s",
            "fen 1,0,2,0,3/1,0,2,0,3 9 9 s",
        ),
        ("4 4 4 4 4 4 0/4 4 4 4 4 4 0", "fen 4,4,4,4,4,4,0/4,4,4,4,4,4,0 0 0 s", "startpos"),
        ("4 4 4 4 4 4 4 4 4 4 4 4 0 0", "fen 4,4,4,4,4,4/4,4,4,4,4,0 4 0 s", "startpos"),
        ("0 4 4 4 4 4 4 0 4 4 4 4 4 4", "fen 0,4,4,4,4,4/0,4,4,4,4,4 4 4 s", "startpos"),
        ("0 1 9\n0 2 9", "fen 0,1,9/0,2,9 0 0 s", "fen 0,2,9/9,1,0 0 0 s"),
    ] {
        assert_eq!(offered(&read(text).unwrap_err(), Rules::default()), [one, other], "{text}");
    }
    let (meant, note) = read(&game.replace(',', " ")).unwrap();
    assert_eq!(meant, format!("startpos moves {}", game.replace(',', " ")));
    assert!(note.unwrap().starts_with("read as 14 moves; for South's pits and store"));
}

#[test]
fn a_refusal_names_its_cause_and_shows_the_right_form() {
    for (text, cause) in [
        ("3 3", "move 2, 3, is illegal: South's pit 3 is empty"),
        ("3, 3, 1, 2", "move 2, 3, is illegal"),
        ("3 6 7 2 1 5 4 2", "move 3, 7, is illegal"),
        ("3 e4", "'e4' is not a move"),
        ("3 1.5", "'1.5' is not a move"),
        ("S3 N6", "move 2, n6, is North's, but South is to move"),
        ("[2, 5, 0]", "count from 0, write 'startpos moves 3 6 1'"),
        ("1,2/3", "equal rows"),
        ("4,4/4,4 0 0 w", "the FEN has 'w'"),
        ("4 4/4 4 0 0 w", "found 'w'"),
        ("4 4/4 4 0 0 s 1", "put 'moves' before a move"),
        ("4,-4/4,4", "'-4' is negative"),
        ("4, , 4/4, 4", "a number is missing"),
        ("4 4 4 4 4 0 4 4 4 4 4 4 0", "has 14 numbers"),
        ("4 4 4 4 4 4 0 4 4 4 4 4 x 0", "found 'x'"),
        ("4 4 4 4 4 4 0 4 4 4 4 4 4 0 1", "but this has 15"),
        ("{'board': [4,4,4,4,4,4,0,4,4,4,4,4,4,0], 'player': 1}", "south, north, stores and turn"),
        ("4 4 4 4 4 4 0 4 4 4 4 4 4 999", "too many seeds"),
        ("<6,0,0,4,4>", "a KGP board has"),
        ("3 & 6", "'&' is no part"),
    ] {
        let message = read(text).expect_err(text);
        assert!(message.contains(cause), "{text}: {message}");
        assert!(offered(&message, Rules::default()).len() >= 2, "{message}");
    }
    let smallest = Rules::default().with_pits(1).unwrap();
    for rules in Variant::ALL.map(Rules::new).into_iter().chain([smallest]) {
        assert_eq!(offered(&read_under("x", rules).unwrap_err(), rules).len(), 2);
    }
}

#[test]
fn a_heading_is_no_position() {
    let line = |text| read_line(text, Rules::default());
    for text in ["position", "Moves", "position\tmoves", "FEN", "\"position\"", "fen,moves", "-"] {
        assert!(line(text).unwrap().unwrap_err().to_string().contains("heading"), "{text}");
    }
    for text in [
        "pit 1,pit 2",
        "position 1,position 2",
        "0,1,2,3,4,5,6,7,8,9,10,11,12,13",
        "position 2:",
        "Game 3",
        "p1,p2",
        "s1,s2,s3,n1",
    ] {
        assert!(line(text).unwrap().is_err(), "{text}");
    }
    assert!(line("3,6,#N/A,2").unwrap().unwrap_err().to_string().contains("error #N/A"));
    assert!(["", " # 3 6", ",,,", "\"\";\"\""].into_iter().all(|text| line(text).is_none()));
    assert_eq!(line("startpos moves # none").unwrap().unwrap().game.length(), 0);
}

#[test]
fn a_row_or_its_heading_is_no_small_board() {
    let four = Rules::default().with_pits(4).unwrap();
    for text in ["South 1 2 3 4", "North 4 3 2 1", "1 2 3 4 south", "South: 2 2 2 2"] {
        assert!(read_under(text, four).unwrap_err().contains("a heading or one row"), "{text}");
    }
    assert!(read("South 1 2 3 4").is_err() && read_under("pits 1 2 3 4", four).is_err());
    assert_noted(four, "fen 1,2/3,4 0 0 n", &["north 1 2 / 3 4"]);
}

#[test]
fn a_drawing_is_read_whole_and_pointed_out_in_a_list() {
    let drawing = "\
North    6    5    4    3    2    1
     +-------------------------------+
     |   1    2    3    4    5    6  |
   5 |                               | 7
     |   1    2    3    4    5    0  |
     +-------------------------------+
South    1    2    3    4    5    6";
    let rules = Rules::default();
    assert_noted(rules, &format!("fen {BOARD} s"), &[drawing, &drawing.replace('\n', "\r\n")]);
    let with_status = format!("{drawing}\nkalah: North to move");
    let whole = format!("{with_status}\nfen {BOARD} n\n");
    assert_noted(rules, &format!("fen {BOARD} n"), &[&with_status, &whole]);
    for line in ["4 4 4 4 4 4", "0     0", "| 0 0 5 5 1 1 |", "5 |   | 7", "+-----+"] {
        let message = read_line(line, rules).unwrap().unwrap_err().to_string();
        assert!(message.contains("a drawn board as one quoted argument"), "{line}: {message}");
    }
}

#[test]
fn nothing_is_no_position() {
    for text in ["", " \n", "\u{feff}", "\"\"", ",", "moves", "position", "fen", "\"moves\""] {
        assert!(read(text).is_err(), "{text:?}");
    }
}

#[test]
fn borders_do_not_change_a_drawn_board() {
    let drawings = [
        "+-+-+-+-+-+-+\n|1|2|3|4|5|6|\n|5|       |7|\n|1|2|3|4|5|0|\n+-+-+-+-+-+-+",
        "|   | 1 | 2 | 3 | 4 | 5 | 6 |   |\n| 5 +---+---+ 7 |\n|   | 1 | 2 | 3 | 4 | 5 | 0 |   |",
        "┌──┬──┐\n│1│2│3│4│5│6│\n│5├──┤7│\n│1│2│3│4│5│0│\n└──┴──┘",
        "    [1][2][3][4][5][6]\n[5]                [7]\n    [1][2][3][4][5][0]",
        "(1) (2) (3) (4) (5) (6)\n(5) (7)\n(1) (2) (3) (4) (5) (0)",
        "-1-2-3-4-5-6-\n5-----------7\n-1-2-3-4-5-0-",
        "6 5 4 3 2 1\n|1 2 3 4 5 6|\n|5 7|\n|1 2 3 4 5 0|\n1 2 3 4 5 6",
    ];
    assert_noted(Rules::default(), &format!("fen {BOARD} s"), &drawings);
    // These numbers are also a legal game.
    let legal = "1 1 2 5 2 4\n3 5\n2 1 4 4 6 4";
    assert_noted(Rules::default(), "fen 2,1,4,4,6,4/4,2,5,2,1,1 5 3 s", &[legal]);
    assert!(read_line("| 1 | 1 | 2 | 5 | 2 | 4 |", Rules::default()).unwrap().is_err());
}

#[test]
fn what_another_program_wrote_is_not_taken_for_another_board() {
    for text in [
        "0-5-0-6-6-5-5-0-1-6-6-6-0-2",
        "0-5-0-6-6-5-5-0-1-6-6-6-S",
        "CHANGE;1;7,7,7,7,7,7,7,0,0,8,8,8,8,8,8,1;OPP",
        "int[] b = {1, 2, 3, 4, 5, 0, 7, 6, 5, 4, 3, 2, 1, 5};",
        "8 state <6,7,5,1,2,3,4,5,0,6,5,4,3,2,1>",
        "１，２，３，４，５，０／６，５，４，３，２，１　７　５　Ｓ",
        "North: 6 5 4 3 2 1 (5)  South: 1 2 3 4 5 0 (7)",
        r#"{"pits": [1,2,3,4,5,0,6,5,4,3,2,1], "stores": [7,5]}"#,
        "{'board': [1,2,3,4,5,0,7,6,5,4,3,2,1,5], 'turn': 'north'}",
        "south 1 2 3 4 5 0, north 6 5 4 3 2 1, south_store=7, north_store=5, north to play",
        "3, then 6 and 2",
        "1,2,3,4,5,0,6,5,4,3,2,1 7 5",
        "|1|2|3|4|5|6|\n|1|2|3|4|5|0|",
        r#"{"south":[1,2],"north":[3,4],"stores":[7,5],"turn":"1"}"#,
        r#"{"south":[1,2,3],"north":[3,4,5],"stores":[7,5],"turn":1}"#,
        r#"{"south":[],"north":[1,2],"stores":[7,5]}"#,
        r#"{"south":[1,2,3,4],"north":[1,2],"stores":[7,5]}"#,
        "f1c2 a2c1",
        "1. 76(10) 98(10) 2. 65 54",
        "76(10) 98(10)",
        "3 6 9 13 1 8 2 10 4 11 5 12 6 13",
        "9,9,9,9,9,9,9,9,9/9,9,9,9,9,9,9,9,9/0,0/-1,-1/0",
        "4,4,4,4/4,4,4,4,4,4",
        "| 5 | 1 2 3 4 5 6 |   |\n|   | 1 2 3 4 5 0 | 7 |",
        "| 1 2 3 4 5 6 | | 5 7 | | 1 2 3 4 5 0 |",
        "South\n1 2 3 4 5 6\n5 7\n1 2 3 4 5 0\nNorth",
    ] {
        for variant in Variant::ALL {
            let reading = super::read(text, StatedRules::of_variant(Some(variant)));
            assert!(reading.is_err(), "{text} in {variant}: {reading:?}");
        }
    }
    assert!(read("3 6 9").unwrap_err().contains("North's from 7, write 'startpos moves 3 6 3'"));
}

#[test]
fn an_engine_refuses_text_that_names_another_game() {
    let line = |rules| format!(r#"{{"fen":"1,2/3,4 0 0 s","rules":{{"variant":{rules}}}}}"#);
    assert!(read(&line(r#""kalah","pits":2,"take_last_seed":true"#)).is_ok());
    assert!(read(&line(r#""kalah","sweepToEmpty":true"#)).unwrap_err().contains("not a rule"));
    for text in [
        &line(r#""kalah","sweep_to_empty":true"#),
        &line(r#""avalanche""#),
        "0-5-0-6-6-5-5-0-1-6-6-6-0-2-S",
        "1 2 3\n4 5\n6 7 8\navalanche: North to move",
    ] {
        assert!(read(text).unwrap_err().contains("but the options say kalah"), "{text}");
    }
}

/// The position in every notation that can hold it, and whether that names its variant.
fn written_forms(position: &Position) -> Vec<(String, bool)> {
    let (fen, rules, width) = (position.to_string(), position.rules(), position.width());
    let fields: Vec<_> = fen.split([' ', '/']).collect();
    let [south, north, one, other] = [0, 1, 2, 3].map(|field| fields[field]);
    let (turn, mover) = (fields[4..].join(" "), position.mover());
    let mut forms = vec![
        (fen.clone(), false),
        (format!("{south},{one},{north},{other} {turn}").replace(',', " "), false),
        (format!("[[{south},{one}], [{north},{other}]] {turn}"), false),
        (format!("\"{south} / {north} {one} {other} {turn}\"").replace(',', " "), false),
        (format!("[{south}], [{north}], [{one},{other}] {turn}"), false),
        (format!("<{width},{one},{other},{south},{north}> {turn}"), false),
        (serde_json::json!({"fen": fen, "rules": rules}).to_string(), true),
        (serde_json::json!({"fen": fen, "rules": rules.to_string()}).to_string(), true),
    ];
    let top = Vec::from_iter(north.rsplit(',')).join(",");
    let drawn = |mark| format!("|{top}|\n{other} | | {one}\n|{south}|\n").replace(',', mark);
    forms.push((format!("{}{}: {mover} to move\nfen {fen}", drawn("  "), rules.variant()), true));
    if fields.len() == 5 {
        let labelled =
            format!(r#""south": [{south}], "north": [{north}], "stores": [{one},{other}]"#);
        forms.push((format!(r#"{{{labelled}, "turn": "{turn}"}}"#), false));
        forms.push((format!("{}{mover} to move", drawn(" | ")), false));
        forms.push((format!("{}{turn}", drawn(" ").replace('|', "")), false));
    }
    if rules.variant() == Variant::Oware {
        forms.push((auale::board(position), true));
    }
    forms
}

#[test]
fn random_games_are_read_back_from_every_notation() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for variant in Variant::ALL.into_iter().cycle().take(400) {
        let rules = Rules::new(variant).with_sweep_to_empty(rng.random());
        let rules = rules.with_pits(rng.random_range(3..=9)).unwrap();
        let flags = StatedRules::from(rules.with_seeds(rng.random_range(2..=6)).unwrap());
        let mut game = Game::start(flags.with_defaults().unwrap());
        for _ in 0..rng.random_range(2..30) {
            game.position().random_move(&mut rng).into_iter().for_each(|next| game.push(next));
        }
        let position = game.position().as_written();
        let read = |text: &str, flags| match super::read(text, flags) {
            Ok(reading) => reading.game.position().as_written(),
            Err(error) => panic!("{text}: {error}"),
        };
        for (text, names_variant) in written_forms(&position) {
            assert_eq!(read(&text, flags), position, "{text}");
            if names_variant {
                assert_eq!(
                    read(&text, StatedRules::default()).rules().variant(),
                    variant,
                    "{text}"
                );
            }
        }
        let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
        let mut lists = vec![moves.join(" "), moves.join(" -> "), format!("moves {moves:?}")];
        if variant == Variant::Oware {
            let (start, letters) =
                (game.first_position(), auale::letters(Side::South, game.moves()));
            lists.extend([format!("{} moves {letters}", auale::board(start)), letters]);
        }
        lists.iter().for_each(|text| assert_eq!(read(text, flags), position, "{text}"));
    }
}
