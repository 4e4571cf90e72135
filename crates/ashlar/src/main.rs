//! The `ashlar` program.

fn main() -> std::process::ExitCode {
    ashlar::main()
}
