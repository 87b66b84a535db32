//! The flags that choose a game, shared by every subcommand that plays one.

use crate::rules::{FlagError, RuleOption, Rules, StatedRules, Variant};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleFlags {
    /// The game: kalah, avalanche, kiothi, oware, togyzkumalak or mangala [default: kalah]
    #[arg(long, value_name = "GAME")]
    variant: Option<Variant>,
    /// Pits a side in Kalah and Avalanche, 1 to 16 [default: 6]
    #[arg(long, value_name = "N")]
    pits: Option<u32>,
    /// Seeds a pit in Kalah and Avalanche, 1 to 30 [default: 4]
    #[arg(long, value_name = "N")]
    seeds: Option<u32>,
    /// Kalah: capture the last seed even when the facing pit is empty
    #[arg(long)]
    empty_capture: bool,
    /// Kalah: nothing is ever captured
    #[arg(long)]
    no_captures: bool,
    /// Kalah: the game ends only when the side to move has no seeds
    #[arg(long)]
    end_on_mover_empty: bool,
    /// Kalah: the seeds left at the end go to the player who ran out
    #[arg(long)]
    sweep_to_empty: bool,
    /// Mangala: the seeds left at the end go to the player who moved last
    #[arg(long)]
    sweep_to_mover: bool,
    /// Oware: a repetition does not end the game while a row is empty
    #[arg(long)]
    play_on_while_empty: bool,
    /// Kalah and Avalanche: North may answer the first move with swap
    #[arg(long)]
    pie_rule: bool,
    /// Kiothi: a capture takes the last seed too
    #[arg(long)]
    take_last_seed: bool,
    /// Kiothi and Togyzkumalak: moves without a capture that end the game, 20 to 10000 [default: 300]
    #[arg(long, value_name = "N")]
    no_capture_limit: Option<u32>,
}

impl RuleFlags {
    /// The rules of a command whose input names none. A flag that cannot apply is an error.
    pub(crate) fn rules(&self) -> Result<Rules, FlagError> {
        let stated = self.stated()?;
        let rules = stated.with_defaults()?;
        stated.check_rules(rules).map(|()| rules)
    }

    /// Just the flags that were given, for a command whose input may name its own rules.
    pub(crate) fn stated(&self) -> Result<StatedRules, FlagError> {
        let stated = StatedRules::of_variant(self.variant)
            .with(RuleOption::Pits, self.pits)
            .with(RuleOption::Seeds, self.seeds)
            .with(RuleOption::EmptyCapture, self.empty_capture.then_some(1))
            .with(RuleOption::NoCaptures, self.no_captures.then_some(1))
            .with(RuleOption::EndOnMoverEmpty, self.end_on_mover_empty.then_some(1))
            .with(RuleOption::SweepToEmpty, self.sweep_to_empty.then_some(1))
            .with(RuleOption::SweepToMover, self.sweep_to_mover.then_some(1))
            .with(RuleOption::PlayOnWhileEmpty, self.play_on_while_empty.then_some(1))
            .with(RuleOption::PieRule, self.pie_rule.then_some(1))
            .with(RuleOption::TakeLastSeed, self.take_last_seed.then_some(1))
            .with(RuleOption::NoCaptureLimit, self.no_capture_limit);
        let rules = stated.with_defaults()?;
        if self.variant.is_some() {
            stated.check_rules(rules)?;
        }
        Ok(stated)
    }
}
