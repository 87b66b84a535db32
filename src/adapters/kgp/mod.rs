//! A client of the Kalah Game Protocol.
