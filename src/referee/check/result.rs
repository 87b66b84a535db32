//! The outcome of one check, as text and as JSON.

use std::fmt;

use serde::Serialize;

use crate::rules::printable;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Ok,
    /// An optional feature is missing.
    Absent,
    Failed,
}

#[derive(Debug, Serialize)]
pub(crate) struct Finding {
    pub status: Status,
    pub detail: String,
    /// The dialogue that shows a fault.
    pub transcript: Vec<String>,
}

/// What a check that passed has to say, or why it did not pass.
pub(super) type Checked = Result<String, Finding>;

impl Finding {
    pub(crate) fn new(status: Status, detail: impl ToString) -> Finding {
        Finding { status, detail: detail.to_string(), transcript: Vec::new() }
    }

    /// The failure of something that a match does not need.
    pub(super) fn optional(self) -> Finding {
        Finding::new(Status::Absent, self.detail)
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct CheckResult {
    pub name: &'static str,
    #[serde(flatten)]
    pub finding: Finding,
}

impl fmt::Display for CheckResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Finding { status, detail, transcript } = &self.finding;
        let mark = ["ok", "absent", "FAILED"][*status as usize];
        writeln!(f, "{mark:<7} {:<15} {}", self.name, printable(detail))?;
        transcript.iter().try_for_each(|line| writeln!(f, "          {}", printable(line)))
    }
}
