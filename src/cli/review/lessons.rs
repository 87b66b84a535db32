//! The part of a review that teaches, as text.

use std::cmp::Reverse;
use std::fmt::Write;

use crate::coach::{Grade, Outlook, Turn};
use crate::records::Record;
use crate::referee::analysis::{Analyst, Review, ReviewedMove, player_title};
use crate::rules::{Outcome, Side};
use crate::session::drawn_board;

/// The costliest mistake of each of `sides`, and then the moves that changed the outcome.
pub(in crate::cli) fn text(
    analyst: &mut Analyst,
    record: &Record,
    review: &Review,
    sides: &[Side],
) -> anyhow::Result<String> {
    let mut text = String::new();
    let mut costliest: Vec<_> =
        sides.iter().map(|&it| (it, review.costliest_mistake(it))).collect();
    costliest.sort_by_key(|(_, mistake)| Reverse(mistake.map(|it| it.verdict.cost)));
    for &(side, mistake) in &costliest {
        let name = player_title(&record.players[side.index()].name, side);
        match mistake {
            Some(mistake) => {
                let heading = format!("The costliest move of {name}");
                text += &lesson(analyst, review, mistake, &heading)?;
            }
            None => writeln!(text, "\n{name} made no mistake.")?,
        }
    }

    let changes: Vec<_> = review.moves.iter().filter_map(|it| Some((it, change(it)?))).collect();
    let Some(&(last, _)) = changes.last() else {
        return Ok(text + "\nNo mistake changed the outcome.\n");
    };
    let is_deciding = last.outcome_change().is_some_and(|[_, after]| match after {
        Outlook::Loss => record.result == Some(Outcome::win_for(!last.side)),
        _ => record.result == Some(Outcome::Draw),
    });
    let is_shown = costliest.iter().any(|(_, it)| it.is_some_and(|it| it.number == last.number));
    if is_deciding && sides.contains(&last.side) && !is_shown {
        text += &lesson(analyst, review, last, "The move that decided the game")?;
    }
    text += "\nMoves that changed the outcome:\n";
    for (mistake, change) in &changes {
        let ReviewedMove { number, side, line, .. } = mistake;
        let ending =
            if is_deciding && *number == last.number { ", and decided the game" } else { "" };
        writeln!(text, "  move {number}, {side}'s {}, {change}{ending}", line.played)?;
    }
    Ok(text)
}

fn change(mistake: &ReviewedMove) -> Option<String> {
    let [before, after] = mistake.outcome_change()?;
    let words = |outlook, is_proven| match (outlook, is_proven) {
        (_, true) => format!("a {outlook}"),
        (Outlook::Draw, false) => "an open game".into(),
        _ => format!("a likely {outlook}"),
    };
    let (was, is) = (words(before, mistake.choices[0].proven), words(after, mistake.line.proven));
    Some(format!("turned {was} into {is}"))
}

fn lesson(
    analyst: &mut Analyst,
    review: &Review,
    mistake: &ReviewedMove,
    heading: &str,
) -> anyhow::Result<String> {
    let ReviewedMove { number, side, line, verdict, choices, .. } = mistake;
    let (lesson, cost) = (analyst.lesson(mistake)?, f64::from(verdict.cost) / 100.0);
    let cost = if verdict.proven { cost.to_string() } else { format!("about {cost:.1}") };
    let grade = verdict.grade.unwrap_or(Grade::Inaccuracy);
    let article = if grade == Grade::Inaccuracy { "an" } else { "a" };
    let mut text =
        format!("\n{heading} is move {number}, {article} {grade} that costs {cost} seeds.\n");
    change(mistake).iter().try_for_each(|change| writeln!(text, "It {change}."))?;
    writeln!(text, "\n{}\n", drawn_board(&mistake.fen, &|_, plain| plain.into()).trim_end())?;
    writeln!(text, "  Played:      {side} {}, for {}", line.played, line.value())?;
    writeln!(text, "  Better:      {}, for {}", lesson.better, choices[0].value())?;
    let punishment: Vec<_> = lesson.punishment.iter().map(Turn::to_string).collect();
    writeln!(text, "  Punishment:  {}", punishment.join("; "))?;
    if let Some(reply) = review.moves.get(*number).filter(|it| it.side != *side)
        && 2 * i64::from(reply.verdict.cost) >= verdict.cost.into()
        && lesson.punishment.get(1).is_some_and(|turn| turn.moves[0] != reply.line.played)
    {
        writeln!(
            text,
            "  In the game {} missed it, and played {}.",
            reply.side, reply.line.played
        )?;
    }
    Ok(text)
}
