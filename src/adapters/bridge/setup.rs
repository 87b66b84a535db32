//! Starting the engine behind a bridge.

use crate::protocol::{ClientError, Engine, Launch};

/// An engine's command, and the options that it is given each time it starts.
#[derive(Clone, Debug)]
pub(crate) struct EngineSetup {
    pub launch: Launch,
    pub options: Vec<(String, String)>,
}

impl EngineSetup {
    /// The last value that an option is given.
    pub(crate) fn value_of(&self, option: &str) -> Option<&str> {
        let found = self.options.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(option));
        found.map(|(_, value)| value.as_str())
    }

    pub(crate) fn start(&self) -> Result<Engine, ClientError> {
        let mut engine = Engine::start(&self.launch)?;
        for (name, value) in &self.options {
            engine.set_option(name, value)?;
        }
        engine.synchronize()?;
        Ok(engine)
    }
}
