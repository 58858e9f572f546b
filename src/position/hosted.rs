//! A set-up as a host of standard shogi shows it: both kings stand, and the other pieces are in hand.

use super::reachable::{self, Unreachable};
use super::{Diagram, Position};
use crate::rules::Variant;
use crate::types::{Color, Kind};

/// Why a host of standard shogi cannot referee a set-up from some position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unhostable {
    #[error("{0} has no pieces to place")]
    NoPlacement(Variant),
    #[error("{0} is not played as standard shogi")]
    OtherPlay(Variant),
    #[error("the sides of {0} do not place in turn and in the open")]
    NotInTurn(Variant),
    #[error("the pieces that are not chosen in {0} would stay in hand")]
    Leftovers(Variant),
    #[error("the kings of {0} cannot be placed first")]
    KingsLate(Variant),
    #[error("{0}'s king must stand on the board")]
    NoKing(Color),
    #[error("with a handicap, one side would have to place twice in a row")]
    Handicap,
    #[error(transparent)]
    Unreachable(#[from] Unreachable),
}

impl Variant {
    /// Whether a host that knows only standard shogi can referee the set-up, as a series of drops.
    pub(crate) fn check_hostable(self) -> Result<(), Unhostable> {
        let placement = self.rules().placement().ok_or(Unhostable::NoPlacement(self))?;
        let kings_must_wait = self.rules().places_kings()
            && placement.kit.kinds().any(|kind| placement.tier(kind) < placement.tier(Kind::King));
        let obstacles = [
            (!self.plays_as(Variant::default()), Unhostable::OtherPlay(self)),
            (placement.consecutive, Unhostable::NotInTurn(self)),
            (placement.choice.is_some(), Unhostable::Leftovers(self)),
            (kings_must_wait, Unhostable::KingsLate(self)),
        ];
        obstacles.into_iter().find(|&(applies, _)| applies).map_or(Ok(()), |(_, obstacle)| Err(obstacle))
    }
}

impl Position {
    /// The same pieces as a position of play, in which a placement is a drop and check counts.
    pub(crate) fn as_seen_by_host(&self) -> Position {
        Position::from_valid_diagram(&Diagram { in_setup: false, ..self.diagram() })
    }

    /// The same pieces as an unfinished set-up that a host can referee to its end.
    pub(crate) fn as_hosted_setup(&self) -> Result<Position, Unhostable> {
        self.variant().check_hostable()?;
        if let Some(color) = Color::ALL.into_iter().find(|&color| self.royal(color).is_none()) {
            return Err(Unhostable::NoKing(color));
        }
        let setup = Position::from_valid_diagram(&Diagram { in_setup: true, ..self.diagram() });
        let [black, white] = Color::ALL.map(|color| setup.placed(color).len() + setup.placements_left(color));
        match reachable::check(&setup) {
            Ok(()) | Err(Unreachable::Turn(_)) if black != white => Err(Unhostable::Handicap),
            checked => Ok(checked.map(|()| setup)?),
        }
    }
}
