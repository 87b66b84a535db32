//! What the JavaScript package's worker provides in place of an operating system.

#[link(wasm_import_module = "platform")]
unsafe extern "C" {
    /// Milliseconds on a monotonic clock.
    pub(super) safe fn now() -> f64;
    /// May suspend the caller, while other exports are called and return.
    pub(super) safe fn pause();
}
