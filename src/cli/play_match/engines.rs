//! The flags that enter engines. `--name`, `--option` and `--limit` belong to the `--engine`
//! before them, which clap's derive cannot express.

use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{ArgMatches, Command, FromArgMatches};

use crate::cli::option_flag::option;
use crate::protocol::Launch;
use crate::referee::limits::EngineLimits;
use crate::referee::play::Entrant;

const MAX_ENGINES: usize = 64;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Engines")]
struct Values {
    /// An engine's command, split as a shell would. Give two or more
    #[arg(long, required = true, value_name = "CMD")]
    engine: Vec<String>,
    /// A name for the --engine before it [default: the name that it gives]
    #[arg(long)]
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
    names: Vec<(usize, String)>,
    options: Vec<(usize, String)>,
    limits: Vec<(usize, EngineLimits)>,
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

impl EngineFlags {
    pub(super) fn entrants(
        &self,
        shared: Option<EngineLimits>,
        startup_time: Duration,
    ) -> anyhow::Result<Vec<Entrant>> {
        let count = self.commands.len();
        ensure!(
            (2..=MAX_ENGINES).contains(&count),
            "a match needs 2 to {MAX_ENGINES} engines, each after --engine, and has {count}"
        );
        self.check_names()?;
        let entrant = |(number, command): (usize, &String)| {
            let own: Vec<_> = self.limits.iter().filter(|(owner, _)| *owner == number).collect();
            ensure!(own.len() < 2, "'{command}' has --limit twice: join the limits with a comma");
            let limits = given(&self.limits, number).last().copied().or(shared);
            Ok(Entrant {
                name: given(&self.names, number).next().cloned().unwrap_or_default(),
                command: command.clone(),
                launch: command.parse::<Launch>()?.with_startup_time(startup_time),
                options: given(&self.options, number)
                    .map(|text| option(text))
                    .collect::<Result<_, _>>()?,
                limits: limits.with_context(|| {
                    format!("'{command}' has no limit: give --movetime, --depth, --nodes or --tc")
                })?,
            })
        };
        (1..).zip(&self.commands).map(entrant).collect()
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
