//! The rules as plainly as they can be written, sharing nothing with the engine: a list of pieces,
//! every pair of squares tried, and every move made to see whether it is legal.

use std::collections::BTreeMap;
use std::fmt;

use crate::spec::Spec;

/// File and rank, both from 1.
type Square = (i32, i32);

const HAND_ORDER: &str = "KRBGSNHMLP";

#[derive(Clone, Copy)]
struct Piece {
    kind: char,
    black: bool,
    promoted: bool,
    royal: bool,
}

#[derive(Clone, Copy)]
pub enum Move {
    Board { from: Square, to: Square, promotes: bool },
    Drop { kind: char, to: Square },
}

#[derive(Clone)]
pub struct Naive<'a> {
    spec: &'a Spec,
    size: i32,
    board: [[Option<Piece>; 10]; 10],
    /// The SFEN letter of each piece in either hand.
    hands: Vec<char>,
    black_to_move: bool,
    moves_made: u32,
    /// The turns of the set-up that are still to come, the next one last: whether it is Black's, and
    /// whether it is a placement.
    turns: Vec<(bool, bool)>,
    black_first: bool,
    /// The letters of the pieces placed so far.
    placed: Vec<char>,
}

fn letter(kind: char, black: bool) -> char {
    if black { kind } else { kind.to_ascii_lowercase() }
}

impl<'a> Naive<'a> {
    /// White lacks the pieces `given` of those to place.
    pub fn start(spec: &'a Spec, black_first: bool, given: &str) -> Naive<'a> {
        let whites = given.chars().fold(spec.place.clone(), |kit, kind| kit.replacen(kind, "", 1));
        let placements = |black| {
            let kit = if black { &spec.place } else { &whites };
            let optional = kit.chars().filter(|&kind| spec.choose_among.contains(kind)).count();
            kit.len() - optional + optional.min(spec.choose_count)
        };
        let sides = [black_first, !black_first];
        let mut numbered =
            sides.map(|black| Vec::from_iter((0..placements(black)).map(|n| (n, black)))).concat();
        if !spec.consecutive && !spec.secret {
            numbered.sort_by_key(|&(number, _)| number);
        }
        let choices = sides.into_iter().filter(|_| spec.royal != "king").map(|black| (black, false));
        let turns = Vec::from_iter(numbered.iter().map(|&(_, black)| (black, true)).chain(choices).rev());
        let size = spec.size;
        let mut start = Naive {
            spec,
            size,
            board: [[None; 10]; 10],
            hands: spec.place.chars().chain(whites.to_lowercase().chars()).collect(),
            black_to_move: turns.last().map_or(black_first, |turn| turn.0),
            moves_made: 0,
            turns,
            black_first,
            placed: Vec::new(),
        };
        for (rank, row) in (1..).zip(&spec.ranks) {
            for (column, kind) in (1..).zip(row.chars()).filter(|&(_, kind)| kind != '.') {
                start.add((size + 1 - column, size + 1 - rank), kind, true);
                start.add((column, rank), kind, false);
            }
        }
        start
    }

    fn chooses_royal(&self) -> bool {
        self.spec.royal != "king"
    }

    pub fn in_setup(&self) -> bool {
        !self.turns.is_empty()
    }

    fn is_placing(&self) -> bool {
        self.turns.last().is_some_and(|turn| turn.1)
    }

    fn at(&self, (file, rank): Square) -> Option<Piece> {
        self.board[file as usize][rank as usize]
    }

    fn set(&mut self, (file, rank): Square, piece: Option<Piece>) {
        self.board[file as usize][rank as usize] = piece;
    }

    fn add(&mut self, square: Square, kind: char, black: bool) {
        let royal = kind == 'K' && !self.chooses_royal();
        self.set(square, Some(Piece { kind, black, promoted: false, royal }));
    }

    fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let size = self.size;
        (0..size * size).map(move |index| (index / size + 1, index % size + 1))
    }

    fn pieces(&self, black: bool) -> impl Iterator<Item = (Square, Piece)> {
        self.squares().filter_map(move |square| Some((square, self.at(square).filter(|p| p.black == black)?)))
    }

    /// The rank as the side to move counts it, from its back rank.
    fn own_rank(&self, (_, rank): Square) -> i32 {
        if self.black_to_move { self.size + 1 - rank } else { rank }
    }

    fn in_zone(&self, square: Square) -> bool {
        self.own_rank(square) > self.size - self.spec.promotion_ranks
    }

    fn may_promote(&self, piece: Piece, from: Square, to: Square) -> bool {
        let never = piece.promoted
            || "GK".contains(piece.kind)
            || ("HM".contains(piece.kind) && !self.spec.horses_promote)
            || (piece.royal && !self.spec.royal_promotes);
        let is_rescued = self.spec.dead_knight == "promotes" && piece.kind == 'N' && self.is_dead('N', to);
        !never && (self.in_zone(from) || self.in_zone(to) || is_rescued)
    }

    fn is_dead(&self, kind: char, square: Square) -> bool {
        let ranks_ahead = self.size - self.own_rank(square);
        let knight_is_stuck = kind == 'N' && ranks_ahead == 1 && self.spec.dead_knight != "allowed";
        ("PLN".contains(kind) && ranks_ahead == 0) || knight_is_stuck
    }

    fn has_on_file(&self, kinds: &str, file: i32) -> bool {
        let counts = |p: Piece| {
            kinds.contains(p.kind)
                && !p.promoted
                && (!p.royal || p.kind == 'K' || self.spec.royal_pawn_bars_drops)
        };
        self.pieces(self.black_to_move).any(|(square, piece)| square.0 == file && counts(piece))
    }

    fn holds(&self, kind: char) -> bool {
        self.hands.contains(&letter(kind, self.black_to_move))
    }

    fn attacks(&self, piece: Piece, from: Square, to: Square) -> bool {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let (sideways, forward) = (dx.abs(), if piece.black { -dy } else { dy });
        let distance = sideways.max(forward.abs());
        let is_empty = |x, y| self.at((from.0 + x, from.1 + y)).is_none();
        let is_clear = || distance > 0 && (1..distance).all(|i| is_empty(i * dx.signum(), i * dy.signum()));
        let (step, jump) = (distance == 1, (dx * dy).abs() == 2);
        let (straight, diagonal) = (dx == 0 || dy == 0, dx.abs() == dy.abs());
        match piece.kind {
            'K' => step,
            'R' => (straight && is_clear()) || (piece.promoted && step),
            'B' => (diagonal && is_clear()) || (piece.promoted && step),
            kind if kind == 'G' || piece.promoted => step && (straight || forward == 1),
            'S' => step && (diagonal || forward == 1),
            'N' => sideways == 1 && forward == 2,
            'H' => jump && is_empty(dx / 2, dy / 2),
            'M' => jump && is_empty(dx.signum(), dy.signum()),
            'L' => sideways == 0 && forward > 0 && is_clear(),
            _ => sideways == 0 && forward == 1,
        }
    }

    fn royal_is_attacked(&self, black: bool) -> bool {
        let royal = self.pieces(black).find(|(_, piece)| piece.royal);
        royal.is_some_and(|(to, _)| self.pieces(!black).any(|(from, piece)| self.attacks(piece, from, to)))
    }

    pub fn in_check(&self) -> bool {
        !self.in_setup() && self.royal_is_attacked(self.black_to_move)
    }

    /// Whether play has begun with the waiting side in check.
    pub fn is_exposed(&self) -> bool {
        !self.in_setup() && self.royal_is_attacked(!self.black_to_move)
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        if self.in_setup() {
            return self.setup_moves();
        }
        let mut moves =
            if self.is_exposed() { Vec::new() } else { [self.board_moves(), self.drops()].concat() };
        moves.retain(|&mv| {
            let next = self.after(mv);
            let is_pawn_drop = matches!(mv, Move::Drop { kind: 'P', .. });
            !(next.is_exposed() || (is_pawn_drop && next.in_check() && next.legal_moves().is_empty()))
        });
        moves
    }

    fn board_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for (from, piece) in self.pieces(self.black_to_move) {
            for to in self.squares() {
                if !self.attacks(piece, from, to)
                    || self.at(to).is_some_and(|other| other.black == piece.black)
                    || (piece.royal && !self.spec.royal_passes_attacks && self.passes_attack(from, to))
                {
                    continue;
                }
                if piece.promoted || !self.is_dead(piece.kind, to) {
                    moves.push(Move::Board { from, to, promotes: false });
                }
                if self.may_promote(piece, from, to) {
                    moves.push(Move::Board { from, to, promotes: true });
                }
            }
        }
        moves
    }

    /// Whether the royal piece would be attacked if it stopped short on its way.
    fn passes_attack(&self, from: Square, to: Square) -> bool {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let stops = (1..dx.abs().max(dy.abs())).map(|i| (from.0 + i * dx.signum(), from.1 + i * dy.signum()));
        (dx * dy).abs() != 2
            && stops.into_iter().any(|to| self.after(Move::Board { from, to, promotes: false }).is_exposed())
    }

    /// Every held kind on every empty square, but for dead pieces and second pawns.
    fn drops(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for kind in HAND_ORDER.chars().filter(|&kind| self.holds(kind)) {
            for to in self.squares().filter(|&to| self.at(to).is_none() && !self.is_dead(kind, to)) {
                if kind != 'P' || !self.has_on_file("P", to.0) {
                    moves.push(Move::Drop { kind, to });
                }
            }
        }
        moves
    }

    fn setup_moves(&self) -> Vec<Move> {
        let ours = || self.pieces(self.black_to_move);
        let heirs = || ours().filter(|(_, piece)| self.spec.royal_kinds.contains(piece.kind));
        let mut moves = self.drops();
        if self.is_placing() {
            moves.retain(|&mv| matches!(mv, Move::Drop { kind, to } if self.may_place(kind, to)));
        } else if self.spec.royal == "named" {
            moves = heirs().map(|(to, piece)| Move::Drop { kind: piece.kind, to }).collect();
        } else {
            let (from, _) = ours().find(|(_, piece)| piece.kind == 'K').unwrap();
            let others = heirs().filter(|&(to, _)| to != from);
            moves = others.map(|(to, _)| Move::Board { from, to, promotes: false }).collect();
        }
        let is_blind = self.spec.secret && self.is_placing();
        let safe: Vec<Move> = moves.iter().copied().filter(|&mv| !self.after(mv).is_exposed()).collect();
        if safe.is_empty() || is_blind || !self.spec.shield_royal { moves } else { safe }
    }

    fn may_place(&self, kind: char, to: Square) -> bool {
        let (spec, us) = (self.spec, self.black_to_move);
        let is_setup_square = |square: Square| {
            let column = if us { self.size + 1 - square.0 } else { square.0 };
            spec.zone.contains(&(column, self.own_rank(square))) && self.at(square).is_none()
        };
        let chosen =
            self.placed.iter().filter(|&&p| spec.choose_among.chars().any(|kind| letter(kind, us) == p));
        let has_chosen = chosen.count() == spec.choose_count;
        let is_left = |&kind: &char| self.holds(kind) && !(spec.choose_among.contains(kind) && has_chosen);
        let left = || HAND_ORDER.chars().filter(is_left);
        let is_too_early = (!spec.place_first.contains(kind)
            && left().any(|other| spec.place_first.contains(other)))
            || (spec.place_last.contains(kind) && left().any(|other| !spec.place_last.contains(other)));
        let shares_file = spec.one_per_file.contains(kind) && self.has_on_file(&spec.one_per_file, to.0);
        let leaves_room_for_pawns = || {
            let is_open = |&file: &i32| {
                !self.has_on_file("P", file)
                    && (1..=self.size).any(|rank| (file, rank) != to && is_setup_square((file, rank)))
            };
            (1..=self.size).filter(is_open).count()
                >= self.hands.iter().filter(|&&p| p == letter('P', us)).count()
        };
        is_setup_square(to)
            && is_left(&kind)
            && !is_too_early
            && !shares_file
            && (kind == 'P' || leaves_room_for_pawns())
    }

    pub fn after(&self, mv: Move) -> Naive<'a> {
        let (mut next, us) = (self.clone(), self.black_to_move);
        let crowned = |square| self.at(square).map(|piece| Piece { royal: true, ..piece });
        match mv {
            Move::Drop { to, .. } if self.in_setup() && !self.is_placing() => next.set(to, crowned(to)),
            Move::Drop { kind, to } => {
                next.hands.remove(self.hands.iter().position(|&held| held == letter(kind, us)).unwrap());
                next.add(to, kind, us);
                next.placed.extend(self.in_setup().then_some(letter(kind, us)));
            }
            Move::Board { from, to, .. } if self.in_setup() => {
                next.set(from, crowned(to));
                next.set(to, self.at(from));
            }
            Move::Board { from, to, promotes } => {
                next.hands.extend(self.at(to).map(|captured| letter(captured.kind, us)));
                next.set(
                    to,
                    self.at(from).map(|piece| Piece { promoted: piece.promoted || promotes, ..piece }),
                );
                next.set(from, None);
            }
        }
        next.moves_made += 1;
        next.black_to_move = match (next.turns.pop(), next.turns.last()) {
            (None, _) => !us,
            (Some(_), Some(turn)) => turn.0,
            (Some(_), None) => {
                next.hands.clear();
                next.placed.clear();
                self.black_first
            }
        };
        next
    }

    /// The points of the side to move, if it meets every other condition of the declaration.
    pub fn declaration_points(&self) -> Option<usize> {
        let us = self.black_to_move;
        let entered = self.pieces(us).filter(|&(square, _)| self.in_zone(square));
        let (kings, others): (Vec<char>, Vec<char>) =
            entered.map(|(_, piece)| piece.kind).partition(|&kind| kind == 'K');
        let held = self.hands.iter().filter(|held| held.is_uppercase() == us);
        let points = others.iter().chain(held).map(|&kind| if "RBrb".contains(kind) { 5 } else { 1 }).sum();
        let exists = self.size == 9 && !self.chooses_royal();
        (exists && kings.len() == 1 && others.len() >= 10 && !self.in_check()).then_some(points)
    }

    fn rank_text(&self, rank: i32) -> String {
        let cell = |file| match self.at((file, rank)) {
            None => ".".to_owned(),
            Some(piece) => {
                let plus = if piece.promoted { "+" } else { "" };
                let mark = if piece.royal && self.chooses_royal() { "!" } else { "" };
                format!("{plus}{}{mark}", letter(piece.kind, piece.black))
            }
        };
        let cells: String = (1..=self.size).rev().map(cell).collect();
        (1..=9).rev().fold(cells, |text, gap| text.replace(&".".repeat(gap), &gap.to_string()))
    }

    pub fn sfen(&self) -> String {
        let board: Vec<String> = (1..=self.size).map(|rank| self.rank_text(rank)).collect();
        let mut counts = BTreeMap::new();
        for &held in &self.hands {
            *counts
                .entry((held.is_lowercase(), HAND_ORDER.find(held.to_ascii_uppercase()), held))
                .or_insert(0) += 1;
        }
        let entry = |((_, _, held), count): ((_, _, char), u32)| {
            if count > 1 { format!("{count}{held}") } else { held.into() }
        };
        let hands: String =
            if counts.is_empty() { "-".into() } else { counts.into_iter().map(entry).collect() };
        let (side, setup) =
            (if self.black_to_move { "b" } else { "w" }, if self.in_setup() { " setup" } else { "" });
        format!("{} {side} {hands} {}{setup}", board.join("/"), self.moves_made + 1)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |(file, rank): Square| format!("{file}{}", char::from(b'a' + rank as u8 - 1));
        match *self {
            Move::Drop { kind, to } => write!(f, "{kind}*{}", name(to)),
            Move::Board { from, to, promotes } => {
                write!(f, "{}{}{}", name(from), name(to), if promotes { "+" } else { "" })
            }
        }
    }
}
