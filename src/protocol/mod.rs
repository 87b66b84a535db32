//! The engine protocol: typed commands and replies, their parsers, and a client.

mod command;
