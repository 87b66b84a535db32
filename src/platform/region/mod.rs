//! A block of raw memory.

#[cfg(all(unix, not(target_family = "wasm")))]
mod bus_errors;
#[cfg(target_family = "wasm")]
mod heap;
#[cfg(not(target_family = "wasm"))]
mod mapped;

#[cfg(target_family = "wasm")]
pub(super) use heap::Region;
#[cfg(not(target_family = "wasm"))]
pub(super) use mapped::Region;
