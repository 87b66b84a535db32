//! A report as one page that needs no server. The templates escape all that they are given.

mod plot;
mod replays;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) use replays::Replays;

use super::summary::Summary;
use super::words::RANKING_TITLES;
use crate::referee::forfeit::without_handshake;

/// The cross-table has the best so many players.
const WIDEST_CROSS_TABLE: usize = 256;
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

impl Summary {
    pub(crate) fn html(&self, replays: &Replays) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { "Tournament: " (self.headline()) }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body { main {
                    h1 { "Tournament" }
                    p { (self.headline()) }
                    (self.standings_section())
                    @if self.games > 0 {
                        h2 { "Ratings" }
                        (self.plot())
                        (self.cross_table_section())
                    }
                    (self.faults_section())
                    h2 { "Games" }
                    ul { @for line in self.about_games() { li { (line) } } }
                    (replays.section())
                } }
            }
        };
        page.into_string() + "\n"
    }

    fn standings_section(&self) -> Markup {
        html! {
            h2 { "Standings" }
            .scroll tabindex="0" { table #standings {
                thead { tr { @for title in RANKING_TITLES { th { (title) } } } }
                tbody { @for (ranked, player) in self.ranked_players() {
                    tr { @for cell in self.ranking_row(ranked, player) { td { (cell) } } }
                } }
            } }
            ul.notes {
                li { (self.scale()) }
                @if !self.left_out.is_empty() {
                    li { a href="#faults" { "Entries left out: " (self.left_out.len()) "." } }
                }
                @if let Some(sprt) = &self.sprt { li { (sprt) } }
                @for note in &self.notes { li { (note) } }
            }
        }
    }

    fn cross_table_section(&self) -> Markup {
        let shown = &self.ranking[..self.ranking.len().min(WIDEST_CROSS_TABLE)];
        // Five shades, from all lost to all won.
        let shade = |points: f64, games: u64| format!("s{:.0}", 4.0 * points / games as f64);
        html! {
            h2 { "Cross-table" }
            p {
                "Each row's points against each column, and the games between them."
                @if shown.len() < self.ranking.len() { " Only the first " (shown.len()) " are here." }
            }
            .scroll tabindex="0" { table #cross {
                thead { tr {
                    th { "row" } th { "player" }
                    @for (row, opponent) in (1..).zip(shown) { th title=(opponent.name) { (row) } }
                } }
                tbody { @for (row, ranked) in (1..).zip(shown) { tr {
                    td { (row) } th scope="row" { (ranked.name) }
                    @for opponent in shown {
                        @match self.points_against(ranked.player, opponent.player) {
                            Some((points, games)) => td class=(shade(points, games)) { (points) "/" (games) },
                            None => td {},
                        }
                    }
                } } }
            } }
        }
    }

    fn faults_section(&self) -> Markup {
        let at_fault = || self.players.iter().filter(|player| !player.forfeits.is_empty());
        html! {
            h2 #faults { "Faults" }
            @if self.left_out.is_empty() && at_fault().next().is_none() { p { "None." } }
            dl {
                @for entry in &self.left_out { dt { (entry.name) } dd { "Left out: " (entry.reason) } }
                @for summary in at_fault() {
                    @let name = &summary.player.name;
                    dt { (name) }
                    @for (kind, first) in &summary.first_forfeits { dd {
                        "Forfeits (" (kind) "): " (summary.forfeits[kind]) ", the first in "
                        a href="#replay" data-game=(first.game) data-player=(name) { "game " (first.game) }
                        ": " (first.reason)
                        @let lines = without_handshake(&first.last_lines);
                        @if !lines.is_empty() {
                            details { summary { "Its last lines" } pre { (lines.join("\n")) } }
                        }
                    } }
                }
            }
        }
    }
}
