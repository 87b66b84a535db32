//! Games between engines: clocks, openings, records and statistics.

pub(crate) mod records;
