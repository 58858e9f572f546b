//! The network's inputs. Changing their layout needs a new version of the network format.
//!
//! Each side sees the board from its own seat, mirrored so that its royal piece is on the right.
//! A piece sets three inputs: one for its square, one for its offset from the viewer's royal piece,
//! and one for how it is attacked and defended. Offsets let what is learned about one castle or
//! attack serve on every square.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::snapshot::{PRESSURES, ROYAL_FLAG, Snapshot, differing_bytes};
use super::traits::{MAX_TRAITS, QUESTIONS, TRAIT_COUNT};
use crate::eval::coverage::LEVELS;
use crate::position::Position;
use crate::types::{Bitboard, Color, Kind, Piece, Square};

/// Kinds that the network tells apart. The promoted minor pieces, except the pawn, share one.
const CLASSES: usize = 14;
const CLASS_OF_KIND: [usize; Kind::COUNT] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 11, 11, 12, 13, 11, 11];
/// The viewer's pieces, then the opponent's.
const PLANES: usize = 2 * CLASSES;

/// Boards up to this size are laid on planes of this size, and larger ones on 9x9.
const SMALL_SIZE: u8 = 6;
const SMALL_SQUARES: usize = (SMALL_SIZE * SMALL_SIZE) as usize;
const LEAST_SIZE: u8 = 5;
/// The royal piece is on one of five files, so another lies from 4 files right to 8 files left.
const OFFSET_FILES: usize = 13;
const OFFSET_RANKS: usize = 17;
const OFFSETS: usize = OFFSET_FILES * OFFSET_RANKS;

/// One input for the first piece held of a kind, one for the second, and so on.
const HAND_STARTS: [usize; Kind::HELD_COUNT] = [0, 18, 22, 26, 30, 32, 34, 38, 42, 46];
const HAND_INPUTS: usize = 48;

/// What a piece's input makes of its square's pressure: up to two attackers a side, and both flags.
const STRAINS: usize = 3 * 3 * 4;
/// The far third of the board, the middle and the near third.
const BANDS: usize = 3;
/// The squares up to two steps from the viewer's royal piece, and the states of one: vacant, the
/// viewer's or the opponent's, by both sides' attackers.
const COURT_SQUARES: usize = 25;
const COURT_STATES: usize = 3 * LEVELS * LEVELS;

/// The first two inputs say which size of plane is in use, and serve as the hidden layer's bias.
pub(crate) const BIAS_INPUTS: usize = 2;
const LARGE_SQUARES_START: usize = BIAS_INPUTS;
/// On 9x9, royal pieces have planes of their own after the others'.
const SMALL_SQUARES_START: usize = LARGE_SQUARES_START + 2 * PLANES * Square::COUNT;
const OFFSETS_START: usize = SMALL_SQUARES_START + PLANES * SMALL_SQUARES;
/// The opposing royal piece has one more plane of offsets, whatever its kind.
const HANDS_START: usize = OFFSETS_START + (PLANES + 1) * OFFSETS;
/// Version 1 of the format had the inputs up to here.
pub(crate) const VERSION_1_INPUTS: usize = HANDS_START + 4 * HAND_INPUTS;
const STRAINS_START: usize = VERSION_1_INPUTS;
const COURT_START: usize = STRAINS_START + PLANES * BANDS * STRAINS;
const TRAITS_START: usize = COURT_START + COURT_SQUARES * COURT_STATES;
pub(crate) const INPUT_COUNT: usize = TRAITS_START + 2 * TRAIT_COUNT;

/// The board's input, three for each of 40 pieces, the court and the traits.
pub(super) const MAX_ACTIVE: usize = 1 + 3 * 40 + COURT_SQUARES + 2 * MAX_TRAITS;

/// Each side holds few pieces besides pawns, some or many, and each case has output weights of its own.
pub(crate) const PHASES: usize = 3 * 3;

#[inline(always)]
pub(crate) fn phase(position: &Position) -> usize {
    let level = |color| (position.hand(color).with_count(Kind::Pawn, 0).len() as usize / 2).min(2);
    3 * level(position.side_to_move()) + level(!position.side_to_move())
}

/// The index of an input.
pub(crate) type Input = u16;
pub(crate) type Inputs = ArrayVec<Input, MAX_ACTIVE>;

/// Where the inputs of a square's content start.
#[derive(Clone, Copy)]
struct Starts {
    /// On the large plane, and on the small.
    squares: [Input; 2],
    offsets: Input,
    strains: Input,
    /// Within the states of a square of the court.
    court_states: Input,
}

/// By viewer and content.
static STARTS: [[Starts; 256]; 2] = {
    let mut starts = [[Starts { squares: [0; 2], offsets: 0, strains: 0, court_states: 0 }; 256]; 2];
    let mut index = 0;
    while index < 4 * Piece::COUNT {
        let (piece, viewer, royal) = (index / 4, index % 2, index / 2 % 2);
        let theirs = (piece + viewer) % 2;
        let plane = theirs * CLASSES + CLASS_OF_KIND[piece / 2];
        let offset_plane = if royal == 1 && theirs == 1 { PLANES } else { plane };
        starts[viewer][piece + 1 + royal * ROYAL_FLAG as usize] = Starts {
            squares: [
                (LARGE_SQUARES_START + (royal * PLANES + plane) * Square::COUNT) as Input,
                (SMALL_SQUARES_START + plane * SMALL_SQUARES) as Input,
            ],
            offsets: (OFFSETS_START + offset_plane * OFFSETS) as Input,
            strains: (STRAINS_START + plane * BANDS * STRAINS) as Input,
            court_states: ((1 + theirs) * LEVELS * LEVELS) as Input,
        };
        index += 1;
    }
    starts
};

/// By viewer and pressure: the strain of a piece, and both sides' attackers with the viewer's first.
static SEEN_PRESSURES: [[[u8; 2]; 256]; 2] = {
    let mut seen = [[[0; 2]; 256]; 2];
    let mut index = 0;
    while index < 2 * PRESSURES {
        let (pressure, viewer) = (index / 2, index % 2);
        let counts = [pressure % LEVELS, pressure / LEVELS % LEVELS];
        let (ours, theirs, flags) = (counts[viewer], counts[1 - viewer], pressure / (LEVELS * LEVELS));
        let strain = 9 * flags + 3 * (ours - ours / 3) + (theirs - theirs / 3);
        seen[viewer][pressure] = [strain as u8, (LEVELS * ours + theirs) as u8];
        index += 1;
    }
    seen
};

/// Where a square lies in each kind of plane.
#[derive(Clone, Copy)]
struct Place {
    square: u8,
    offset: u8,
    band: u8,
    court: u8,
}

/// How one side sees the board, which depends only on its size and where the side's royal piece stands.
pub(super) struct View {
    viewer: Color,
    small: bool,
    court: Bitboard,
    places: [Place; Square::COUNT],
}

impl View {
    pub const COUNT: usize = (10 - LEAST_SIZE as usize) * Square::COUNT * 2;

    /// Where [`View::all`] has the view of `viewer`.
    #[inline(always)]
    pub fn index(position: &Position, viewer: Color) -> usize {
        let geometry = position.geometry();
        // A side with no royal piece sees the board as if its king were at home.
        let home = || geometry.as_seen_by(viewer, Square::new(geometry.size / 2, geometry.size - 1));
        let royal = position.royal(viewer).unwrap_or_else(home);
        (usize::from(geometry.size - LEAST_SIZE) * Square::COUNT + royal.index()) * 2 + viewer.index()
    }

    pub fn all() -> &'static [View] {
        static VIEWS: LazyLock<Vec<View>> = LazyLock::new(|| {
            let view = |index: usize| {
                let (size, royal) = (index / 2 / Square::COUNT, index / 2 % Square::COUNT);
                View::new(Color::ALL[index % 2], LEAST_SIZE + size as u8, Square::from_index(royal))
            };
            (0..View::COUNT).map(view).collect()
        });
        &VIEWS
    }

    fn new(viewer: Color, size: u8, royal: Square) -> View {
        // Squares off the board are never looked up.
        let turn = |coordinate: u8, turned: bool| {
            let coordinate = coordinate.min(size - 1);
            if turned { size - 1 - coordinate } else { coordinate }
        };
        let mirrored = 2 * turn(royal.file(), viewer == Color::White) >= size;
        let seen = |square: Square| {
            let file = turn(square.file(), (viewer == Color::White) != mirrored);
            (file, turn(square.rank(), viewer == Color::White))
        };
        let plane_size = if size <= SMALL_SIZE { SMALL_SIZE } else { 9 };
        // A board that is smaller than its plane keeps its edges, and lacks the middle.
        let stretch =
            |coordinate: u8| coordinate + if 2 * coordinate >= size { plane_size - size } else { 0 };
        let (royal_file, royal_rank) = seen(royal);
        let places = std::array::from_fn(|index| {
            let (file, rank) = seen(Square::from_index(index));
            let (files, ranks) = (file + 4 - royal_file, rank + 8 - royal_rank);
            Place {
                square: stretch(file) * plane_size + stretch(rank),
                offset: files * OFFSET_RANKS as u8 + ranks,
                band: rank * BANDS as u8 / size * STRAINS as u8,
                court: 5 * files.saturating_sub(2) + ranks.saturating_sub(6),
            }
        });
        let is_near = |square: &Square| (1..=2).contains(&square.distance(royal));
        let court = Bitboard::rectangle(size, 0, size).into_iter().filter(is_near).collect();
        View { viewer, small: size <= SMALL_SIZE, court, places }
    }

    /// The inputs of an empty board.
    pub fn blank_inputs(&self) -> Inputs {
        self.frame_inputs(&Snapshot::blank())
    }

    /// Those that are set whatever stands on the board: its own, and one for each square of the court.
    #[inline(always)]
    fn frame_inputs(&self, snapshot: &Snapshot) -> Inputs {
        let mut inputs = Inputs::new();
        inputs.push(self.small.into());
        self.court.into_iter().for_each(|square| inputs.push(self.court_input(snapshot, square)));
        inputs
    }

    #[inline(always)]
    fn starts(&self, snapshot: &Snapshot, square: Square) -> &'static Starts {
        &STARTS[self.viewer][usize::from(snapshot.contents[square.index()])]
    }

    #[inline(always)]
    fn place_inputs(&self, snapshot: &Snapshot, square: Square) -> [Input; 2] {
        let (starts, place) = (self.starts(snapshot, square), self.places[square]);
        [
            starts.squares[usize::from(self.small)] + Input::from(place.square),
            starts.offsets + Input::from(place.offset),
        ]
    }

    #[inline(always)]
    fn strain_input(&self, snapshot: &Snapshot, square: Square) -> Input {
        let [strain, _] = SEEN_PRESSURES[self.viewer][usize::from(snapshot.pressures[square.index()])];
        self.starts(snapshot, square).strains + Input::from(self.places[square].band + strain)
    }

    #[inline(always)]
    fn court_input(&self, snapshot: &Snapshot, square: Square) -> Input {
        let [_, attackers] = SEEN_PRESSURES[self.viewer][usize::from(snapshot.pressures[square.index()])];
        let start = COURT_START + usize::from(self.places[square].court) * COURT_STATES;
        start as Input + self.starts(snapshot, square).court_states + Input::from(attackers)
    }

    /// For a held piece that has `before` others of its kind before it.
    #[inline(always)]
    fn hand_input(&self, owner: Color, kind: Kind, before: u8) -> Input {
        let hand = 2 * usize::from(self.small) + usize::from(owner != self.viewer);
        (HANDS_START + hand * HAND_INPUTS + HAND_STARTS[kind.index()]) as Input + Input::from(before)
    }

    /// For an answer of [`Traits`](super::traits::Traits).
    #[inline(always)]
    fn trait_input(&self, owner: Color, answer: u8) -> Input {
        (TRAITS_START - 1 + usize::from(owner != self.viewer) * TRAIT_COUNT) as Input + Input::from(answer)
    }
}

/// Takes note of the inputs that the views of a position gain and lose.
pub(super) trait Tally {
    /// Does nothing unless it `applies`, which is too hard to predict for a branch.
    fn note(&mut self, view: usize, is_gained: bool, input: Input, applies: bool);
}

/// Keeps those gained.
impl<const N: usize> Tally for [Inputs; N] {
    #[inline(always)]
    fn note(&mut self, view: usize, is_gained: bool, input: Input, applies: bool) {
        if is_gained && applies {
            self[view].push(input);
        }
    }
}

/// The inputs that `now` has gained and lost since `before`, outside the courts. Some may be both.
/// The loops are short and their ends hard to predict, so two views share them where they can.
#[inline(always)]
fn tally_shared<const N: usize>(
    views: [&View; N],
    (before, now): (&Snapshot, &Snapshot),
    (moved, touched): (Bitboard, Bitboard),
    tally: &mut impl Tally,
) {
    macro_rules! note {
        ($view:ident, $snapshot:ident => $input:expr, $applies:expr) => {
            for (index, $view) in views.into_iter().enumerate() {
                let $snapshot = now;
                tally.note(index, true, $input, $applies);
                let $snapshot = before;
                tally.note(index, false, $input, $applies);
            }
        };
    }
    for square in moved {
        note!(view, it => view.place_inputs(it, square)[0], it.contents[square.index()] != 0);
        note!(view, it => view.place_inputs(it, square)[1], it.contents[square.index()] != 0);
    }
    for square in touched & (now.occupied() | before.occupied()) {
        note!(view, it => view.strain_input(it, square), it.contents[square.index()] != 0);
    }
    let changed = |owner: Color| differing_bytes(&before.traits[owner].0, &now.traits[owner].0) as u64;
    let mut questions = changed(Color::Black) | changed(Color::White) << QUESTIONS;
    while questions != 0 {
        let bit = questions.trailing_zeros() as usize;
        let (owner, question) = (Color::ALL[bit / QUESTIONS], bit % QUESTIONS);
        note!(view, it => view.trait_input(owner, it.traits[owner].0[question]), it.traits[owner].0[question] != 0);
        questions &= questions - 1;
    }
    for owner in Color::ALL {
        for kind in now.hands[owner].kinds_differing_from(before.hands[owner]) {
            let (had, has) = (before.hands[owner].count(kind), now.hands[owner].count(kind));
            for count in had.min(has)..had.max(has) {
                note!(view, it => view.hand_input(owner, kind, count), it.hands[owner].count(kind) > count);
            }
        }
    }
}

/// The inputs that `now` has gained and lost since `before`. Some may be both.
#[inline(always)]
pub(super) fn tally_changes<const N: usize>(
    views: [&View; N],
    (before, now): (&Snapshot, &Snapshot),
    tally: &mut impl Tally,
) {
    let moved = Bitboard::from_bits(differing_bytes(&before.contents, &now.contents));
    let touched = moved | Bitboard::from_bits(differing_bytes(&before.pressures, &now.pressures));
    tally_shared(views, (before, now), (moved, touched), tally);
    for (index, view) in views.into_iter().enumerate() {
        for square in touched & view.court {
            tally.note(index, true, view.court_input(now, square), true);
            tally.note(index, false, view.court_input(before, square), true);
        }
    }
}

/// Every input that a position of play sets: as the side to move sees it, and as the other does.
#[inline(always)]
pub(crate) fn active_inputs(position: &Position) -> [Inputs; 2] {
    let (snapshot, us) = (Snapshot::of(position), position.side_to_move());
    let views = [us, !us].map(|viewer| &View::all()[View::index(position, viewer)]);
    let mut lists = [views[0].frame_inputs(&snapshot), views[1].frame_inputs(&snapshot)];
    tally_shared(
        views,
        (&Snapshot::blank(), &snapshot),
        (snapshot.occupied(), snapshot.occupied()),
        &mut lists,
    );
    lists
}
