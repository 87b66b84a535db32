//! The ratings with their intervals, a row for each player.

use maud::{Markup, html};

use crate::referee::report::summary::Summary;

const WIDTH: f64 = 860.0;
const NAMES_WIDTH: f64 = 220.0;
const MARGIN: f64 = 24.0;
const ROW_HEIGHT: usize = 22;
const NAME_CHARACTERS: usize = 26;

/// A round step that cuts the span into at most ten parts.
fn tick_step(span: f64) -> f64 {
    let power = 10f64.powf((span / 10.0).log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|multiple| multiple * power);
    steps.into_iter().find(|step| span / step <= 10.0).unwrap_or(10.0 * power)
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(NAME_CHARACTERS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}

impl Summary {
    pub(super) fn plot(&self) -> Markup {
        let rated: Vec<_> = self.ranking.iter().filter_map(|r| Some((r, r.rating?))).collect();
        let ends = rated.iter().flat_map(|(_, rating)| [rating.elo_low, rating.elo_high]);
        let low = ends.clone().reduce(f64::min).unwrap_or(0.0) - 5.0;
        let high = ends.reduce(f64::max).unwrap_or(0.0) + 5.0;
        let width = WIDTH - NAMES_WIDTH - MARGIN;
        let x = |elo: f64| format!("{:.1}", NAMES_WIDTH + (elo - low) / (high - low) * width);
        let step = tick_step(high - low);
        let ticks =
            ((low / step).ceil() as i64..=(high / step).floor() as i64).map(|n| n as f64 * step);
        let bottom = (rated.len() + 1) * ROW_HEIGHT;
        html! {
            svg #plot viewBox={ "0 0 " (WIDTH) " " (bottom + ROW_HEIGHT) } role="img"
                aria-label="Each player's Elo rating, with its 95% interval" {
                @for tick in ticks {
                    line.grid x1=(x(tick)) x2=(x(tick)) y1=(ROW_HEIGHT) y2=(bottom) {}
                    @for y in [ROW_HEIGHT / 2, bottom + ROW_HEIGHT / 2] {
                        text.tick x=(x(tick)) y=(y) { (tick) }
                    }
                }
                @for (row, (ranked, rating)) in (1..).zip(&rated) {
                    @let y = row * ROW_HEIGHT + ROW_HEIGHT / 2;
                    g.unbounded[rating.unbounded].other[rating.group % 2 == 0] {
                        title { (ranked.name) (format!(": {:.0}", rating.elo)) }
                        text.name x=(NAMES_WIDTH - 10.0) y=(y) { (shortened(&ranked.name)) }
                        line x1=(x(rating.elo_low)) x2=(x(rating.elo_high)) y1=(y) y2=(y) {}
                        circle cx=(x(rating.elo)) cy=(y) r="4" {}
                    }
                }
            }
        }
    }
}
