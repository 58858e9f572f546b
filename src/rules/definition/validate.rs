//! Whether a description's keys fit together, and the rules that they then make.

use super::description::Description;
use super::fault::{Fault, Objection};
use super::values::Start;
use crate::attacks;
use crate::rules::material::Material;
use crate::rules::words::{self, Account, Words};
use crate::rules::{DeclarationRule, Geometry, Royal, RoyalPowers, Rules};
use crate::types::{Bitboard, Color, Hand, Kind, Kinds, Piece, Square};

const MAX_NAME: usize = 40;
const MAX_ALIASES: usize = 10;
const MAX_SUMMARY: usize = 100;
const MAX_EXPLANATION: usize = 2000;

impl Description {
    /// `is_own` tells the keys that the game's own table sets from those that it inherits.
    pub(super) fn into_rules(self, name: &str, is_own: impl Fn(&str) -> bool) -> Result<Rules, Objection> {
        let start = self.start.clone().ok_or(Fault::NoStart.at(&[]))?;
        let (size, found) = (start.field.size, self.promotion_ranks);
        Fault::PromotionRanks { found, size }
            .unless((1..=size / 2).contains(&found), &["promotion-ranks", "start"])?;
        let mut this = self.without_idle_keys(&start, is_own)?;
        let words = this.tidy_words(name)?;

        let geometry = Geometry::new(size, found).with_rulings(this.dead_knight, this.horses_promote);
        let placement = this.placement(&start, &geometry)?;
        let start_hands = placement.as_ref().map_or(start.hands, |placement| [placement.kit; 2]);
        let kinds = start.pieces().map(|(_, piece)| piece.kind());
        // Left to the players, a declaration exists on the 9x9 board, for a king.
        let lacks_declaration = size < 9 || this.royal != Royal::King;
        let mut rules = Rules {
            material: Material::new(kinds, start_hands, placement.as_ref().and_then(|p| p.choice)),
            try_squares: Color::ALL.map(|color| try_square(&start, &geometry, color)),
            geometry,
            start_board: start.field.board,
            start_hands,
            placement,
            royal: this.royal,
            royal_kinds: match this.royal {
                Royal::Swapped => this.royal_kinds.without(Kind::King),
                _ => this.royal_kinds,
            },
            royal_powers: RoyalPowers {
                promotes: this.royal_promotes,
                passes_attacks: this.royal_passes_attacks,
                bars_pawn_drops: this.royal_pawn_bars_drops,
            },
            // The rule would tell the last mover something of a secret formation.
            shields_royal: this.shield_royal && (!this.secret || this.royal != Royal::King),
            declaration: this.declaration.0.or(lacks_declaration.then_some(DeclarationRule::Off)),
            words,
            built_in: None,
            definition: this.to_toml(name),
            identity: this.without_words().to_toml(name),
            inheritance: this.without_words().keys(),
        };
        check_material(&rules, &start)?;
        check_board(&rules, &start)?;
        Color::ALL.into_iter().try_for_each(|color| check_royal(&rules, &start, color))?;
        check_declaration(&rules)?;

        words::complete(&mut rules);
        Ok(rules)
    }

    /// Resets the keys that have no effect, so that equal games have equal definitions. A user who
    /// sets one expects an effect, and is told.
    fn without_idle_keys(self, start: &Start, is_own: impl Fn(&str) -> bool) -> Result<Self, Objection> {
        let (given, defaults) = (self.keys(), Description::default().keys());
        let mut idle = Vec::new();
        for (keys, reason) in self.idle_keys(start) {
            for &key in keys {
                Fault::Idle(key, reason).unless(!is_own(key) || given[key] == defaults[key], &[key])?;
            }
            idle.extend(keys);
        }
        Ok(self.without(&idle))
    }

    /// Puts each text on one line.
    fn tidy_words(&mut self, name: &str) -> Result<Words, Objection> {
        let is_word = name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        Fault::Name(MAX_NAME - 1).unless(is_word && name.len() <= MAX_NAME, &[])?;
        Fault::TooManyAliases(MAX_ALIASES).unless(self.aliases.len() <= MAX_ALIASES, &["aliases"])?;
        let tidy = |key, text: &mut String, longest| {
            *text = Vec::from_iter(text.split_whitespace()).join(" ");
            let is_plain = text.chars().count() <= longest && !text.contains(char::is_control);
            Fault::Words(key, longest).unless(is_plain, &[key])
        };
        tidy("japanese", &mut self.japanese, MAX_NAME)?;
        self.aliases.iter_mut().try_for_each(|alias| tidy("aliases", alias, MAX_NAME))?;
        self.aliases.retain(|alias| !alias.is_empty());
        tidy("summary", &mut self.summary, MAX_SUMMARY)?;
        tidy("explanation", &mut self.explanation, MAX_EXPLANATION)?;
        // Lines of Japanese are broken anywhere, and not at blanks.
        self.japanese_explanation.retain(|c| c != '\n' && c != '\r');
        tidy("japanese-summary", &mut self.japanese_summary, MAX_SUMMARY)?;
        tidy("japanese-explanation", &mut self.japanese_explanation, MAX_EXPLANATION)?;
        let words = Words {
            name: name.to_owned(),
            japanese: Some(self.japanese.clone()).filter(|name| !name.is_empty()),
            aliases: self.aliases.clone(),
            in_english: Account { summary: self.summary.clone(), explanation: self.explanation.clone() },
            in_japanese: Account {
                summary: self.japanese_summary.clone(),
                explanation: self.japanese_explanation.clone(),
            },
        };
        Fault::ReservedName.unless(!words.answers_to("all"), &["aliases", "japanese"])?;
        Ok(words)
    }
}

/// The opposing king's start square, or if it has none, the middle of the far rank.
fn try_square(start: &Start, geometry: &Geometry, color: Color) -> Square {
    let throne = start.squares(|piece| piece == Piece::new(!color, Kind::King)).first();
    throne.unwrap_or_else(|| geometry.as_seen_by(color, Square::new(geometry.size / 2, 0)))
}

fn check_material(rules: &Rules, start: &Start) -> Result<(), Objection> {
    let may_hold = rules.setup_moves_per_side() == 0;
    Fault::HandsBeforeSetup
        .unless(may_hold || start.hands == [Hand::EMPTY; 2], &["start", "place", "royal"])?;
    Fault::KingInHand.unless(start.hands.iter().all(|hand| !hand.has(Kind::King)), &["start"])?;
    for color in Color::ALL {
        let on_board = start.squares(|piece| piece == Piece::new(color, Kind::King)).len();
        let kings = on_board + u32::from(rules.start_hands[color].count(Kind::King));
        let is_right = kings == 1 || kings == 0 && rules.royal == Royal::Named;
        Fault::KingCount(color, kings).unless(is_right, &["start", "place", "royal"])?;
    }
    for kind in Kind::HAND_ORDER {
        let (found, limit) = (rules.material.most(kind), Material::max_of(kind));
        Fault::TooManyOf { kind, found, limit }.unless(found <= limit, &["place", "start"])?;
    }
    let total = rules.material.most_among(Kinds::ALL);
    Fault::TooManyPieces(total, Material::MAX_PIECES)
        .unless(total <= Material::MAX_PIECES, &["place", "start"])
}

/// The start must be a position that play could also reach.
fn check_board(rules: &Rules, start: &Start) -> Result<(), Objection> {
    for (square, piece) in start.pieces() {
        let (kind, color, geometry) = (piece.kind(), piece.color(), &rules.geometry);
        let is_dead = geometry.dead_squares(kind.gait(), color).has(square);
        Fault::DeadPiece(kind, square).unless(!is_dead, &["start", "dead-knight", "promotion-ranks"])?;
        let is_possible = !kind.is_promoted() || geometry.zone_of(kind.unpromoted(), color).any();
        Fault::CannotBePromoted(square).unless(is_possible, &["horses-promote", "start"])?;
        let alike = start.squares(|other| other == piece) & Bitboard::file(square.file());
        Fault::TwoPawns(color, square.file() + 1)
            .unless(kind != Kind::Pawn || !alike.has_several(), &["start"])?;
    }
    Ok(())
}

fn check_royal(rules: &Rules, start: &Start, color: Color) -> Result<(), Objection> {
    let pieces_of = |color| start.pieces().filter(move |(_, piece)| piece.color() == color);
    if rules.chooses_royal() {
        let on_board = pieces_of(color).map(|(_, piece)| piece.kind()).collect();
        let is_assured = rules.assures_royal(on_board, rules.start_hands[color], 1);
        return Fault::NoRoyal(color).unless(is_assured, &["royal-kinds", "royal", "start", "place"]);
    }
    // Whichever side moves first, the other must be able to have its king safe.
    let zones = rules.placement().map_or(Bitboard::EMPTY, |p| p.squares[color] | p.squares[!color]);
    let blockers = start.squares(|_| true) | zones;
    let king = start.squares(|piece| piece == Piece::new(color, Kind::King));
    let is_attacked = pieces_of(!color)
        .any(|(from, piece)| (attacks::from(piece.kind().gait(), !color, from, blockers) & king).any());
    Fault::KingAttacked(color).unless(!is_attacked, &["start", "royal"])
}

fn check_declaration(rules: &Rules) -> Result<(), Objection> {
    let Some(rule) = rules.declaration else { return Ok(()) };
    let zone = rules.geometry.promotion_zone[Color::Black];
    // The two royal pieces count for nothing.
    let is_possible = rule.points_needed(Color::Black).is_none_or(|needed| {
        zone.len() > DeclarationRule::PIECES_NEEDED && rules.material.points() >= needed + 2
    });
    Fault::NoDeclaration(rule.name()).unless(is_possible, &["declaration", "promotion-ranks", "start"])
}
