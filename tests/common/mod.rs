//! Drives the real binary. A test binary takes it in with `#[path = "../common/mod.rs"] mod common;`.

#![allow(dead_code, reason = "each test binary uses its own part")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};

/// The binary under test.
/// `SOWER_BINARY` names another build to test, such as an optimised one.
pub const SOWER: &str = match option_env!("SOWER_BINARY") {
    Some(path) => path,
    None => env!("CARGO_BIN_EXE_sower"),
};
/// Long enough for a loaded machine: only a hang reaches it.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// How a process ended.
#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    /// The lines of stdout that had not been read yet.
    pub lines: Vec<String>,
    pub stderr: String,
}

/// Runs `sower` with `input` as all of its stdin.
pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Finished {
    let mut process = Process::start(args);
    // A process may rightly exit before it has read everything.
    let _ = process.stdin.as_mut().unwrap().write_all(input.as_ref());
    process.finish()
}

/// A running process, killed when dropped.
pub struct Process {
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: Receiver<String>,
    stderr: Receiver<String>,
}

impl Process {
    /// Starts `sower`.
    pub fn start(args: &[&str]) -> Process {
        Process::spawn(Command::new(SOWER).args(args))
    }

    pub fn spawn(command: &mut Command) -> Process {
        command.env_remove("RUST_LOG");
        // Under `nohup` a child would inherit a SIGHUP that is ignored.
        // SAFETY: `signal` may be called between fork and exec.
        #[cfg(unix)]
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(command, || {
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            })
        };
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Process {
            stdin: child.stdin.take(),
            stdout: lines_of(child.stdout.take().unwrap()),
            stderr: lines_of(child.stderr.take().unwrap()),
            child,
        }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: i32) {
        // SAFETY: `kill` touches no memory.
        unsafe { libc::kill(self.id() as i32, signal) };
    }

    /// Sends the text and a newline in one write.
    pub fn send(&mut self, text: &str) {
        self.stdin.as_mut().unwrap().write_all(format!("{text}\n").as_bytes()).unwrap();
    }

    pub fn line(&mut self) -> String {
        self.next_line().unwrap_or_else(|| panic!("stdout closed: {:?}", self.wait()))
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines[lines.len() - 1].starts_with(prefix) {
            lines.push(self.line());
        }
        lines
    }

    /// Closes stdin and waits for the exit.
    pub fn finish(mut self) -> Finished {
        self.stdin = None;
        self.wait()
    }

    /// Waits for the exit, with stdin still open.
    pub fn wait(&mut self) -> Finished {
        let lines = std::iter::from_fn(|| self.next_line()).collect();
        let code = self.child.wait().unwrap().code();
        Finished { code, lines, stderr: self.stderr.iter().map(|line| line + "\n").collect() }
    }

    fn next_line(&self) -> Option<String> {
        match self.stdout.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("no output for {PATIENCE:?}"),
            other => other.ok(),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn lines_of(pipe: impl std::io::Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = crossbeam_channel::unbounded();
    thread::spawn(move || {
        BufReader::new(pipe).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    receiver
}
