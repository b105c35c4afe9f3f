//! The `backtrail` command.

fn main() -> std::process::ExitCode {
    backtrail::cli::main()
}
