//! The entries of a tournament, from a spreadsheet's CSV file.

use std::collections::HashMap;
use std::io::Read;

use anyhow::{Result, anyhow, bail, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};

use super::names::normal_form;
use crate::files::{LineError, Lines};
use crate::rules::excerpt;

/// The most entries in a tournament.
pub(crate) const MAX_ENTRIES: usize = 1000;
const SIZE_LIMIT: usize = 4 << 20;
const NAME_LIMIT: usize = 200;
const DELIMITERS: [u8; 3] = *b",;\t";

/// A row, as it was written.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Entry {
    /// With its line's number, if the row has no name of its own.
    pub name: String,
    pub command: String,
    /// Each is `NAME=VALUE`.
    pub options: Vec<String>,
    pub limits: String,
    /// Why the row is no entry. The other rows still count.
    pub fault: Option<String>,
}

/// The entries in the file's order. Rows above the header, and other columns, are passed over.
pub(crate) fn read_roster(source: impl Read + Send) -> Result<Vec<Entry>> {
    let text = whole_text(source)?;
    for delimiter in DELIMITERS {
        let mut format = ReaderBuilder::new();
        format.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
        let mut rows = format.from_reader(text.as_bytes()).into_records();
        let is_header = |row: &StringRecord| {
            ["name", "command"].iter().all(|title| columns(row, title).next().is_some())
        };
        if let Some(header) = rows.by_ref().flatten().find(is_header) {
            return entries(&header, rows, delimiter.into());
        }
    }
    bail!("it has no header, expected a row with the columns name and command")
}

fn too_large() -> String {
    format!("it is too large, expected at most {MAX_ENTRIES} entries and {} MiB", SIZE_LIMIT >> 20)
}

fn whole_text(source: impl Read + Send) -> Result<String> {
    let mut text = String::new();
    for line in Lines::new(source, SIZE_LIMIT) {
        let line = line.map_err(|error| match error {
            LineError::NotText { .. } => anyhow!("{error}: save it as CSV UTF-8"),
            _ => error.into(),
        })?;
        text.extend([&line.text, "\n"]);
        ensure!(text.len() <= SIZE_LIMIT, too_large());
    }
    Ok(text)
}

fn columns(header: &StringRecord, title: &str) -> impl Iterator<Item = usize> {
    let singular = title.trim_end_matches('s');
    let is_titled = move |cell: &str| cell.to_lowercase().trim_end_matches('s') == singular;
    (0..header.len()).filter(move |&column| is_titled(&header[column]))
}

fn entries(
    header: &StringRecord,
    rows: impl Iterator<Item = csv::Result<StringRecord>>,
    delimiter: char,
) -> Result<Vec<Entry>> {
    let titles = ["name", "command", "options", "limits"];
    if let Some(title) = titles.into_iter().find(|title| columns(header, title).count() > 1) {
        bail!("it has two columns named {title}");
    }
    let places = titles.map(|title| columns(header, title).next());
    let (mut entries, mut lines) = (Vec::new(), HashMap::new());
    for row in rows {
        let row = row?;
        let line = row.position().map_or(0, csv::Position::line);
        let [name, command, options, limits] =
            places.map(|place| place.and_then(|place| row.get(place)).unwrap_or_default());
        if (name.is_empty() && command.is_empty()) || row == *header {
            continue;
        } else if name.contains('\n') || command.contains('\n') {
            // An open quote swallows the rows below it, so this fault is not one entry's alone.
            bail!("line {line} has a line break in its name or command: is a quote not closed?");
        }
        ensure!(entries.len() < MAX_ENTRIES, too_large());
        let name = &normal_form(name);
        let first = *lines.entry(name.clone()).or_insert(line);
        let numbered = || format!("{} (line {line})", excerpt(name));
        let (name, fault) = if name.is_empty() {
            (format!("line {line}"), Some(format!("line {line} has a command but no name")))
        } else if name.chars().count() > NAME_LIMIT {
            (numbered(), Some(format!("line {line} has a name of over {NAME_LIMIT} characters")))
        } else if first != line {
            (
                numbered(),
                Some(format!("lines {first} and {line} both have the name '{}'", excerpt(name))),
            )
        } else {
            let has_extra = row.iter().skip(header.len()).any(|cell| !cell.is_empty());
            let remedy = format!("put a cell that holds '{delimiter}' in quotes");
            let fault = format!("line {line} has more cells than the header: {remedy}");
            (name.into(), has_extra.then_some(fault))
        };
        let (command, limits) = (command.into(), limits.into());
        entries.push(Entry { name, command, options: settings(options), limits, fault });
    }
    ensure!(!entries.is_empty(), "it has no entries below its header");
    Ok(entries)
}

/// Splits a list of `NAME=VALUE` at commas, semicolons and line breaks. What is between those is
/// split as a shell would if it holds several, so a lone setting may have spaces in it.
pub(crate) fn settings(list: &str) -> Vec<String> {
    let split = |part: &str| {
        let several = part.matches('=').count() > 1;
        several.then(|| shlex::split(part)).flatten().unwrap_or_else(|| vec![part.into()])
    };
    let parts = list.split([',', ';', '\n']).map(str::trim).filter(|part| !part.is_empty());
    parts.flat_map(split).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roster_is_read_however_it_was_saved() {
        let entry = |name: &str, command: &str, options: &[&str], limits: &str| Entry {
            name: name.into(),
            command: command.into(),
            options: options.iter().map(|&option| option.into()).collect(),
            limits: limits.into(),
            fault: None,
        };
        let expected =
            [entry("Ng, Zoë", "./a -x", &["Hash=1", "Threads=2"], ""), entry("b", "", &[], "tc=1")];
        for text in [
            "name,command,options,limits\n\"Ng, Zoë\",./a -x,Hash=1 Threads=2,\nb,,,tc=1",
            "\u{feff}sep=;\r\nClass 7;;\r\n\r\nID;Limits; Name ;COMMAND;Option\r\n\
             1;;Ng, Zoë;./a -x;Hash=1, Threads=2\r\n;;;;\r\n2;tc=1;b\r\n",
            "name\tcommand\toptions\tlimits\rNg, Zoë\t./a -x\t\"Hash=1\rThreads=2\"\rb\t\t\ttc=1\t\t\r",
        ] {
            assert_eq!(read_roster(text.as_bytes()).unwrap(), expected, "{text}");
        }
        assert_eq!(
            settings("Move Overhead = 5; Book=my file"),
            ["Move Overhead = 5", "Book=my file"]
        );
    }

    #[test]
    fn a_bad_row_is_at_fault_alone() {
        for (text, cause) in [
            ("name,command\na,x\nb,y\na,z\n", "lines 2 and 4 both have the name 'a'"),
            ("name,command\nZo\u{eb},x\nZoe\u{308}\u{a0},y\n", "both have the name 'Zo\u{eb}'"),
            ("name,command\n,x\n", "line 2 has a command but no name"),
            ("name,command,limits\na,x,depth=1,nodes=5\n", "line 2 has more cells"),
            (&format!("name,command\n{},x\n", "a".repeat(201)), "line 2 has a name of over 200"),
        ] {
            let entries = read_roster(format!("{text}good,x").as_bytes()).unwrap();
            let faults: Vec<_> = entries.iter().filter_map(|entry| entry.fault.as_ref()).collect();
            assert!(faults.len() == 1 && faults[0].to_string().contains(cause), "{faults:?}");
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (text, cause) in [
            (&b"a,./a\n"[..], "no header"),
            (b"name,command\n", "no entries"),
            (b"name,command,Name\n", "two columns named name"),
            (b"name,command\na,\"x\nb,y\n", "line 2 has a line break"),
            (b"name,command\nZo\xeb,x\n", "save it as CSV UTF-8"),
        ] {
            let error = read_roster(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
