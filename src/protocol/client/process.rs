//! An engine's process, which ends with its owner.

use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::launch::Launch;

pub(super) type StandardStreams = (ChildStdin, ChildStdout, ChildStderr);

pub(super) struct Process {
    child: Child,
    watchdog: Option<Child>,
}

impl Process {
    pub(super) fn spawn(launch: &Launch) -> io::Result<(Process, StandardStreams)> {
        let mut command = Command::new(&launch.program);
        command.args(&launch.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = own_group(&mut command).spawn()?;
        let streams = (child.stdin.take().zip(child.stdout.take())).zip(child.stderr.take());
        let ((input, output), errors) = streams.expect("all three were piped");
        Ok((Process { watchdog: watch(&child), child }, (input, output, errors)))
    }

    /// How the process ended, if it does so in time.
    pub(super) fn exit_within(&mut self, time: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + time;
        loop {
            let status = self.child.try_wait().ok().flatten();
            if status.is_some() || Instant::now() >= deadline {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Ends the process and its group. An error here only means that they have ended already.
    pub(super) fn kill(&mut self) {
        if let Some(mut watchdog) = self.watchdog.take() {
            // Waiting closes its stdin, which makes it kill the group.
            let _ = watchdog.wait();
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A terminal sends Ctrl-C only to its foreground group.
fn own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
    command
}

/// Starts a shell that kills the engine's group once a pipe from this process closes.
///
/// The system closes the pipe however this process ends. Linux's parent-death signal would miss
/// grandchildren, and fires when the spawning thread ends. Where there is no shell, an engine
/// whose owner was killed learns of it from the end of its input.
fn watch(engine: &Child) -> Option<Child> {
    if !cfg!(unix) {
        return None;
    }
    let mut command = Command::new("/bin/sh");
    command.args(["-c", r#"trap '' HUP INT TERM; read -r line; kill -s KILL -- "-$1""#]);
    command.arg("watchdog").arg(engine.id().to_string()).env_clear();
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let spawned = own_group(&mut command).spawn();
    spawned.inspect_err(|error| log::warn!("the engine has no watchdog: {error}")).ok()
}
