//! The `komagumi` command.

fn main() -> std::process::ExitCode {
    komagumi::run_command_line()
}
