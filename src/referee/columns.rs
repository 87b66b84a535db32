//! Text in aligned columns.

use std::fmt;

use crate::rules::printable;

pub(crate) fn percent(share: Option<f64>) -> String {
    share.map_or("-".into(), |share| format!("{:.1}%", 100.0 * share))
}

/// Rows of cells, set flush right except in the columns named.
pub(crate) struct Columns {
    flush_left: &'static [usize],
    rows: Vec<Vec<String>>,
    widths: Vec<usize>,
}

impl Columns {
    pub(crate) fn new(flush_left: &'static [usize]) -> Columns {
        Columns { flush_left, rows: Vec::new(), widths: Vec::new() }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let cells: Vec<_> = cells.into_iter().map(|cell| printable(cell.as_ref())).collect();
        self.widths.resize(self.widths.len().max(cells.len()), 0);
        for (width, cell) in self.widths.iter_mut().zip(&cells) {
            *width = cell.chars().count().min(u16::MAX.into()).max(*width);
        }
        self.rows.push(cells);
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in &self.rows {
            let cells = row.iter().zip(&self.widths).enumerate().map(|(column, (cell, &width))| {
                if self.flush_left.contains(&column) {
                    format!("{cell:<width$}")
                } else {
                    format!("{cell:>width$}")
                }
            });
            writeln!(f, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}
