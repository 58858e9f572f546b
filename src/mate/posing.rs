//! Which position of a recorded game is the problem.

use super::futile::Convention;
use crate::game::Game;

#[derive(Debug, thiserror::Error)]
pub(crate) enum NoProblem {
    #[error("it has only {0} moves")]
    TooShort(usize),
    #[error("there is no check before the set-up is finished")]
    InSetup,
}

/// The game after `at` moves. Without that number it is the whole game, unless its moves are a
/// problem's solution.
pub(crate) fn problem_in(game: Game, at: Option<usize>) -> Result<Game, NoProblem> {
    let length = game.moves().len();
    let game = match at {
        Some(count) if count > length => return Err(NoProblem::TooShort(length)),
        Some(count) => game.truncated(count),
        None if is_solution(&game) => game.truncated(0),
        None => game,
    };
    if game.position().in_setup() { Err(NoProblem::InSetup) } else { Ok(game) }
}

/// Whether the moves are all checks and defences. A last check that could only be blocked counts
/// as mate, since a composer leaves futile interpositions out.
fn is_solution(game: &Game) -> bool {
    let all_checks = game.steps().step_by(2).all(|(before, mv)| before.after(mv).in_check());
    let position = game.position();
    all_checks
        && position.in_check()
        && position.side_to_move() != game.start().side_to_move()
        && position.legal_moves().iter().all(|&mv| Convention::default().doubts(position, mv))
}
