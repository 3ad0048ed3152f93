//! The `levelloom` program.

fn main() -> std::process::ExitCode {
    levelloom::run_program(std::env::args_os().skip(1))
}
