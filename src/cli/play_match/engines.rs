//! The flags that enter engines. `--name`, `--option` and `--limit` belong to the `--engine`
//! before them, which clap's derive cannot express.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{bail, ensure};
use clap::{ArgMatches, Command, FromArgMatches};

use crate::cli::option_flag::option;
use crate::cli::roster_file;
use crate::protocol::{Launch, Level};
use crate::records::TournamentEntry;
use crate::referee::limits::EngineLimits;
use crate::referee::names::normal_form;
use crate::referee::play::Entrant;
use crate::referee::roster::{Entry, settings};
use crate::referee::scale;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Engines")]
struct Values {
    /// An engine's command, split as a shell would. Give two or more, or one with --scale
    #[arg(long, required_unless_present = "roster", value_name = "CMD")]
    engine: Vec<String>,
    /// A CSV file of entries, with the columns name and command, and optionally options and limits.
    /// One that cannot start is left out
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// A name for the --engine before it [default: the name that it gives]
    #[arg(long, value_parser = |name: &str| anyhow::Ok(normal_form(name)))]
    name: Vec<String>,
    /// An option for the --engine before it, or for all if it comes before the first
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
    /// Other limits for the --engine before it, such as tc=2+0.02 or depth=6,movetime=100
    #[arg(long, value_name = "LIMITS")]
    limit: Vec<EngineLimits>,
}

/// The values, each with how many `--engine` flags came before it.
#[derive(Debug)]
pub(super) struct EngineFlags {
    commands: Vec<String>,
    pub roster: Option<PathBuf>,
    names: Vec<(usize, String)>,
    options: Vec<(usize, String)>,
    limits: Vec<(usize, EngineLimits)>,
}

pub(super) struct Field {
    /// Those of the flags, and then those of the roster.
    pub entrants: Vec<Entrant>,
    /// The roster's rows that make no sense.
    pub unreadable: Vec<TournamentEntry>,
    /// The name in the roster's first row, if no `--engine` is ahead of it.
    pub first_entry: Option<String>,
}

fn with_owners<T>(matches: &ArgMatches, flag: &str, values: Vec<T>) -> Vec<(usize, T)> {
    let places = |flag| matches.indices_of(flag).into_iter().flatten();
    let owners = places(flag).map(|place| places("engine").filter(|&at| at < place).count());
    owners.zip(values).collect()
}

impl FromArgMatches for EngineFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<EngineFlags, clap::Error> {
        let values = Values::from_arg_matches(matches)?;
        Ok(EngineFlags {
            commands: values.engine,
            roster: values.roster,
            names: with_owners(matches, "name", values.name),
            options: with_owners(matches, "option", values.option),
            limits: with_owners(matches, "limit", values.limit),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        EngineFlags::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl clap::Args for EngineFlags {
    fn augment_args(command: Command) -> Command {
        Values::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Values::augment_args_for_update(command)
    }
}

/// The values for all engines and for this one, which is counted from 1.
fn given<T>(values: &[(usize, T)], engine: usize) -> impl Iterator<Item = &T> {
    values.iter().filter(move |(owner, _)| [0, engine].contains(owner)).map(|(_, value)| value)
}

/// Enters this program at the rating of each level, as it played when the scale was measured.
pub(super) fn add_references(
    entrants: &mut Vec<Entrant>,
    startup_time: Duration,
) -> anyhow::Result<()> {
    if let Some(taken) = entrants.iter().find(|it| scale::reference_elo(&it.name).is_some()) {
        bail!("--scale keeps the name {} for Sower at that rating", taken.name);
    }
    for elo in Level::ALL.into_iter().filter(|&level| level <= Level::Wise).map(Level::elo) {
        let options = [("Hash", "2"), ("UCI_LimitStrength", "true"), ("UCI_Elo", &elo.to_string())];
        entrants.push(Entrant {
            name: scale::reference_name(elo),
            command: "sower".into(),
            launch: Launch::this_binary()?.with_startup_time(startup_time),
            options: options.map(|(name, value)| (name.into(), value.into())).into(),
            limits: EngineLimits { nodes: Some(scale::NODES), ..EngineLimits::default() },
            optional: false,
            is_unnamed_sower: false,
            takes_openings: true,
            warnings: Vec::new(),
        });
    }
    Ok(())
}

impl EngineFlags {
    /// Whether they enter just one engine.
    pub(super) fn is_single(&self) -> bool {
        self.commands.len() == 1 && self.roster.is_none()
    }

    pub(super) fn entrants(
        &self,
        shared: EngineLimits,
        startup_time: Duration,
    ) -> anyhow::Result<Field> {
        self.check_names()?;
        let (mut entrants, mut unreadable, mut first_entry) = (Vec::new(), Vec::new(), None);
        // The roster's entries have the number 0, and so take only the values that are for all.
        let enter = |entry: &Entry, number, launch: Launch| {
            let flagged = given(&self.limits, number).last().copied().unwrap_or(shared);
            let own = settings(&entry.limits).join(",");
            anyhow::Ok(Entrant {
                name: entry.name.clone(),
                command: entry.command.clone(),
                launch: launch.with_startup_time(startup_time),
                options: [self.options_of(number)?, entry.engine_options()?].concat(),
                limits: if own.is_empty() { flagged } else { own.parse()? },
                optional: number == 0,
                is_unnamed_sower: false,
                takes_openings: true,
                warnings: Vec::new(),
            })
        };
        for (number, command) in (1..).zip(&self.commands) {
            let own = self.limits.iter().filter(|(owner, _)| *owner == number).count();
            ensure!(own < 2, "'{command}' has --limit twice: join the limits with a comma");
            let name = given(&self.names, number).next().cloned().unwrap_or_default();
            let entry = Entry { name, command: command.clone(), ..Entry::default() };
            entrants.push(enter(&entry, number, command.parse()?)?);
        }
        // A bad option for all is the user's mistake, and no entry's.
        self.options_of(0)?;
        for entry in self.roster.as_deref().map_or(Ok(Vec::new()), roster_file::entries)? {
            let is_taken = self.names.iter().any(|(_, name)| *name == entry.name);
            if is_taken {
                let name = format!("{} (roster)", entry.name);
                unreadable.push(TournamentEntry::left_out(name, &"an --engine has the same name"));
                continue;
            }
            if entrants.is_empty() && unreadable.is_empty() {
                first_entry = Some(entry.name.clone());
            }
            match entry.launch().and_then(|launch| enter(&entry, 0, launch)) {
                Ok(entrant) => entrants.push(entrant),
                Err(cause) => unreadable.push(TournamentEntry::left_out(entry.name, &cause)),
            }
        }
        for entrant in &entrants {
            ensure!(
                entrant.limits != EngineLimits::default(),
                "'{}' has no limit: give --movetime, --depth, --nodes or --tc",
                entrant.command
            );
        }
        Ok(Field { entrants, unreadable, first_entry })
    }

    fn options_of(&self, engine: usize) -> anyhow::Result<Vec<(String, String)>> {
        given(&self.options, engine).map(|text| option(text)).collect()
    }

    fn check_names(&self) -> anyhow::Result<()> {
        for (index, (owner, name)) in self.names.iter().enumerate() {
            let earlier = &self.names[..index];
            ensure!(
                *owner > 0 && earlier.iter().all(|(other, _)| other != owner),
                "--name {name} must come straight after its own --engine"
            );
            ensure!(earlier.iter().all(|(_, other)| other != name), "two engines are named {name}");
        }
        Ok(())
    }
}
