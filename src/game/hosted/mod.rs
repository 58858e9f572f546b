//! Following a set-up that a host of standard shogi referees.
//!
//! Such a host takes the placements for drops, and never marks an SFEN as a set-up. It knows nothing
//! of zones, so a person may break a set-up rule; and it does not ignore check, so it refuses some
//! placements that the set-up allows.

mod start;
#[cfg(test)]
mod tests;

pub(crate) use start::with_kings;

use super::Game;
use super::text::{self, PositionLineError, Word};
use crate::movegen::IllegalMove;
use crate::position::{Diagram, Position, Unhostable};
use crate::rules::Variant;
use crate::types::{Color, Hand, Kind, Move};

/// What a host's `position` command stands for.
#[derive(Clone, Debug)]
pub(crate) struct HostedGame {
    pub game: Game,
    /// Whether the game is in a set-up that the host takes for play.
    is_refereed: bool,
    pub remark: Option<Remark>,
}

/// Why something that began as a set-up, or looks like one, is taken for play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Remark {
    #[error(
        "move {number} ({mv}) breaks a set-up rule of {variant}: {rule}; take it back, or the game goes \
         on as standard shogi",
        mv = .illegal.mv,
        rule = .illegal.objection
    )]
    Broken { variant: Variant, number: u32, illegal: IllegalMove },
    #[error(
        "at move {1}, {0} is in check and has no placement that the host would accept, so the game goes \
         on as standard shogi"
    )]
    Cornered(Color, u32),
    #[error("this is taken for play, not for a set-up: {0}")]
    Unhostable(Unhostable),
    #[error("this is taken for play; if it is a set-up, set Variant to its game, such as {0}")]
    OtherGame(Variant),
}

impl From<Game> for HostedGame {
    fn from(game: Game) -> HostedGame {
        HostedGame { game, is_refereed: false, remark: None }
    }
}

impl HostedGame {
    /// Reads what [`Game::from_position_line`] does. `earlier` is what the same host sent last.
    pub fn read(
        line: &str,
        variant: Variant,
        first_mover: Color,
        earlier: Option<&HostedGame>,
    ) -> Result<HostedGame, PositionLineError> {
        let (start, words) = text::split(line, variant, first_mover)?;
        let earlier = earlier.filter(|earlier| earlier.is_refereed).map(|earlier| earlier.game.position());
        match recognise(&start, earlier) {
            Ok(setup) => follow(setup, words),
            Err(remark) => Ok(HostedGame { remark, ..text::replay(start, words)?.into() }),
        }
    }

    /// The moves to which a search must keep, or none if it may choose freely. They are among `wanted`
    /// if any of those will do.
    pub fn search_moves(&self, wanted: &[Move]) -> Vec<Move> {
        let position = self.game.position();
        if !self.is_refereed {
            return wanted.to_vec();
        }
        let accepted = accepted_placements(position);
        let asked = Vec::from_iter(accepted.iter().copied().filter(|mv| wanted.contains(mv)));
        let courteous = Vec::from_iter(accepted.iter().copied().filter(|&mv| is_courteous(position, mv)));
        let moves = [asked, courteous].into_iter().find(|moves| !moves.is_empty()).unwrap_or(accepted);
        if moves.len() == position.move_list().len() { Vec::new() } else { moves }
    }

    /// How many moves of a search's line the host can replay.
    pub fn replayable(&self, line: &[Move]) -> usize {
        if !self.is_refereed {
            return line.len();
        }
        let mut game = Game::new(self.game.position().as_seen_by_host());
        line.iter().take_while(|&&mv| game.play(mv).is_ok()).count()
    }
}

/// The set-up that the start of a `position` command is, or what there is to say of a position of play.
///
/// After an exchange of bishops, play may show the very pieces of a set-up's last two moves, and hosts
/// reset move numbers. So a set-up is believed only with far more in hand than an exchange gives, or
/// if it goes on from the `earlier` one.
fn recognise(start: &Position, earlier: Option<&Position>) -> Result<Position, Option<Remark>> {
    let placed = start.placed(Color::Black) | start.placed(Color::White);
    let holds_nothing = Color::ALL.into_iter().all(|color| start.hand(color).is_empty());
    if start.in_setup() || holds_nothing || start.move_number() > placed.len() + 1 {
        return Err(None);
    }
    let kit = start.rules().placement().map_or(Hand::EMPTY, |placement| placement.kit);
    let is_early = Color::ALL.into_iter().all(|color| 2 * start.hand(color).len() >= kit.len());
    let continues = earlier.is_some_and(|earlier| is_soon_after(start, earlier));
    match start.as_hosted_setup() {
        Ok(setup) => (is_early || continues).then_some(setup).ok_or(None),
        Err(cause) if continues || has_untouched_kit(start) => Err(Some(Remark::Unhostable(cause))),
        Err(_) => Err(game_set_up_so(start).map(Remark::OtherGame)),
    }
}

/// Whether at most one drop of each side leads from `earlier` to the board of `position`.
fn is_soon_after(position: &Position, earlier: &Position) -> bool {
    earlier.pieces().all(|(square, piece)| position.piece_at(square) == Some(piece))
        && position.occupied().len() <= earlier.occupied().len() + 2
}

/// Whether both kings stand, and a side holds just the other pieces that it has to place.
fn has_untouched_kit(position: &Position) -> bool {
    let Some(placement) = position.rules().placement() else { return false };
    let is_untouched = |color| {
        let hand = position.hand(color);
        !hand.is_empty() && hand.kinds_differing_from(placement.kit).all(|kind| kind == Kind::King)
    };
    Color::ALL.into_iter().any(is_untouched)
        && Color::ALL.into_iter().all(|side| position.royal(side).is_some())
}

/// The game whose set-up begins with these pieces. Of several, the one that has the least to place.
fn game_set_up_so(position: &Position) -> Option<Variant> {
    let is_start_of = |variant: &Variant| {
        let other = Position::from_valid_diagram(&Diagram { rules: variant.rules(), ..position.diagram() });
        has_untouched_kit(&other) && other.as_hosted_setup().is_ok()
    };
    let is_plain = position.variant().plays_as(Variant::default());
    let games = Variant::all().filter(|variant| is_plain && variant.check_hostable().is_ok());
    games.filter(is_start_of).min_by_key(|variant| variant.rules().setup_moves_per_side())
}

/// Replays the host's moves: as placements until the set-up ends or a rule of it is broken.
fn follow<'a>(
    setup: Position,
    words: impl Iterator<Item = Word<'a>>,
) -> Result<HostedGame, PositionLineError> {
    let (mut game, mut remark) = (Game::new(setup), None);
    for word in words {
        let (number, word) = word?;
        let mv = word.parse().map_err(|error| PositionLineError::Syntax(number, error))?;
        let position = game.position();
        if let Some(illegal) = position.check_move(mv).err().filter(|_| position.in_setup()) {
            let broken = || Remark::Broken { variant: position.variant(), number, illegal };
            remark = Some(cornered(position).unwrap_or_else(broken));
            game = Game::new(position.as_seen_by_host());
        }
        game.play(mv).map_err(|error| PositionLineError::Illegal(number, error))?;
    }
    if let Some(cornered) = cornered(game.position()) {
        (game, remark) = (Game::new(game.position().as_seen_by_host()), Some(cornered));
    }
    Ok(HostedGame { is_refereed: game.position().in_setup(), game, remark })
}

fn cornered(position: &Position) -> Option<Remark> {
    let is_cornered = position.in_setup() && accepted_placements(position).is_empty();
    is_cornered.then(|| Remark::Cornered(position.side_to_move(), position.move_number()))
}

/// The placements that the host's rules allow too.
fn accepted_placements(setup: &Position) -> Vec<Move> {
    let as_play = setup.as_seen_by_host();
    setup.legal_moves().into_iter().filter(|&mv| as_play.is_legal(mv)).collect()
}

/// A check would make the host force an answer that the set-up does not ask for. Only a side's last
/// placement gives one that counts under both sets of rules, and even that must leave a placement.
fn is_courteous(setup: &Position, mv: Move) -> bool {
    let next = setup.after(mv);
    !next.as_seen_by_host().in_check()
        || next.placements_left(setup.side_to_move()) == 0 && cornered(&next).is_none()
}
