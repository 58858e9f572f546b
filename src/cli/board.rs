use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;

use super::args::parse_positive_time;
use super::source::warn;
use crate::config::Config;
use crate::language::Language;
use crate::web::{Opened, Options, Server, USUAL_PORT};

/// Play and study every game in the browser
///
/// It serves the board until Ctrl-C ends it. Every move is saved as it is made.
#[derive(Args)]
#[command(after_help = "Examples:
  komagumi board
  komagumi board --port 9000 --no-open
  komagumi board --listen 192.168.1.20")]
pub(super) struct Board {
    #[arg(long, help = format!("The port; 0 for any [default: {USUAL_PORT}, or any if that is taken]"))]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Listen on this address of the machine, as for a phone. The board's address then holds a secret
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// Where games, studies and formations are kept [default: komagumi in the user's data folder]
    #[arg(long, value_name = "FOLDER")]
    folder: Option<PathBuf>,
    /// The most that the engine thinks about a move or a hint, in milliseconds or as in 1.5s
    #[arg(long, default_value_t = 3000, value_name = "MS", value_parser = parse_positive_time)]
    time: u64,
}

impl Board {
    pub fn run(self, config: &Config) -> Result<()> {
        let folder = self.folder.or_else(|| Some(dirs::data_dir()?.join("komagumi")));
        let folder = folder.context("this user has no data folder; name one with --folder")?;
        let options =
            Options { listen: self.listen, port: self.port, folder, time: Duration::from_millis(self.time) };
        let show = |address: &str| {
            // A board that nobody reads the output of goes on all the same.
            let _ = writeln!(io::stdout(), "{address}");
            if let Some(Err(error)) = (!self.no_open).then(|| open::that_detached(address)) {
                warn(&format!("no browser could be started ({error}); open the address yourself"));
            }
        };
        let language = Language::of_system();
        let tell = |english: &str, japanese: &str| {
            drop(writeln!(io::stderr(), "{}", language.pick(english, japanese)))
        };
        match Server::open(config, &options, warn)? {
            Opened::Running(address) => {
                tell("The board is running already, at:", "将棋盤はすでに起動しています。アドレス：");
                show(&address);
                Ok(())
            }
            Opened::New(server) => {
                let folder = options.folder.display();
                tell(
                    &format!("Games are kept in {folder}. Until Ctrl-C, the board is at:"),
                    &format!("棋譜は {folder} に保存されます。終了は Ctrl-C です。将棋盤のアドレス："),
                );
                show(server.address());
                if self.listen.is_unspecified() {
                    tell(
                        "On another device, put this machine's IP address in place of localhost.",
                        "ほかの端末では、localhost をこのコンピューターの IP アドレスに置き換えてください。",
                    );
                }
                server.run()
            }
        }
    }
}
