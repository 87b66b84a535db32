//! The outcome of one check, as text and as JSON.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::rules::printable;

/// A fault, with the dialogue that shows it.
#[derive(Debug)]
pub(super) struct CheckFailure {
    pub cause: String,
    pub transcript: Vec<String>,
}

#[derive(Debug)]
pub(super) enum CheckStatus {
    Passed(String),
    /// An optional feature is missing.
    Absent(String),
    Failed(CheckFailure),
}

/// The result of one check.
#[derive(Debug)]
pub(crate) struct CheckResult {
    pub name: &'static str,
    pub(super) status: CheckStatus,
}

impl CheckResult {
    pub(crate) fn failed_to_start(cause: String) -> CheckResult {
        let status = CheckStatus::Failed(CheckFailure { cause, transcript: Vec::new() });
        CheckResult { name: "handshake", status }
    }

    fn parts(&self) -> (&str, &str, &[String]) {
        match &self.status {
            CheckStatus::Passed(text) => ("ok", text, &[]),
            CheckStatus::Absent(text) => ("absent", text, &[]),
            CheckStatus::Failed(failure) => ("FAILED", &failure.cause, &failure.transcript),
        }
    }

    pub(crate) fn is_failure(&self) -> bool {
        matches!(self.status, CheckStatus::Failed(_))
    }
}

impl fmt::Display for CheckResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mark, text, transcript) = self.parts();
        writeln!(f, "{mark:<7} {:<15} {}", self.name, printable(text))?;
        transcript.iter().try_for_each(|line| writeln!(f, "          {}", printable(line)))
    }
}

impl Serialize for CheckResult {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (mark, detail, transcript) = self.parts();
        let (name, status) = (self.name, mark.to_lowercase());
        serde_json::json!({"name": name, "status": status, "detail": detail, "transcript": transcript})
            .serialize(out)
    }
}

impl CheckStatus {
    /// A failure of something that a match does not need.
    pub(super) fn optional(failure: CheckFailure) -> CheckStatus {
        CheckStatus::Absent(failure.cause)
    }
}
