//! Asking the mate solver, which sees long series of checks that the search prunes away.

use super::Searcher;
use super::value::{self, Value};
use crate::game::Game;
use crate::types::Move;

/// A move at the root that is proved to mate or to allow a mate, and the line that follows it.
pub(super) struct Proof {
    mv: Move,
    rest: Vec<Move>,
}

impl Proof {
    fn value(&self) -> Value {
        let plies = self.rest.len() + 1;
        if plies % 2 == 1 { value::win_in(plies) } else { value::loss_in(plies) }
    }
}

impl Searcher<'_> {
    /// Looks for a mate by the side to move.
    pub(super) fn seek_mate(&mut self, nodes: u64) {
        if self.proved_mate().is_none()
            && let Some(mut line) = self.prove(self.context.game, nodes)
        {
            self.proofs.push(Proof { mv: line.remove(0), rest: line });
        }
    }

    /// Looks for a mate by the opponent after `mv`, and says whether it found a new one.
    pub(super) fn seek_refutation(&mut self, mv: Move, nodes: u64) -> bool {
        if self.proofs.iter().any(|proof| proof.mv == mv) {
            return false;
        }
        let mut game = self.context.game.clone();
        game.play_legal(mv);
        let rest = game.outcome().is_none().then(|| self.prove(&game, nodes)).flatten();
        rest.map(|rest| self.proofs.push(Proof { mv, rest })).is_some()
    }

    fn prove(&mut self, game: &Game, nodes: u64) -> Option<Vec<Move>> {
        self.book_nodes();
        let budget = self.context.budget;
        let nodes = nodes.min(budget.nodes_left());
        let prover = self.prover.as_deref_mut().filter(|_| nodes > 0)?;
        let line = prover.prove(game, nodes, || budget.nodes_until_poll() == 0);
        self.nodes += prover.nodes().min(nodes);
        let last_move = |line: &Vec<Move>| game.position().move_number() + line.len() as u32 - 1;
        line.filter(|line| {
            (1..value::MAX_PLY).contains(&line.len())
                && game.move_limit().is_none_or(|limit| last_move(line) <= limit)
        })
    }

    /// The value of a root move that has just been searched, unless a proof knows better.
    #[cold]
    pub(super) fn by_proofs(&mut self, mv: Move, searched: Value) -> Value {
        let knows_better =
            |proof: &&Proof| proof.mv == mv && (proof.value() - searched) * proof.value().signum() > 0;
        let Some(proof) = self.proofs.iter().find(knows_better) else { return searched };
        self.frames[1].best_line.clone_from(&proof.rest);
        proof.value()
    }

    /// The mate that has been proved for the side to move: its first move and its value.
    pub(super) fn proved_mate(&self) -> Option<(Move, Value)> {
        self.proofs.iter().map(|proof| (proof.mv, proof.value())).find(|&(_, value)| value > 0)
    }
}
