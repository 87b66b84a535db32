//! How lines are read, and how bad ones are refused.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::answers::{ENDLESS, checked_move, kalah_start, outline, output};
use crate::common::{Process, SOWER, run};

#[test]
fn a_piped_go_is_answered_with_and_without_quit() {
    for script in ["go depth 8\n", "go depth 8\nquit\n", "go movetime 50"] {
        checked_move(&kalah_start(), &output(&[], script));
    }
}

#[test]
fn empty_input_prints_nothing() {
    for script in [&b""[..], b"\n \t\n# only a comment", b"\xff\xfe", b"# caf\xe9\n"] {
        assert_eq!(output(&[], script), [""; 0]);
    }
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let plain = "setoption name Pits value 3\nposition startpos moves 1\nquery fen\n";
    let typed = "\u{feff}# a note\r\n\r\n SetOption\tNAME pits  Value 3 \r\n\
                 POSITION StartPos\tMoves 1\rQuery FEN";
    let utf16 = |order: fn(u16) -> [u8; 2]| typed.encode_utf16().flat_map(order).collect();
    for saved in [plain.into(), typed.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let saved: Vec<u8> = saved;
        assert_eq!(output(&[], saved), ["response 0,5,5/5,4,4 1 0 n"]);
    }
}

#[test]
fn the_shortest_line_is_answered_without_more_input() {
    let mut engine = Process::start(&[]);
    engine.send("d");
    assert_eq!(engine.until("fen").pop().unwrap(), format!("fen {}", kalah_start()));
}

#[test]
fn an_unreadable_line_is_a_refused_command_of_its_first_word() {
    for tail in [b" \xff".to_vec(), b" 1".repeat(1 << 19)] {
        for (word, expected) in [
            ("go", "error bestmove response"),
            ("go perft", "error nodes response"),
            ("advice", "error advice response"),
            ("query", "error response response"),
            ("position", "error error response"),
            ("moves", "error error response"),
            ("isready", "error response"),
        ] {
            let script = [word.as_bytes(), &tail, b"\nquery fen\n"].concat();
            assert_eq!(outline(&output(&[], script)), expected, "{word}");
        }
    }
}

#[test]
fn a_line_of_exactly_the_limit_is_read() {
    let padding = " ".repeat((1 << 20) - "isready".len());
    assert_eq!(output(&[], format!("isready{padding}\r\n")), ["readyok"]);
    assert_eq!(outline(&output(&[], format!("isready{padding} \n"))), "error");
}

#[test]
fn strict_mode_stops_at_the_first_error() {
    let finished = run(&["--strict"], "isready\n\nposition startpos moves 9\nisready\n");
    assert_eq!((finished.code, finished.lines), (Some(1), vec!["readyok".to_owned()]));
    assert!(finished.stderr.starts_with("error: line 3: '9'"), "{}", finished.stderr);
    assert_eq!(finished.stderr.lines().count(), 1);
}

#[test]
fn a_closed_stdout_ends_the_process_quietly() {
    let mut command = Command::new(SOWER);
    command.args(ENDLESS).env_remove("RUST_LOG");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"go infinite\n").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    while stdin.write_all(b"isready\n").is_ok() {}
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}
