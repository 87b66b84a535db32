//! Text as people save it, and files that are written whole or not at all.
