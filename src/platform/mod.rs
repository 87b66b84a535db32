//! All that differs by machine: vector instructions, memory, the clock, threads and entropy.

pub(crate) mod address_space;
#[cfg(target_os = "linux")]
mod cgroup;
mod clock;
mod cpu;
mod entropy;
pub(crate) mod hangup;
#[cfg(js_worker)]
mod host;
mod memory;
mod pages;
mod prefetches;
mod region;
mod threads;

pub(crate) use clock::Instant;
pub(crate) use cpu::{Cpu, Instructions, prefetch};
pub(crate) use entropy::random_seed;
pub(crate) use memory::{OutOfMemory, memory_limit, usable_memory};
pub(crate) use pages::{AtomicPages, CacheLine, Pages, ReadOnlyPages};
pub(crate) use prefetches::Prefetches;
pub(crate) use threads::{HAS_THREADS, ThreadPool, yield_point};
