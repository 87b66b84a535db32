use super::{Action, Session};
use crate::protocol::Reply;
use crate::rules::samples;

/// The replies of a new session, with its tasks run in place.
fn replies(commands: &str) -> Vec<Reply> {
    let (mut session, mut replies) = (Session::new(), Vec::new());
    session.send(commands);
    session.end_input();
    loop {
        match session.next_action().expect("no task is left running") {
            Action::Write(line) => replies.push(line.parse().unwrap()),
            Action::Run(task) => task.run(|event| session.notify(event)),
            Action::Exit => return replies,
        }
    }
}

/// The JavaScript package's tests hold Node and the browser to the same file.
#[test]
fn a_search_to_a_depth_is_the_same_on_every_processor() {
    for row in samples::rows("searches.tsv") {
        let options =
            row[0].split(' ').map(|it| format!("setoption name {}\n", it.replace('=', " value ")));
        let commands =
            format!("{}position {}\ngo depth {}", options.collect::<String>(), row[1], row[2]);
        let [.., Reply::Info(info), Reply::BestMove { best: Some(best), .. }] =
            &replies(&commands)[..]
        else {
            panic!("{row:?}");
        };
        assert_eq!(
            format!("{} {} {best}", info.score.unwrap().centiseeds, info.nodes.unwrap()),
            row[3]
        );
    }
}
