//! The rules as plainly as they can be written, sharing nothing with the engine: a list of pieces,
//! every pair of squares tried, and every move made to see whether it is legal.

use std::collections::BTreeMap;
use std::fmt;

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
pub struct Naive {
    game: &'static str,
    size: i32,
    board: [[Option<Piece>; 10]; 10],
    /// The SFEN letter of each piece in either hand.
    hands: Vec<char>,
    black_to_move: bool,
    moves_made: u32,
    setup_length: u32,
}

fn letter(kind: char, black: bool) -> char {
    if black { kind } else { kind.to_ascii_lowercase() }
}

impl Naive {
    pub fn start(game: &'static str, black_first: bool) -> Naive {
        const ARRAY: &[&str] = &["LNSGKGSNL", ".B.....R.", "PPPPPPPPP"];
        // A side's ranks from its back rank, each from its own left.
        let (size, ranks, kit, setup_length): (_, &[&str], _, _) = match game {
            "standard" => (9, ARRAY, "", 0),
            "fuseki" => (9, &[], "KRBGGSSNNLLPPPPPPPPP", 40),
            "free-layout" | "hidden" => (9, &["", "", "PPPPPPPPP"], "KRBGGSSNNLL", 22),
            "free-layout-6x6" => (6, &["", "PPPPPP"], "KRBGSNL", 12),
            "knight-choice" => (9, &["L.SGKGS.L", ".B.....R.", "PPPPPPPPP"], "NNHHMM", 4),
            "masked-king" | "replacement-king" => (9, ARRAY, "", 2),
            _ => panic!("no naive rules for {game}"),
        };
        let hands = kit.chars().chain(kit.to_lowercase().chars()).collect();
        let board = [[None; 10]; 10];
        let mut start =
            Naive { game, size, board, hands, black_to_move: black_first, moves_made: 0, setup_length };
        for (rank, row) in (1..).zip(ranks) {
            for (column, kind) in (1..).zip(row.chars()).filter(|&(_, kind)| kind != '.') {
                start.add((size + 1 - column, size + 1 - rank), kind, true);
                start.add((column, rank), kind, false);
            }
        }
        start
    }

    fn chooses_royal(&self) -> bool {
        matches!(self.game, "masked-king" | "replacement-king")
    }

    pub fn in_setup(&self) -> bool {
        self.moves_made < self.setup_length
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
        self.own_rank(square) >= if self.size == 6 { 6 } else { 7 }
    }

    fn is_dead(&self, kind: char, square: Square) -> bool {
        let ranks_ahead = self.size - self.own_rank(square);
        (matches!(kind, 'P' | 'L') && ranks_ahead == 0) || (kind == 'N' && ranks_ahead < 2)
    }

    fn has_pawn_on_file(&self, file: i32) -> bool {
        self.pieces(self.black_to_move).any(|(square, p)| square.0 == file && p.kind == 'P' && !p.promoted)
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
                {
                    continue;
                }
                if piece.promoted || !self.is_dead(piece.kind, to) {
                    moves.push(Move::Board { from, to, promotes: false });
                }
                if !piece.promoted && !"GK".contains(piece.kind) && (self.in_zone(from) || self.in_zone(to)) {
                    moves.push(Move::Board { from, to, promotes: true });
                }
            }
        }
        moves
    }

    /// Every held kind on every empty square, but for dead pieces and second pawns.
    fn drops(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for kind in HAND_ORDER.chars().filter(|&kind| self.holds(kind)) {
            for to in self.squares().filter(|&to| self.at(to).is_none() && !self.is_dead(kind, to)) {
                if kind != 'P' || !self.has_pawn_on_file(to.0) {
                    moves.push(Move::Drop { kind, to });
                }
            }
        }
        moves
    }

    fn setup_moves(&self) -> Vec<Move> {
        let ours = || self.pieces(self.black_to_move);
        match self.game {
            "masked-king" => ours().map(|(to, piece)| Move::Drop { kind: piece.kind, to }).collect(),
            "replacement-king" => {
                let (from, _) = ours().find(|(_, piece)| piece.kind == 'K').unwrap();
                ours()
                    .filter(|&(to, _)| to != from)
                    .map(|(to, _)| Move::Board { from, to, promotes: false })
                    .collect()
            }
            _ => {
                let mut moves = self.drops();
                moves.retain(|&mv| matches!(mv, Move::Drop { kind, to } if self.may_place(kind, to)));
                let safe: Vec<Move> =
                    moves.iter().copied().filter(|&mv| !self.after(mv).is_exposed()).collect();
                if safe.is_empty() { moves } else { safe }
            }
        }
    }

    fn may_place(&self, kind: char, to: Square) -> bool {
        let rank = self.own_rank(to);
        match self.game {
            "fuseki" => {
                let is_free = |s: &Square| s.0 == to.0 && self.own_rank(*s) <= 4 && self.at(*s).is_none();
                rank <= 4
                    && (kind == 'P'
                        || self.has_pawn_on_file(to.0)
                        || self.squares().filter(is_free).count() > 1)
            }
            "free-layout-6x6" => rank == 1 && (!"RB".contains(kind) || (self.holds('R') && self.holds('B'))),
            "knight-choice" => rank == 1 && (to.0 == 2 || to.0 == 8),
            _ => rank <= 2,
        }
    }

    pub fn after(&self, mv: Move) -> Naive {
        let (mut next, us) = (self.clone(), self.black_to_move);
        let crowned = |square| self.at(square).map(|piece| Piece { royal: true, ..piece });
        match mv {
            Move::Drop { to, .. } if self.in_setup() && self.chooses_royal() => next.set(to, crowned(to)),
            Move::Drop { kind, to } => {
                next.hands.remove(self.hands.iter().position(|&held| held == letter(kind, us)).unwrap());
                next.add(to, kind, us);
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
        if next.moves_made == self.setup_length {
            next.hands.clear();
        }
        let keeps_turn = self.game == "hidden" && next.in_setup() && next.moves_made != 11;
        next.black_to_move = if keeps_turn { us } else { !us };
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
