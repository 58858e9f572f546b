//! Flags that several commands share.

use clap::Args;

use crate::rules::Variant;
use crate::types::Color;

/// Which of the sixteen forms to play.
#[derive(Args, Clone, Copy, Debug)]
pub(super) struct GameArgs {
    /// The game: standard, fuseki, free-layout, free-layout-6x6, knight-choice, hidden, masked-king
    /// or replacement-king
    #[arg(long, default_value_t, value_name = "GAME")]
    pub variant: Variant,
    /// The side that moves first: black or white
    #[arg(long, default_value = "black", value_name = "SIDE", value_parser = parse_color)]
    pub first_mover: Color,
}

pub(super) fn parse_color(text: &str) -> Result<Color, String> {
    Color::from_name(text).ok_or_else(|| "choose black or white".to_owned())
}
