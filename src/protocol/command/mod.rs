//! What a front end says to an engine.
