//! The dialect of UCI in which Aualé, an Oware front end, talks to its engines. `bridge` makes one of
//! ours speak it, and `wrap` makes one of its engines speak the protocol.

mod bridge;
mod relay;
mod wrapper;

pub(crate) use bridge::bridge;
pub(crate) use wrapper::wrap;
