fn main() -> std::process::ExitCode {
    tarjuma::cli::main()
}
