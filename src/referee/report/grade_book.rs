//! A summary as CSV, a row for each entry.

use csv::Writer;

use super::summary::{FORFEITS, Summary};
use crate::rules::printable;

const TITLES: &str = "rank,name,elo,elo_low,elo_high,group,games,wins,draws,losses,points,score,\
    mean_margin,mean_move_ms,forfeits_illegal_move,forfeits_time,forfeits_crash,forfeits_stall,\
    left_out,unbounded";

/// A spreadsheet takes a cell that starts like a formula for one, unless an apostrophe leads.
fn text(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

fn number(value: Option<f64>, decimals: usize) -> String {
    value.map(|value| format!("{value:.decimals$}")).unwrap_or_default()
}

impl Summary {
    /// In the order of the ranking, and then the entries that never played.
    pub(crate) fn grade_book(&self) -> anyhow::Result<Vec<u8>> {
        let left_out = |name: &str| {
            let entry = self.left_out.iter().find(|entry| entry.name == name);
            text(entry.map_or("", |entry| &entry.reason))
        };
        let mut rows = vec![TITLES.split(',').map(String::from).collect::<Vec<_>>()];
        for (ranked, summary) in self.ranked_players() {
            let (rating, results) = (ranked.rating, &summary.performance);
            let mut row = vec![number(ranked.rank.map(|rank| rank as f64), 0), text(&ranked.name)];
            let elos = rating.map_or([None; 3], |r| [r.elo, r.elo_low, r.elo_high].map(Some));
            row.extend(elos.map(|elo| number(elo, 1)));
            row.push(number(rating.map(|rating| rating.group as f64), 0));
            let counts = [results.games, results.wins, results.draws, results.losses];
            row.extend(counts.map(|count| count.to_string()));
            row.extend([results.points.to_string(), number(results.score, 4)]);
            row.extend([results.mean_margin, summary.mean_move_ms].map(|mean| number(mean, 2)));
            row.extend(FORFEITS.map(|kind| summary.forfeits.get(&kind).unwrap_or(&0).to_string()));
            row.push(left_out(&ranked.name));
            row.push(rating.map(|rating| rating.unbounded.to_string()).unwrap_or_default());
            rows.push(row);
        }
        for entry in &self.left_out {
            if self.ranking.iter().all(|ranked| ranked.name != entry.name) {
                let cell = |title: &String| match title.as_str() {
                    "name" => text(&entry.name),
                    "left_out" => text(&entry.reason),
                    "games" | "wins" | "draws" | "losses" | "points" => "0".into(),
                    _ => String::new(),
                };
                rows.push(rows[0].iter().map(cell).collect());
            }
        }
        // Without a byte-order mark, Excel garbles what is not ASCII.
        let mark = if rows.iter().flatten().all(|cell| cell.is_ascii()) { "" } else { "\u{feff}" };
        let mut writer = Writer::from_writer(Vec::from(mark));
        rows.iter().try_for_each(|row| writer.write_record(row))?;
        Ok(writer.into_inner()?)
    }
}
