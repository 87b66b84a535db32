//! SIGHUP under `nohup`.

/// Runs `install`, which sets signal handlers. If SIGHUP was ignored before, it stays so.
pub(crate) fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal runs no code.
    #[cfg(unix)]
    let ignore = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(unix)]
    let was_ignored = ignore() == libc::SIG_IGN;
    let installed = install();
    #[cfg(unix)]
    if was_ignored {
        ignore();
    }
    installed
}
