//! What the host's `position` commands have set up.

use crate::config::Settings;
use crate::game::{Game, HostedGame, PositionLineError};
use crate::position::Position;
use crate::rules::Variant;
use crate::types::Color;
use crate::usi::line_error::LineError;

#[derive(Default)]
pub(super) struct HostPosition {
    /// The last `position`. Without one, the selected game is at its start.
    last: Option<Result<HostedGame, BadPosition>>,
    /// The game that `position fuseki` began. The fuseki GUI never sets `Variant`, and goes on with
    /// plain SFENs after the set-up.
    fuseki_game: Option<Variant>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum BadPosition {
    #[error("bad position: {0}")]
    Line(#[from] LineError),
    #[error("bad position: {0}")]
    Game(#[from] PositionLineError),
}

impl HostPosition {
    /// Returns what the host should be told: why the position is bad, or what is new about its set-up.
    pub fn set(&mut self, text: Result<String, LineError>, settings: &Settings) -> Option<String> {
        let said = self.last.as_ref().and_then(|last| last.as_ref().ok()?.remark.clone());
        let game = text.map_err(BadPosition::from).and_then(|text| Ok(self.read(&text, settings)?));
        match self.last.insert(game) {
            Ok(hosted) => hosted.remark.as_ref().filter(|_| hosted.remark != said).map(ToString::to_string),
            Err(error) => Some(error.to_string()),
        }
    }

    fn read(&mut self, text: &str, settings: &Settings) -> Result<HostedGame, PositionLineError> {
        let form = text.split_whitespace().next();
        if form == Some("fuseki") {
            let is_tenbin = [settings.fuseki_mode, settings.variant].contains(&Variant::Tenbin);
            let variant = *self.fuseki_game.insert(if is_tenbin { Variant::Tenbin } else { Variant::Fuseki });
            return Game::from_position_line(text, variant, Color::Black).map(HostedGame::from);
        }
        if let Some(variant) = self.fuseki_game.filter(|_| form == Some("sfen"))
            && let Ok(game) = Game::from_position_line(text, variant, Color::Black)
        {
            return Ok(game.into());
        }
        let earlier = self.last.as_ref().and_then(|last| last.as_ref().ok());
        HostedGame::read(text, settings.variant, settings.first_mover, earlier)
            .inspect(|_| self.fuseki_game = None)
    }

    pub fn is_from_fuseki_gui(&self) -> bool {
        self.fuseki_game.is_some()
    }

    /// Ends the fuseki GUI's game, if that is what is being played.
    pub fn leave_fuseki_game(&mut self) {
        if self.fuseki_game.is_some() {
            self.restart();
        }
    }

    /// Returns to the start of the selected game. A refused position stays refused until a good one comes.
    pub fn restart(&mut self) {
        self.last.take_if(|game| game.is_ok());
        self.fuseki_game = None;
    }

    /// The game to think about, under the host's rules.
    pub fn game(&self, settings: &Settings) -> Result<HostedGame, BadPosition> {
        let start = || Ok(Game::new(Position::start(settings.variant, settings.first_mover)).into());
        let mut hosted = self.last.clone().unwrap_or_else(start)?;
        settings.govern(&mut hosted.game);
        Ok(hosted)
    }
}
