use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{GameList, Transcript};
use crate::rules::{Game, Move, Outcome, Rules, Side, StatedRules, Variant};

fn read_under(text: &str, flags: StatedRules) -> Vec<Result<Transcript, String>> {
    let mut list = GameList::new(flags.into());
    (1..).zip(text.lines()).for_each(|(number, line)| list.push(number, line));
    list.finish();
    let games = std::iter::from_fn(|| list.pop());
    games.map(|game| game.map(|(_, game)| game).map_err(|error| error.to_string())).collect()
}

/// Each game in the usual notation without `startpos moves`, or its error.
fn read(text: &str) -> Vec<String> {
    let games = read_under(text, StatedRules::default()).into_iter();
    let moves = |it: Transcript| it.game.to_string().replace("startpos moves ", "");
    games.map(|game| game.map_or_else(|error| error, moves)).collect()
}

#[track_caller]
fn only(text: &str) -> Transcript {
    let mut games = read_under(text, StatedRules::default());
    assert_eq!(games.len(), 1, "{text}");
    games.remove(0).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn a_list_is_read_however_it_is_numbered_and_annotated() {
    for text in [
        "3 6 2 1 1 3 4",
        "3-6 2-1 1 3 4",
        "36 21 1 3 4",
        "3+6+2+1+1+3+4",
        "3. 6. 2. 1. 1. 3. 4.",
        "(3, 6, 2, 1, 1, 3, 4)",
        "['3', '6', '2', '1', '1', '3', '4']",
        "3.0 6.0 2.0 1.0 1.0 3.0 4.0",
        "3;6;2;1;1;3;4 ; a comment",
        "moves\n3\n6\n2\n1\n1\n3\n4\n",
        "s3 s6 n2 n1 s1 n3 s4 # as in a trace",
        "3 6 8 7 1 9 4",
        "3-6 9-8 1 10 4",
        "1. 3 6 1... 2 1 2. 1 3 3. 4.",
        "1) 3-6 2-1\n2) 1 3\n\n3) 4",
        "1.3 6! {good (or not)} 1…2 $2 1 (3 {a ) b} (4 1) 2)\n2.1?! 3 ; 5 5\n3.4 *",
        "{ a comment\nof two lines } 3 6 2 1 1 3 4",
        "position startpos moves 3 6 2 1 1 3 4",
        "4,4,4,4,4,4/4,4,4,4,4,4 0 0 s\n3 6 2 1\n1 3 4",
        "[Event \"?\"] [FEN \"startpos\"] 1. 3 6 2. 2 1 3. 1 3 4. 4",
    ] {
        assert_eq!(read(text), ["3 6 2 1 1 3 4"], "{text}");
    }
    assert_eq!(only("3-6 9-8 1 10 4").notes, ["read with North's pits numbered from 8"]);
}

#[test]
fn oware_is_known_by_its_letters_and_squares() {
    let ogn = "[Variant \"Oware Abapa\"]\r\n[South \"A \\\"B\\\" O'C\"]\r\n[North \"?\"]\r\n\r\n\
               1. F f { a bad face } 2. B (A a) e+2\r\n";
    for text in [
        "FfBe",
        "F f B e",
        "1.F f 2.B e+2",
        ogn,
        "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves FfBe",
        "f1c2 a2d1 b1f2 b2c1",
        "4S,4S,4S,4S,4S,4S/4S,4S,4S,4S,4S,4S 0 0 S 1 f1c2 a2d1 b1f2 b2c1",
        "[P1 \"a\"]\n[Variant \"Oware\"]\n\n1. f1c2 { [%clk 0:05:00] } a2d1 2. b1f2 b2c1 *",
    ] {
        let game = only(text).game;
        assert_eq!(game.to_string(), "startpos moves 6 6 2 5", "{text}");
        assert_eq!(game.position().rules().variant(), Variant::Oware);
    }
    assert_eq!(
        Side::BOTH.map(|it| only(ogn).tags.player(it).map(String::from)),
        [Some("A \"B\" O'C".into()), None]
    );
    let kalah = StatedRules::of_variant(Some(Variant::Kalah));
    assert!(read_under("FfBe", kalah)[0].as_ref().is_err_and(|it| it.contains("contradicts")));
}

#[test]
fn one_wrong_last_pit_is_a_slip_if_the_rest_of_the_game_agrees() {
    let text = "1S,4,1S/6 23 23 N 50 a2b1 a1b1 f2e2 b1c1 e2d2 c1d1 d2c2 d1e1 c2b2 e1f1 b2a2";
    assert_eq!(only(text).notes, ["move 1, a2b1, ends in another pit, so only its first is read"]);
    for doubtful in [text.replace(" b2a2", ""), text.replace("c1d1", "c1e1")] {
        assert!(read(&doubtful)[0].contains("move 1, a2b1, is illegal"), "{doubtful}");
    }
}

#[test]
fn playstrategys_fen_has_north_first_and_counts_empty_pits() {
    for (fen, expected) in [
        ("3,2S,1S,7S/1S,3,2S,3S 15 17 N 50", "fen 1,0,0,0,2,3/7,1,2,0,0,0 15 17 n"),
        ("2s,5/5,1s_22_23_S_9", "fen 0,0,0,0,0,1/0,0,0,0,0,2 22 23 s"),
        ("1S,5/5,1S 24 24 S 56", "fen 0,0,0,0,0,0/0,0,0,0,0,0 24 24 s"),
    ] {
        assert_eq!(read(fen), [expected]);
    }
    assert!(read("1S,4/5,1S 23 23 S 50")[0].contains("6 pits in each row"));
}

#[test]
fn a_game_is_read_as_far_as_the_rules_go() {
    // PlayStrategy plays on after this repetition, since South's row is empty.
    let text = "[FEN \"1S,4,1S/6 23 23 N 50\"]\n[Result \"1/2-1/2\"]\n\n50. .. a2a1 51. a1b1 f2e2 \
                52. b1c1 e2d2 53. c1d1 d2c2 54. d1e1 c2b2 55. e1f1 b2a2 56. f1f2 a2a1 1/2-1/2";
    let Transcript { game, notes, .. } = only(text);
    assert_eq!((game.length(), game.position().outcome()), (13, Some(Outcome::Draw)));
    assert!(notes.is_empty() && game.position().rules().play_on_while_empty());
    // Aualé does not.
    let text = "0-0-0-0-0-0-1-0-0-0-0-1-23-23-N fAaBbCcDdEeFf 1/2-1/2";
    let Transcript { game, notes, .. } = only(text);
    assert_eq!((game.length(), game.position().outcome()), (12, Some(Outcome::NorthWins)));
    let note = "by Sower's rules it ends at move 12, with another result than it gives, which leaves out 1 move";
    assert_eq!(notes, [note]);
    assert_eq!(read("1,0/0,1 3 3 s moves 1 2 2 1 and so on")[0], "fen 1,0/0,1 3 3 s moves 1 2");
}

#[test]
fn a_result_or_a_resignation_is_kept() {
    use Outcome::{Draw, NorthWins, SouthWins};
    for (text, result) in [
        ("3 6 2 1-0", Some(SouthWins)),
        ("3 6 2 ½–½ {agreed}", Some(Draw)),
        ("3 6 2 resigns", Some(SouthWins)),
        ("3 6 2, South resigns.", Some(NorthWins)),
        ("[White \"Ann Lee\"]\n3 6 2 Ann resigned", Some(NorthWins)),
        ("[Result \"3-9\"]\n1. 3 6 2 3-9", Some(NorthWins)),
        ("[Result \"*\"]\n1. 3 6 2 *\n{ adjourned }", None),
        ("3 6 2 20-14", None),
    ] {
        let game = only(text);
        assert_eq!((game.game.length(), game.result), (3, result), "{text}");
    }
}

#[test]
fn a_file_is_split_into_its_games() {
    for (text, expected) in [
        ("3 6 2\n\n1 1", &["3 6 2", "1 1"][..]),
        ("3 6 2\n3 1 2 3", &["3 6 2", "3 1 2 3"]),
        ("3 6 2\n1 1 3 4 2 1 1\n3 3 2", &["3 6 2 1 1 3 4 2 1 1 3 3 2"]),
        ("1. 3 6 2\n1. 1 1\n2. 2", &["3 6 2", "1 1 2"]),
        ("1. 3 6 2\n\n1 1", &["3 6 2", "1 1"]),
        ("3 6 1-0\n1 1 0-1", &["3 6", "1 1"]),
        ("startpos moves 3\nstartpos moves 1", &["3", "1"]),
        (
            "[Round \"1\"]\n[Round \"2\"]\n1. 3 {\n[Round \"3\"]\n}\n[Round \"4\"]\n1",
            &["startpos", "3", "1"],
        ),
        ("3 1\n# kalah, 7 pits, 7 seeds\n7 7", &["3 1", "7 7"]),
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
    assert_eq!(only("3 6 2\n1 1 3 4 2 1 1\n3 3 2").notes, ["its 3 lines are read as one game"]);
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    for (text, cause) in [
        (
            "[White \"a\"]\n1. 3 6 2 1 2. 3",
            "game 1, line 1: move 5, 3 (in turn 2), is illegal: South's pit 3 is empty",
        ),
        (
            "3 6 8 7 3 9",
            "move 5, 3, is illegal: South's pit 3 is empty (read as kalah, 6 pits, 4 seeds, with North's pits numbered from 7)",
        ),
        ("3 6 7 2 1 5 4 2", "move 3, 7, is illegal: there is no pit 7"),
        ("1-2 3 4", "move 2, 2, is illegal: it is joined to South's turn"),
        ("F F", "move 2, F, is illegal: it is South's, but North is to move"),
        ("f1c2 a2e1", "move 2, a2e1, is illegal: its last seed falls in another pit"),
        ("3 e4", "move 2, e4, is not a move"),
        ("2 5 0", "count from 0, write 'startpos moves 3 6 1'"),
        (
            "3 6 9",
            "from 7, write 'startpos moves 3 6 3'; for North's pits numbered from 8, write 'startpos moves 3 6 2'",
        ),
        ("1 2\n3 4", "for one game, put its moves on one line; for 2 games"),
        ("[White \"a\"]\n1. 3 { open", "a comment is never closed"),
        ("[White \"a\"]\n1. 3 (2", "a variation is never closed"),
        ("[White \"a\n[Black \"b\"]\n1. 3", "the tag 'white' is not closed"),
        ("[Variant \"Bao\"]\n1. 3", "its variant tag, 'Bao', is no game"),
        ("[Variant \"Oware\"]\n[Rules \"kalah\"]\n1. 3", "name different games"),
        ("[Variant \"Kalah\"]\n1. F", "is not a move"),
    ] {
        let games = read(&format!("{text}\n\n[White \"b\"]\n1. 3 6"));
        assert!(games.len() == 2 && games[0].contains(cause), "{text}: {games:?}");
        assert_eq!(games[1], "3 6");
    }
    assert_eq!(
        read("3 6 2\n3 3\n1 2")[1..],
        [
            "game 2, line 2: move 2, 3, is illegal: South's pit 3 is empty (read as kalah, 6 pits, 4 seeds)",
            "1 2"
        ]
    );
}

#[test]
fn whole_games_are_read_back_in_every_numbering() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for variant in Variant::ALL.into_iter().cycle().take(40) {
        let rules = Rules::new(variant).with_no_capture_limit(20).unwrap();
        let (mut game, flags) = (Game::start(rules), StatedRules::from(rules));
        while let Some(next) = game.position().random_move(&mut rng) {
            game.push(next);
        }
        let width = game.position().width() as u32;
        for (offset, per_line) in [(0, 999), (width, 999), (width + 1, 999), (0, 10)] {
            let number = |(before, played): &(Game, Move)| match played.to_string().parse::<u32>() {
                Ok(pit) if before.position().mover() == Side::North => (pit + offset).to_string(),
                _ => played.to_string(),
            };
            let words: Vec<_> = game.turns().map(number).collect();
            let text = Vec::from_iter(words.chunks(per_line).map(|line| line.join(" "))).join("\n");
            match &read_under(&text, flags)[..] {
                [Ok(read)] => assert_eq!(read.game.moves(), game.moves(), "{text}"),
                [Err(cause)] => {
                    assert!(cause.contains("two ways") && per_line == 10, "{text}: {cause}")
                }
                _ => panic!("{text} is not one game"),
            }
        }
    }
}

#[test]
fn playoks_moves_name_their_game_and_are_held_against_the_board() {
    for text in [
        "1. 76(10) 87(2) 2. 88(12)",
        "76(10) 87 88",
        "1. 76(10)!? 87(2) (1... 98 2. 11) 2. 88(12) {a comment} *",
        "[Site \"PlayOK\"]\n1. 76 87 2. 88",
        "# togyzkumalak\n76 87 88",
        "[Variant \"Togyzkumalak\"]\n1. 7 8 2. 8",
    ] {
        let game = only(text).game;
        assert_eq!(game.position().rules().variant(), Variant::Togyzkumalak, "{text}");
        assert_eq!(game.to_string(), "startpos moves 7 8 8", "{text}");
    }
    for wrong in ["86(2)", "87(12)", "87X", "86"] {
        let error = &read(&format!("1. 76(10) {wrong} 2. 88(12)"))[0];
        assert!(error.contains("move 2") && error.contains("that move is 87(2)"), "{error}");
    }
    assert_eq!(read("1. 36(4) 21"), ["3 6 2 1"]);
}
