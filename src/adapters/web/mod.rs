//! The server behind the browser board.
