//! An agent for the ManKalah referee.
