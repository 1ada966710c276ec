//! The `threecrown` command.

fn main() -> std::process::ExitCode {
    threecrown::cli::main(std::env::args_os()).into()
}
