//! The library's interface. Whatever is named here must keep working in every later release.

pub use crate::engine::{Engine, EngineError};
pub use crate::game::{Game, Outcome, Reason};
pub use crate::movegen::IllegalMove;
pub use crate::position::{HandicapError, Position, SfenError};
pub use crate::record::{ReadError, Record};
pub use crate::rules::{
    DeclarationRule, DefinitionError, Handicap, ParseHandicapError, ParseVariantError, Variant,
};
pub use crate::search::{Action, Bound, Clock, Control, Decision, Limits, Report, Score};
pub use crate::types::{Color, Kind, Move, Origin, ParseMoveError, Piece, Square};
