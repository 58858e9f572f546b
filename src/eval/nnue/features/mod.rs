//! The network's inputs. Changing their layout needs a new version of the network format.
//!
//! Each side sees the board from its own seat, mirrored so that its royal piece is on the right.
//! A piece sets three inputs: one for its square, one for its offset from the viewer's royal piece,
//! and one for how it is attacked and defended. Offsets let what is learned about one castle or
//! attack serve on every square.

mod change;

use std::ops::Add;
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::snapshot::{PRESSURES, ROYAL_FLAG, Snapshot};
use super::traits::{MAX_TRAITS, TRAIT_COUNT};
use crate::eval::coverage::LEVELS;
use crate::position::Position;
use crate::types::{Bitboard, Color, Kind, Piece, Square};
pub(crate) use change::active_inputs;
pub(super) use change::{Change, Tally};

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

/// An input of Black's view and one of White's, in the halves of a word, so that one sum works out both.
#[derive(Clone, Copy)]
pub(super) struct Pair(u32);

impl Pair {
    #[inline(always)]
    const fn new(black: usize, white: usize) -> Pair {
        Pair((black | white << Input::BITS) as u32)
    }

    #[inline(always)]
    const fn both(amount: usize) -> Pair {
        Pair::new(amount, amount)
    }

    /// `own` for `owner`'s view, and `theirs` for the other.
    #[inline(always)]
    const fn by_owner(owner: Color, own: usize, theirs: usize) -> Pair {
        if matches!(owner, Color::Black) { Pair::new(own, theirs) } else { Pair::new(theirs, own) }
    }

    #[inline(always)]
    pub fn halves(self) -> [Input; 2] {
        [self.0 as Input, (self.0 >> Input::BITS) as Input]
    }
}

impl Add for Pair {
    type Output = Pair;

    #[inline(always)]
    fn add(self, other: Pair) -> Pair {
        Pair(self.0 + other.0)
    }
}

/// Where the inputs of a square's content start, by content.
struct Starts {
    /// On the large plane, and on the small.
    squares: [[Pair; 256]; 2],
    offsets: [Pair; 256],
    strains: [Pair; 256],
    /// By viewer too, within the states of a square of the court.
    court_states: [[u8; 256]; 2],
}

static STARTS: Starts = {
    const fn by_plane(owner: Color, start: usize, class: usize, size: usize) -> Pair {
        Pair::by_owner(owner, start + class * size, start + (CLASSES + class) * size)
    }
    let none = [Pair(0); 256];
    let mut starts = Starts { squares: [none; 2], offsets: none, strains: none, court_states: [[0; 256]; 2] };
    let mut index = 0;
    while index < 2 * Piece::COUNT {
        let (piece, royal) = (index / 2, index % 2);
        let (owner, class) = (Color::ALL[piece % 2], CLASS_OF_KIND[piece / 2]);
        let content = piece + 1 + royal * ROYAL_FLAG as usize;
        let large_start = LARGE_SQUARES_START + royal * PLANES * Square::COUNT;
        let their_plane = if royal == 1 { PLANES } else { CLASSES + class };
        starts.squares[0][content] = by_plane(owner, large_start, class, Square::COUNT);
        starts.squares[1][content] = by_plane(owner, SMALL_SQUARES_START, class, SMALL_SQUARES);
        starts.offsets[content] =
            Pair::by_owner(owner, OFFSETS_START + class * OFFSETS, OFFSETS_START + their_plane * OFFSETS);
        starts.strains[content] = by_plane(owner, STRAINS_START, class, BANDS * STRAINS);
        starts.court_states[owner.index()][content] = (LEVELS * LEVELS) as u8;
        starts.court_states[1 - owner.index()][content] = (2 * LEVELS * LEVELS) as u8;
        index += 1;
    }
    starts
};

/// By pressure: the strain of a piece. By viewer and pressure: both sides' attackers, the viewer's first.
static SEEN_PRESSURES: ([Pair; 256], [[u8; 256]; 2]) = {
    let (mut strains, mut attackers) = ([Pair(0); 256], [[0; 256]; 2]);
    let mut pressure = 0;
    while pressure < PRESSURES {
        let (black, white) = (pressure % LEVELS, pressure / LEVELS % LEVELS);
        attackers[0][pressure] = (LEVELS * black + white) as u8;
        attackers[1][pressure] = (LEVELS * white + black) as u8;
        let (black, white, flags) = (black - black / 3, white - white / 3, pressure / (LEVELS * LEVELS));
        strains[pressure] = Pair::new(9 * flags + 3 * black + white, 9 * flags + 3 * white + black);
        pressure += 1;
    }
    (strains, attackers)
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
    fn court_input(&self, snapshot: &Snapshot, square: Square) -> Input {
        let attackers = SEEN_PRESSURES.1[self.viewer][usize::from(snapshot.pressures[square.index()])];
        let state = STARTS.court_states[self.viewer][usize::from(snapshot.contents[square.index()])];
        let start = COURT_START + usize::from(self.places[square].court) * COURT_STATES;
        start as Input + Input::from(state + attackers)
    }
}
