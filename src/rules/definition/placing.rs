//! The keys on placing pieces. They are valid if no legal placements can lead to a dead end.

use super::description::Description;
use super::fault::{Fault, Objection};
use super::values::{Order, Start, Zone};
use crate::rules::{Choice, Geometry, Placement};
use crate::types::{Bitboard, Color, Kind, Kinds, Piece, Square, excerpt};

impl Description {
    pub(super) fn placement(
        &self,
        start: &Start,
        geometry: &Geometry,
    ) -> Result<Option<Placement>, Objection> {
        if self.place.0.is_empty() {
            return Ok(None);
        }
        let (zone, empty) = (self.zone.squares(geometry)?, !start.squares(|_| true));
        let seen_by = |color| zone.into_iter().map(|square| geometry.as_seen_by(color, square)).collect();
        let choice = Choice { kinds: self.choose_among, count: self.choose_count.into() };
        let placement = Placement {
            kit: self.place.0,
            squares: Color::ALL.map(|color| empty & seen_by(color)),
            choice: (!choice.kinds.is_empty()).then_some(choice),
            consecutive: self.secret || self.order == Order::Consecutive,
            secret: self.secret,
            first: self.place_first,
            last: self.place_last,
            one_per_file: self.one_per_file,
            has_placer: self.placer,
        };
        check_kinds(&placement)?;
        check_order(&placement)?;
        Color::ALL.into_iter().try_for_each(|color| check_room(&placement, start, color))?;
        Ok(Some(placement))
    }
}

impl Zone {
    /// Each side keeps to its half, so neither can stand in the other's way.
    fn squares(&self, geometry: &Geometry) -> Result<Bitboard, Objection> {
        let (half, keys) = (geometry.size / 2, ["zone", "start", "place"]);
        let read = |name: &String| {
            let square = match *name.as_bytes() {
                [file, rank] => Square::from_usi(file, rank),
                _ => None,
            };
            square
                .filter(|&square| geometry.home_ranks(Color::Black, half).has(square))
                .ok_or_else(|| Fault::ZoneSquare(excerpt(name)).at(&keys))
        };
        match self {
            Zone::Ranks(ranks) if (1..=half).contains(ranks) => Ok(geometry.home_ranks(Color::Black, *ranks)),
            Zone::Ranks(_) => Err(Fault::ZoneRanks(half).at(&keys)),
            Zone::Squares(names) => names.iter().map(read).collect(),
        }
    }
}

fn check_kinds(placement: &Placement) -> Result<(), Objection> {
    let optional = placement.choice.map_or(Kinds::NONE, |choice| choice.kinds);
    let lists: [(_, _, &[Kind]); 4] = [
        ("choose-among", optional, &[Kind::King, Kind::Pawn]),
        ("place-first", placement.first, &[]),
        ("place-last", placement.last, &[]),
        ("one-per-file", placement.one_per_file, &[Kind::Pawn]),
    ];
    for (key, kinds, barred) in lists {
        for kind in kinds.iter() {
            Fault::KindNotAllowed(key, kind).unless(!barred.contains(&kind), &[key])?;
            Fault::NotPlaced(key, kind).unless(placement.kit.has(kind), &[key, "place"])?;
        }
    }
    let most = optional.part_of(placement.kit).len();
    let fits = placement.choice.is_none_or(|choice| (1..=most).contains(&choice.count));
    Fault::ChoiceCount(most).unless(fits, &["choose-count", "choose-among", "place"])
}

fn check_order(placement: &Placement) -> Result<(), Objection> {
    for kind in placement.first.iter() {
        Fault::FirstAndLast(kind).unless(!placement.last.has(kind), &["place-last", "place-first"])?;
    }
    let tiers =
        placement.kit.kinds().filter(|&kind| placement.is_optional(kind)).map(|kind| placement.tier(kind));
    let tiers = Vec::from_iter(tiers);
    let is_whole = tiers.iter().all(|&tier| tier == tiers[0]);
    Fault::SplitChoice.unless(is_whole, &["place-first", "place-last", "choose-among"])?;
    let opens_with_kings =
        placement.first.iter().eq([Kind::King]) && !placement.consecutive && placement.count() > 1;
    Fault::Placer.unless(
        !placement.has_placer || opens_with_kings,
        &["placer", "secret", "order", "place-first", "place"],
    )
}

fn check_room(placement: &Placement, start: &Start, color: Color) -> Result<(), Objection> {
    let (zone, pieces, keys) = (placement.squares[color], placement.count(), ["place", "zone", "start"]);
    Fault::ZoneFull { color, pieces, squares: zone.len() }.unless(pieces <= zone.len(), &keys)?;

    // The rules keep a square free for each pawn that is still in hand.
    let pawns = u32::from(placement.kit.count(Kind::Pawn));
    let open_to_pawns = zone & !start.squares(|piece| piece == Piece::new(color, Kind::Pawn)).whole_files();
    let files = open_to_pawns.file_count();
    Fault::PawnFiles { color, pawns, files }.unless(pawns <= files, &keys)?;

    // They keep none for the pieces that need a file each. At worst, all but one of those take the
    // roomiest files, and every other piece goes on the files that are left for the last.
    let apart = placement.one_per_file;
    let kit = apart.part_of(placement.kit);
    let most_apart = placement.count_from(kit, placement.choice.map_or(0, |choice| choice.count));
    let open = zone & !start.squares(|piece| piece.color() == color && apart.has(piece.kind())).whole_files();
    let mut rooms = Vec::from_iter((0..9).map(|file| (open & Bitboard::file(file)).len()));
    rooms.sort_unstable_by_key(|&room| std::cmp::Reverse(room));
    let has_room = (0..most_apart).all(|placed| {
        let left = rooms.iter().skip(placed as usize).filter(|&&room| room > 0);
        let others = pieces - pawns - placed - 1;
        left.clone().sum::<u32>() > others + pawns.min(left.count() as u32)
    });
    Fault::OnePerFile(color).unless(has_room, &["one-per-file", "place", "zone", "start"])
}
