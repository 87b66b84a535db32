//! Matches between engines: games, clocks, openings, records and statistics.
