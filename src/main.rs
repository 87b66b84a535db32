//! The `sower` binary.

fn main() -> std::process::ExitCode {
    sower::main()
}
