//! A game of self-play, and its bytes in a data file.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::detour::Detour;
use crate::position::Position;
use crate::rules::Variant;
use crate::types::{Color, Move};

/// In the variant's byte: that a hash of the recipe follows the fixed fields.
const HAS_RECIPE: u8 = 0x80;
/// In place of a built-in game's index: that a definition follows.
const DEFINED: u8 = 0x7f;
const NO_WINNER: u8 = 2;
/// In place of a searched move and its score: that the rest are detours.
const DETOURS_FOLLOW: [u8; 4] = [0; 4];

/// One game of self-play, from the start of its variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayedGame {
    /// The run's seed and the game's number in it, by which a run is resumed.
    pub seed: u64,
    pub number: u32,
    /// A hash of the run's other settings. Version 1 had none.
    pub recipe: Option<u32>,
    pub variant: Variant,
    pub first_mover: Color,
    pub winner: Option<Color>,
    /// The set-up and the moves made for variety. They have no scores.
    pub opening: Vec<Move>,
    /// The searched moves, each with its mover's score.
    pub moves: Vec<(Move, i16)>,
    /// In the order of their plies.
    pub detours: Vec<Detour>,
}

impl PlayedGame {
    /// Shows each searched move with its position and score.
    pub fn replay(&self, mut visit: impl FnMut(&Position, Move, i16)) {
        let mut position = Position::start(self.variant, self.first_mover);
        self.opening.iter().for_each(|&mv| position.apply(mv));
        for &(mv, score) in &self.moves {
            visit(&position, mv, score);
            position.apply(mv);
        }
    }

    /// Shows the end and the score of each of these detours of the game that is legal.
    pub(super) fn follow<'a>(
        &self,
        detours: impl IntoIterator<Item = &'a Detour>,
        mut visit: impl FnMut(&Position, i16),
    ) {
        let (mut detours, mut ply) = (detours.into_iter().peekable(), 0);
        self.replay(|position, _, _| {
            while let Some(detour) = detours.next_if(|detour| detour.ply == ply) {
                detour.end(position).inspect(|end| visit(end, detour.score));
            }
            ply += 1;
        });
    }

    /// The same for two games of the same moves, however many of them were searched.
    pub(super) fn course(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.variant, self.first_mover).hash(&mut hasher);
        self.opening.iter().chain(self.moves.iter().map(|(mv, _)| mv)).for_each(|mv| mv.hash(&mut hasher));
        hasher.finish()
    }

    fn is_legal(&self) -> bool {
        let (mut position, mut detours) =
            (Position::start(self.variant, self.first_mover), self.detours.iter().peekable());
        self.opening.iter().all(|&mv| apply_if_legal(&mut position, mv))
            && self.moves.iter().zip(0..).all(|(&(mv, _), ply)| {
                let mut from_here = std::iter::from_fn(|| detours.next_if(|detour| detour.ply == ply));
                !position.in_setup()
                    && from_here.all(|detour| detour.end(&position).is_some())
                    && apply_if_legal(&mut position, mv)
            })
            && detours.next().is_none()
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let index = self.variant.built_in_index();
        let mut body = Vec::from(self.seed.to_le_bytes());
        body.extend(self.number.to_le_bytes());
        body.push(index.unwrap_or(DEFINED) | self.recipe.map_or(0, |_| HAS_RECIPE));
        body.extend([self.first_mover as u8, self.winner.map_or(NO_WINNER, |color| color as u8)]);
        body.push(u8::try_from(self.opening.len()).expect("an opening is short"));
        body.extend(self.recipe.into_iter().flat_map(u32::to_le_bytes));
        if index.is_none() {
            body.extend(self.variant.definition().bytes().chain([0]));
        }
        body.extend(self.opening.iter().flat_map(|mv| mv.bits().to_le_bytes()));
        body.extend(
            self.moves
                .iter()
                .flat_map(|&(mv, score)| [mv.bits().to_le_bytes(), score.to_le_bytes()])
                .flatten(),
        );
        if !self.detours.is_empty() {
            body.extend(DETOURS_FOLLOW);
            self.detours.iter().for_each(|detour| detour.encode(&mut body));
        }
        body
    }

    /// A test that most bytes fail which are not a game's, for less than a checksum costs.
    pub(super) fn may_start(body: &[u8]) -> bool {
        matches!(body.get(13..15), Some([0..=1, 0..=NO_WINNER]))
    }

    /// `None` unless the bytes are a legal game.
    pub(super) fn decode(body: &[u8]) -> Option<PlayedGame> {
        let (&seed, body) = body.split_first_chunk()?;
        let (&number, body) = body.split_first_chunk()?;
        let (&[kind, first_mover, winner, opening_length], mut body) = body.split_first_chunk()?;
        let recipe = match kind & HAS_RECIPE {
            0 => None,
            _ => Some(u32::from_le_bytes(body.split_off(..4)?.try_into().ok()?)),
        };
        let variant = match kind & !HAS_RECIPE {
            DEFINED => {
                let text = std::ffi::CStr::from_bytes_until_nul(body).ok()?.to_str().ok()?;
                body = &body[text.len() + 1..];
                Variant::from_definition(text).ok()?
            }
            index => Variant::built_in().nth(index.into())?,
        };
        let opening = body.split_off(..2 * usize::from(opening_length))?;
        let (mut moves, mut detours) = (Vec::new(), Vec::new());
        while !body.is_empty() {
            match body.split_off(..4)?.try_into().ok()? {
                DETOURS_FOLLOW => break,
                [a, b, c, d] => moves.push((read_move([a, b])?, i16::from_le_bytes([c, d]))),
            }
        }
        while !body.is_empty() {
            detours.push(Detour::decode(&mut body)?);
        }
        // A corpus holds millions.
        moves.shrink_to_fit();
        detours.shrink_to_fit();
        let game = PlayedGame {
            seed: u64::from_le_bytes(seed),
            number: u32::from_le_bytes(number),
            recipe,
            variant,
            first_mover: *Color::ALL.get(usize::from(first_mover))?,
            winner: *[Some(Color::Black), Some(Color::White), None].get(usize::from(winner))?,
            opening: opening.as_chunks().0.iter().map(|&bytes| read_move(bytes)).collect::<Option<_>>()?,
            moves,
            detours,
        };
        game.is_legal().then_some(game)
    }
}

/// Whether it was legal.
pub(super) fn apply_if_legal(position: &mut Position, mv: Move) -> bool {
    position.is_legal(mv).then(|| position.apply(mv)).is_some()
}

pub(super) fn read_move(bytes: [u8; 2]) -> Option<Move> {
    Move::from_bits(u16::from_le_bytes(bytes))
}

#[cfg(test)]
impl PlayedGame {
    /// A game of standard shogi that White won, with every score zero.
    pub(super) fn of_moves(moves: &[&str]) -> PlayedGame {
        PlayedGame {
            seed: 7,
            number: 3,
            recipe: Some(11),
            variant: Variant::Standard,
            first_mover: Color::Black,
            winner: Some(Color::White),
            opening: Vec::new(),
            moves: moves.iter().map(|mv| (mv.parse().unwrap(), 0)).collect(),
            detours: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_survives_its_bytes_unless_a_move_is_illegal() {
        let game = PlayedGame::of_moves(&["7g7f", "3c3d"]);
        assert_eq!(PlayedGame::decode(&game.encode()), Some(game));
        assert_eq!(PlayedGame::decode(&PlayedGame::of_moves(&["7g7f", "7f7e"]).encode()), None);
    }

    fn stored(detours: Vec<Detour>) -> (PlayedGame, Vec<u8>) {
        let game = PlayedGame { detours, ..PlayedGame::of_moves(&["7g7f", "3c3d"]) };
        let body = game.encode();
        (game, body)
    }

    #[test]
    fn detours_are_read_back_unless_one_is_cut() {
        let (game, body) =
            stored(vec![Detour::of_moves(0, &["2g2f"], 0), Detour::of_moves(1, &["8c8d", "2g2f"], -7)]);
        assert_eq!(PlayedGame::decode(&body), Some(game));
        assert!((1..9).all(|cut| PlayedGame::decode(&body[..body.len() - cut]).is_none()));
    }

    #[test]
    fn a_detour_that_the_game_cannot_take_is_refused() {
        let legal = Detour::of_moves(1, &["8c8d"], 0);
        for (ply, route) in [(1, &["8c8d", "7g7f"][..]), (2, &["2g2f"]), (0, &["2g2f"])] {
            let (_, body) = stored(vec![legal.clone(), Detour::of_moves(ply, route, 0)]);
            assert_eq!(PlayedGame::decode(&body), None, "{ply} {route:?}");
        }
    }
}
