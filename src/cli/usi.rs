use std::io::{self, IsTerminal, Write};

use env_logger::Env;

use crate::config::{Config, ConfigError};
use crate::language::Language;
use crate::usi;

pub(super) fn run(config: Result<Config, ConfigError>) -> anyhow::Result<()> {
    // Hosts never read standard error, and a full pipe would block: log only when asked.
    env_logger::Builder::from_env(Env::new().default_filter_or("off")).try_init()?;
    let config = config.inspect_err(|error| {
        if !io::stdout().is_terminal() {
            usi::tell_host(error);
        }
    })?;
    if io::stdin().is_terminal() {
        let advice = Language::of_system().pick(
            "Waiting for USI commands. To play in your browser, type 'quit' and run 'komagumi board'.",
            "USI コマンドを待っています。ブラウザで遊ぶには、quit で終了して komagumi board を実行してください。",
        );
        // With standard error closed there is nobody to tell.
        let _ = writeln!(io::stderr(), "{advice}");
    }
    Ok(usi::serve(config)?)
}
