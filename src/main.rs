//! The `curvefig` program.

fn main() -> std::process::ExitCode {
    curvefig::cli::run(std::env::args_os()).into()
}
