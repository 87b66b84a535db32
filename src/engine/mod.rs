//! The protocol session: input thread, state machine, worker thread and options.
