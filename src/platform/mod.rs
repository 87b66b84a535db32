//! All that differs by machine.

pub(crate) mod address_space;
