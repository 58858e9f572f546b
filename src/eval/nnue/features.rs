//! The network's inputs. Changing their layout needs a new version of the network format.
//!
//! Each side sees the board from its own seat, mirrored so that its royal piece is on the right.
//! A piece sets two inputs: one for its square, and one for its offset from the viewer's royal
//! piece. Offsets let what is learned about one castle or attack serve on every square.

use crate::position::Position;
use crate::types::{Color, Kind, Piece, Square};

/// Kinds that the network tells apart. The promoted minor pieces, except the pawn, share one.
const CLASSES: usize = 14;
const CLASS_OF_KIND: [usize; Kind::COUNT] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 11, 11, 12, 13, 11, 11];
/// The viewer's pieces, then the opponent's.
const PLANES: usize = 2 * CLASSES;

const SMALL_SQUARES: usize = 36;
/// The royal piece is on one of five files, so another lies from 4 files right to 8 files left.
const OFFSET_FILES: usize = 13;
const OFFSET_RANKS: usize = 17;
const OFFSETS: usize = OFFSET_FILES * OFFSET_RANKS;

/// One input for the first piece held of a kind, one for the second, and so on.
const HAND_STARTS: [usize; Kind::HELD_COUNT] = [0, 18, 22, 26, 30, 32, 34, 38, 42, 46];
const HAND_INPUTS: usize = 48;

/// The first two inputs say which board it is, and serve as the hidden layer's bias.
pub(crate) const BIAS_INPUTS: usize = 2;
const LARGE_SQUARES_START: usize = BIAS_INPUTS;
/// On 9x9, royal pieces have planes of their own after the others'.
const SMALL_SQUARES_START: usize = LARGE_SQUARES_START + 2 * PLANES * Square::COUNT;
const OFFSETS_START: usize = SMALL_SQUARES_START + PLANES * SMALL_SQUARES;
/// The opposing royal piece has one more plane of offsets, whatever its kind.
const HANDS_START: usize = OFFSETS_START + (PLANES + 1) * OFFSETS;
pub(crate) const INPUT_COUNT: usize = HANDS_START + 4 * HAND_INPUTS;

/// The board's input, and two for each of 40 pieces.
pub(crate) const MAX_ACTIVE: usize = 81;

/// The index of an input.
pub(crate) type Input = u16;

/// What stands on each square, padded to whole words: zero, or a piece and whether it is royal.
pub(super) type Contents = [u8; 88];
const ROYAL_FLAG: u8 = 64;

#[inline(always)]
pub(super) fn contents(position: &Position) -> Contents {
    let mut contents = [0; 88];
    for (content, piece) in contents.iter_mut().zip(position.board()) {
        *content = piece.map_or(0, Piece::code);
    }
    for royal in Color::ALL.into_iter().filter_map(|color| position.royal(color)) {
        contents[royal.index()] |= ROYAL_FLAG;
    }
    contents
}

/// The first input of a content's planes: of squares on 9x9, of squares on 6x6, and of offsets.
static PLANE_STARTS: [[[Input; 3]; 256]; 2] = {
    let mut starts = [[[0; 3]; 256]; 2];
    let mut index = 0;
    while index < 4 * Piece::COUNT {
        let (piece, viewer, royal) = (index / 4, index % 2, index / 2 % 2);
        let theirs = (piece + viewer) % 2;
        let plane = theirs * CLASSES + CLASS_OF_KIND[piece / 2];
        let offset_plane = if royal == 1 && theirs == 1 { PLANES } else { plane };
        starts[viewer][piece + 1 + royal * ROYAL_FLAG as usize] = [
            (LARGE_SQUARES_START + (royal * PLANES + plane) * Square::COUNT) as Input,
            (SMALL_SQUARES_START + plane * SMALL_SQUARES) as Input,
            (OFFSETS_START + offset_plane * OFFSETS) as Input,
        ];
        index += 1;
    }
    starts
};

/// How one side sees the board, which depends only on where its royal piece stands.
#[derive(Clone)]
pub(super) struct View {
    viewer: Color,
    small: bool,
    /// For each square: its place in a plane of squares, and in a plane of offsets.
    places: [[u8; 2]; Square::COUNT],
}

impl View {
    pub const COUNT: usize = 4 * Square::COUNT;

    /// Where [`View::all`] has the view of `viewer`.
    #[inline(always)]
    pub fn index(position: &Position, viewer: Color) -> usize {
        let geometry = position.geometry();
        // A side with no royal piece sees the board as if its king were at home.
        let home = || geometry.as_seen_by(viewer, Square::new(geometry.size / 2, geometry.size - 1));
        let royal = position.royal(viewer).unwrap_or_else(home);
        4 * royal.index() + 2 * usize::from(geometry.size < 9) + viewer.index()
    }

    pub fn all() -> &'static [View] {
        static VIEWS: std::sync::LazyLock<Vec<View>> = std::sync::LazyLock::new(|| {
            let view =
                |index| View::new(Color::ALL[index % 2], index & 2 != 0, Square::from_index(index / 4));
            (0..View::COUNT).map(view).collect()
        });
        &VIEWS
    }

    fn new(viewer: Color, small: bool, royal: Square) -> View {
        let size = if small { 6 } else { 9 };
        // Squares off the small board are never looked up.
        let turn = |coordinate: u8, turned: bool| {
            let coordinate = coordinate.min(size - 1);
            if turned { size - 1 - coordinate } else { coordinate }
        };
        let mirrored = 2 * turn(royal.file(), viewer == Color::White) >= size;
        let seen = |square: Square| {
            let file = turn(square.file(), (viewer == Color::White) != mirrored);
            (file, turn(square.rank(), viewer == Color::White))
        };
        let (royal_file, royal_rank) = seen(royal);
        let places = std::array::from_fn(|index| {
            let (file, rank) = seen(Square::from_index(index));
            [file * size + rank, (file + 4 - royal_file) * OFFSET_RANKS as u8 + (rank + 8 - royal_rank)]
        });
        View { viewer, small, places }
    }

    pub fn board_input(&self) -> Input {
        self.small.into()
    }

    /// The two inputs of a square's content, which is not zero.
    #[inline(always)]
    pub fn piece_inputs(&self, square: Square, content: u8) -> [Input; 2] {
        let starts = &PLANE_STARTS[self.viewer][usize::from(content)];
        let [place, offset] = self.places[square];
        [starts[usize::from(self.small)] + Input::from(place), starts[2] + Input::from(offset)]
    }

    /// The input for a held piece that has `before` others of its kind before it.
    #[inline(always)]
    pub fn hand_input(&self, owner: Color, kind: Kind, before: u8) -> Input {
        let hand = 2 * usize::from(self.small) + usize::from(owner != self.viewer);
        (HANDS_START + hand * HAND_INPUTS + HAND_STARTS[kind.index()]) as Input + Input::from(before)
    }
}

/// Every input that a position of play sets for `viewer`.
#[inline]
pub(crate) fn active_inputs(position: &Position, viewer: Color) -> arrayvec::ArrayVec<Input, MAX_ACTIVE> {
    let view = &View::all()[View::index(position, viewer)];
    let contents = contents(position);
    let mut inputs = arrayvec::ArrayVec::new();
    inputs.push(view.board_input());
    for square in position.occupied() {
        let [place, offset] = view.piece_inputs(square, contents[square.index()]);
        inputs.push(place);
        inputs.push(offset);
    }
    for owner in Color::ALL {
        let hand = position.hand(owner);
        for kind in hand.kinds() {
            inputs.extend((0..hand.count(kind)).map(|before| view.hand_input(owner, kind, before)));
        }
    }
    inputs
}
