//! Which inputs differ between two positions. Those of one position are its difference from an empty board.

use super::{
    HAND_INPUTS, HAND_STARTS, HANDS_START, Input, Inputs, Pair, Place, SEEN_PRESSURES, STARTS, TRAITS_START,
    View,
};
use crate::eval::nnue::snapshot::{Snapshot, differing_bytes};
use crate::eval::nnue::traits::{QUESTIONS, TRAIT_COUNT};
use crate::position::Position;
use crate::types::{Bitboard, Color, Square};

/// Takes note of the inputs that the views of a position lose and gain.
pub(in crate::eval::nnue) trait Tally {
    /// Does nothing unless it `applies`, which is too hard to predict for a branch.
    fn note(&mut self, is_gained: bool, inputs: Pair, applies: bool);
}

/// Keeps those gained.
impl Tally for [Inputs; 2] {
    #[inline(always)]
    fn note(&mut self, is_gained: bool, inputs: Pair, applies: bool) {
        if is_gained && applies {
            self.iter_mut().zip(inputs.halves()).for_each(|(list, input)| list.push(input));
        }
    }
}

/// From one position to another.
pub(in crate::eval::nnue) struct Change<'a> {
    /// Before and after.
    snapshots: [&'a Snapshot; 2],
    /// The squares whose content differs, and those whose content or pressure does.
    moved: Bitboard,
    touched: Bitboard,
}

impl<'a> Change<'a> {
    #[inline(always)]
    pub fn new(before: &'a Snapshot, now: &'a Snapshot) -> Change<'a> {
        let moved = Bitboard::from_bits(differing_bytes(&before.contents, &now.contents));
        let touched = moved | Bitboard::from_bits(differing_bytes(&before.pressures, &now.pressures));
        Change { snapshots: [before, now], moved, touched }
    }

    /// Visits the input lost and the one gained on each square of a view's court that was touched.
    #[inline(always)]
    pub fn tally_court(&self, view: &View, mut visit: impl FnMut([Input; 2])) {
        for square in self.touched & view.court {
            visit(self.snapshots.map(|snapshot| view.court_input(snapshot, square)));
        }
    }

    /// The inputs that Black's view and White's lose and gain outside the courts. Some may be both.
    #[inline(always)]
    pub fn tally(&self, [black, white]: [&View; 2], tally: &mut impl Tally) {
        let ([before, now], small) = (self.snapshots, usize::from(black.small));
        let sides = [(false, before), (true, now)];
        let placed = |square: Square, part: fn(Place) -> u8| {
            Pair::new(part(black.places[square]).into(), part(white.places[square]).into())
        };
        for square in self.moved {
            let (place, offset) = (placed(square, |it| it.square), placed(square, |it| it.offset));
            for (is_gained, snapshot) in sides {
                let content = usize::from(snapshot.contents[square.index()]);
                tally.note(is_gained, STARTS.squares[small][content] + place, content != 0);
                tally.note(is_gained, STARTS.offsets[content] + offset, content != 0);
            }
        }
        for square in self.touched & (now.occupied() | before.occupied()) {
            let band = placed(square, |it| it.band);
            for (is_gained, snapshot) in sides {
                let content = usize::from(snapshot.contents[square.index()]);
                let strain = SEEN_PRESSURES.0[usize::from(snapshot.pressures[square.index()])];
                tally.note(is_gained, STARTS.strains[content] + band + strain, content != 0);
            }
        }
        let changed = |owner: Color| differing_bytes(&before.traits[owner].0, &now.traits[owner].0) as u64;
        let mut questions = changed(Color::Black) | changed(Color::White) << QUESTIONS;
        while questions != 0 {
            let bit = questions.trailing_zeros() as usize;
            let (owner, question) = (Color::ALL[bit / QUESTIONS], bit % QUESTIONS);
            let start = Pair::by_owner(owner, TRAITS_START - 1, TRAITS_START - 1 + TRAIT_COUNT);
            for (is_gained, snapshot) in sides {
                let answer = snapshot.traits[owner].0[question];
                tally.note(is_gained, start + Pair::both(answer.into()), answer != 0);
            }
            questions &= questions - 1;
        }
        for owner in Color::ALL {
            let start = HANDS_START + 2 * small * HAND_INPUTS;
            let start = Pair::by_owner(owner, start, start + HAND_INPUTS);
            for kind in now.hands[owner].kinds_differing_from(before.hands[owner]) {
                let (had, has) = (before.hands[owner].count(kind), now.hands[owner].count(kind));
                for count in had.min(has)..had.max(has) {
                    let inputs = start + Pair::both(HAND_STARTS[kind.index()] + usize::from(count));
                    tally.note(false, inputs, had > has);
                    tally.note(true, inputs, has > had);
                }
            }
        }
    }
}

/// Every input that a position of play sets: as the side to move sees it, and as the other does.
#[inline(always)]
pub(crate) fn active_inputs(position: &Position) -> [Inputs; 2] {
    let snapshot = Snapshot::of(position);
    let views = Color::ALL.map(|viewer| &View::all()[View::index(position, viewer)]);
    let mut lists = views.map(|view| view.frame_inputs(&snapshot));
    Change::new(&Snapshot::blank(), &snapshot).tally(views, &mut lists);
    lists.rotate_left(position.side_to_move().index());
    lists
}
