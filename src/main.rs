//! The `levelloom` program: the workbench and the command line.

fn main() -> std::process::ExitCode {
    levelloom::run_command_line()
}
