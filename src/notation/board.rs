//! Drawing a position as text.

use anstyle::{AnsiColor, Effects};

use super::japanese::{RANKS, piece_glyph};
use crate::position::{Position, SetupStep};
use crate::types::{Bitboard, Color, Kind, Move, Piece, Square};

/// How to draw a board. The default is plain ASCII from Black's seat, with nothing hidden.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    pub kanji: bool,
    /// Names the hands, and explains the signs, in Japanese.
    pub japanese_labels: bool,
    /// The player who looks, from whom the opponent's secret set-up is kept.
    pub viewer: Option<Color>,
    /// Adds ANSI colours, which only repeat what the text says.
    pub colour: bool,
    pub last_move: Option<Move>,
    /// Puts White at the bottom.
    pub flipped: bool,
}

/// The board with its coordinates, both hands and a key to any marks. Each line ends in a newline.
pub(crate) fn draw(position: &Position, style: &Style) -> String {
    let drawing = Drawing::new(position, style);
    let size = position.geometry().size;
    let top = if style.flipped { Color::Black } else { Color::White };
    let border = format!("+{}+", "-".repeat(CELL_WIDTH * usize::from(size)));

    let mut lines = vec![drawing.hand(top), drawing.file_numbers(), border.clone()];
    lines.extend((0..size).map(|row| drawing.rank(if style.flipped { size - 1 - row } else { row })));
    lines.extend([border, drawing.hand(!top)]);
    lines.extend(drawing.key());
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// In terminal columns: the owner's sign, two for the piece, and a mark.
const CELL_WIDTH: usize = 4;

struct Drawing<'a> {
    position: &'a Position,
    style: &'a Style,
    /// The side whose set-up the viewer may not see.
    concealed: Option<Color>,
    blanks: Bitboard,
    /// Where the side to move may still place a piece.
    free: Bitboard,
    chosen_royals: Bitboard,
}

impl<'a> Drawing<'a> {
    fn new(position: &'a Position, style: &'a Style) -> Drawing<'a> {
        let placement =
            position.rules().placement().filter(|_| position.setup_step() == Some(SetupStep::Place));
        let zone = |color| placement.map_or(Bitboard::EMPTY, |placement| placement.squares[color]);
        let concealed = style.viewer.filter(|_| position.has_secrets()).map(|viewer| !viewer);
        let blanks = concealed.map_or(Bitboard::EMPTY, zone);
        let royals = Color::ALL.into_iter().filter_map(|color| position.royal(color));
        Drawing {
            position,
            style,
            concealed,
            blanks,
            free: zone(position.side_to_move()) & position.vacant() & !blanks,
            chosen_royals: royals.filter(|_| position.rules().chooses_royal()).collect(),
        }
    }

    fn row(&self, rank: u8) -> Vec<Square> {
        let mut squares: Vec<Square> = self.position.geometry().row(rank).collect();
        if self.style.flipped {
            squares.reverse();
        }
        squares
    }

    fn file_numbers(&self) -> String {
        self.row(0).iter().map(|square| format!("   {}", square.file() + 1)).collect()
    }

    fn rank(&self, rank: u8) -> String {
        let cells: String = self.row(rank).into_iter().map(|square| self.cell(square)).collect();
        let letter = char::from(b'a' + rank);
        let numeral = if self.style.kanji { RANKS[usize::from(rank)] } else { ' ' };
        format!("|{cells}| {letter} {numeral}")
    }

    fn cell(&self, square: Square) -> String {
        let sign = |narrow, wide, look| self.paint(if self.style.kanji { wide } else { narrow }, look);
        match self.position.piece_at(square) {
            _ if self.blanks.has(square) => sign("  ? ", " ？ ", Effects::DIMMED.into()),
            Some(piece) => self.piece(piece, square),
            None if self.free.has(square) => sign("  * ", " ＊ ", AnsiColor::Green.on_default()),
            None => sign("  . ", " ・ ", Effects::DIMMED.into()),
        }
    }

    fn piece(&self, piece: Piece, square: Square) -> String {
        let just_moved = self.style.last_move.is_some_and(|mv| mv.to() == square);
        let mark = match (self.chosen_royals.has(square), just_moved) {
            (true, _) => '!',
            (false, true) => '<',
            (false, false) => ' ',
        };
        let text = if self.style.kanji {
            let owner = if piece.color() == Color::White { 'v' } else { ' ' };
            format!("{owner}{}{mark}", piece_glyph(piece.kind()))
        } else {
            format!("{:>3}{mark}", piece.to_string())
        };
        let look = side_colour(piece.color());
        self.paint(&text, if just_moved { look.invert() } else { look })
    }

    fn hand(&self, color: Color) -> String {
        let hand = self.position.hand(color);
        let entry = |kind: Kind| {
            let name = self.name(Piece::new(color, kind));
            match hand.count(kind) {
                0 => None,
                1 => Some(name),
                count => Some(format!("{name}x{count}")),
            }
        };
        let pieces = if self.concealed == Some(color) {
            "?".to_owned()
        } else if hand.is_empty() {
            "-".to_owned()
        } else {
            Kind::HAND_ORDER.into_iter().filter_map(entry).collect::<Vec<_>>().join(" ")
        };
        let labels = self.label(["Black's hand", "White's hand"], ["先手の持駒", "後手の持駒"]);
        format!("{}: {}", labels[color], self.paint(&pieces, side_colour(color)))
    }

    fn label<T>(&self, english: T, japanese: T) -> T {
        if self.style.japanese_labels { japanese } else { english }
    }

    fn name(&self, piece: Piece) -> String {
        if self.style.kanji { piece_glyph(piece.kind()).to_string() } else { piece.to_string() }
    }

    /// Explains the signs that standard shogi lacks, if any are in use.
    fn key(&self) -> Option<String> {
        let marks = [
            (self.free, self.label("* free square", "* 置けるマス")),
            (self.blanks, self.label("? hidden", "? 非公開")),
            (self.chosen_royals, self.label("! royal piece", "! 王")),
        ];
        let marks = marks.into_iter().filter(|(squares, _)| squares.any()).map(|(_, mark)| mark.to_owned());
        let is_in_use = |&kind: &Kind| {
            let is_held = |color| !kind.is_promoted() && self.position.hand(color).has(kind);
            self.position.pieces().any(|(_, piece)| piece.kind() == kind)
                || Color::ALL.into_iter().any(is_held)
        };
        let horses = [Kind::Horse, Kind::ReverseHorse, Kind::ProHorse, Kind::ProReverseHorse];
        let horses = horses.into_iter().filter(is_in_use).map(|kind| {
            let glyph = if self.style.kanji { format!("{} ", piece_glyph(kind)) } else { String::new() };
            let name = self.label(kind.to_string(), kind.japanese_name().to_owned());
            format!("{glyph}{} {name}", Piece::new(Color::Black, kind))
        });
        let signs: Vec<String> = marks.chain(horses).collect();
        (!signs.is_empty()).then(|| format!("({})", signs.join(", ")))
    }

    fn paint(&self, text: &str, look: anstyle::Style) -> String {
        if self.style.colour { format!("{look}{text}{look:#}") } else { text.to_owned() }
    }
}

fn side_colour(color: Color) -> anstyle::Style {
    match color {
        Color::Black => Effects::BOLD.into(),
        Color::White => AnsiColor::Red.on_default(),
    }
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    use super::*;
    use crate::game::Game;
    use crate::rules::Variant;

    fn position(variant: Variant, line: &str) -> Position {
        Game::from_position_line(line, variant, Color::Black).unwrap().position().clone()
    }

    #[test]
    fn shows_free_squares_and_the_last_move_from_whites_seat() {
        let position = position(Variant::FreeLayout6x6, "startpos moves K*1f G*2a R*6f");
        let style = Style { flipped: true, last_move: "R*6f".parse().ok(), ..Style::default() };
        let expected = "\
Black's hand: B G S N L
   1   2   3   4   5   6
+------------------------+
|  K   .   .   .   .   R<| f
|  P   P   P   P   P   P | e
|  .   .   .   .   .   . | d
|  .   .   .   .   .   . | c
|  p   p   p   p   p   p | b
|  *   g   *   *   *   * | a
+------------------------+
White's hand: k r b s n l
(* free square)
";
        assert_eq!(draw(&position, &style), expected);
    }

    #[test]
    fn kanji_are_distinct_and_equally_wide_in_any_terminal() {
        let glyphs = Kind::ALL.map(|kind| piece_glyph(kind).to_string());
        for (index, glyph) in glyphs.iter().enumerate() {
            assert_eq!((glyph.width(), glyph.width_cjk()), (2, 2), "{glyph}");
            assert!(!glyphs[..index].contains(glyph));
        }
        let style = Style { kanji: true, viewer: Some(Color::Black), ..Style::default() };
        for variant in Variant::all() {
            let text = draw(&Position::start(variant, Color::Black), &style);
            let border = text.lines().nth(2).unwrap();
            for line in text.lines().filter(|line| line.starts_with('|')) {
                assert_eq!(line[..=line.rfind('|').unwrap()].width_cjk(), border.len(), "{line}");
            }
        }
    }

    #[test]
    fn marks_chosen_royal_pieces() {
        let position = position(Variant::MaskedKing, "startpos moves G*6i R*8b");
        let text = draw(&position, &Style { kanji: true, ..Style::default() });
        assert!(text.contains("v飛!") && text.contains(" 金!") && text.contains("! royal piece"), "{text}");
    }

    #[test]
    fn a_secret_set_up_looks_the_same_whatever_was_placed() {
        let view = |moves: &str, viewer| {
            let last_move = moves.rsplit(' ').next().unwrap().parse().ok();
            let style = Style { viewer: Some(viewer), last_move, colour: true, ..Style::default() };
            draw(&position(Variant::Hidden, &format!("startpos moves {moves}")), &style)
        };
        assert_eq!(view("K*5i", Color::White), view("R*1h G*9i", Color::White));
        assert_ne!(view("K*5i", Color::Black), view("K*4i", Color::Black));
    }
}
