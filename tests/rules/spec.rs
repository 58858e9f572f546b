//! A game as the naive rules are told it: the built-in ones by hand, and others at random.

use rand::prelude::*;

/// Pieces are upper-case letters, one for each piece.
#[derive(Clone, Debug)]
pub struct Spec {
    pub size: i32,
    /// A side's ranks from its back rank, each from its own left. `.` is an empty square.
    pub ranks: Vec<String>,
    pub promotion_ranks: i32,
    pub place: String,
    /// Each set-up square's column and rank, both from 1, as in `ranks`.
    pub zone: Vec<(i32, i32)>,
    pub choose_among: String,
    pub choose_count: usize,
    pub consecutive: bool,
    pub secret: bool,
    pub place_first: String,
    pub place_last: String,
    pub one_per_file: String,
    pub placer: bool,
    pub shield_royal: bool,
    pub royal: &'static str,
    pub royal_kinds: String,
    pub royal_promotes: bool,
    pub royal_passes_attacks: bool,
    pub royal_pawn_bars_drops: bool,
    pub dead_knight: &'static str,
    pub horses_promote: bool,
}

const KINDS: &str = "KRBGSNHMLP";

fn home_ranks(size: i32, ranks: i32) -> Vec<(i32, i32)> {
    (1..=ranks).flat_map(|rank| (1..=size).map(move |column| (column, rank))).collect()
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

impl Spec {
    pub fn built_in(name: &str) -> Spec {
        let placing = |size, ranks: &[&str], place: &str, zone| Spec {
            size,
            ranks: strings(ranks),
            place: place.into(),
            zone,
            ..Spec::built_in("standard")
        };
        match name {
            "standard" => Spec {
                size: 9,
                ranks: strings(&["LNSGKGSNL", ".B.....R.", "PPPPPPPPP"]),
                promotion_ranks: 3,
                place: String::new(),
                zone: Vec::new(),
                choose_among: String::new(),
                choose_count: 1,
                consecutive: false,
                secret: false,
                place_first: String::new(),
                place_last: String::new(),
                one_per_file: String::new(),
                placer: false,
                shield_royal: true,
                royal: "king",
                royal_kinds: KINDS.into(),
                royal_promotes: true,
                royal_passes_attacks: true,
                royal_pawn_bars_drops: true,
                dead_knight: "forbidden",
                horses_promote: true,
            },
            "fuseki" => placing(9, &[], "KRBGGSSNNLLPPPPPPPPP", home_ranks(9, 4)),
            "tenbin" => {
                Spec { place_first: "K".into(), one_per_file: "RL".into(), ..Spec::built_in("fuseki") }
            }
            "free-layout" => placing(9, &["", "", "PPPPPPPPP"], "KRBGGSSNNLL", home_ranks(9, 2)),
            "hidden" => Spec { secret: true, ..Spec::built_in("free-layout") },
            "free-layout-6x6" => Spec {
                promotion_ranks: 1,
                choose_among: "RB".into(),
                ..placing(6, &["", "PPPPPP"], "KRBGSNL", home_ranks(6, 1))
            },
            "knight-choice" => Spec {
                choose_among: "NHM".into(),
                choose_count: 2,
                ..placing(9, &["L.SGKGS.L", ".B.....R.", "PPPPPPPPP"], "NNHHMM", vec![(2, 1), (8, 1)])
            },
            "masked-king" => Spec { royal: "named", ..Spec::built_in("standard") },
            "replacement-king" => Spec { royal: "swapped", ..Spec::built_in("standard") },
            _ => panic!("no naive rules for {name}"),
        }
    }

    /// A game that may or may not be valid. Keys that would have no effect stay at their defaults.
    pub fn random(rng: &mut StdRng) -> Spec {
        let size = rng.random_range(5..=9);
        let mut spec =
            Spec { size, promotion_ranks: rng.random_range(1..=size / 2), ..Spec::built_in("standard") };
        spec.deal_pieces(rng);
        if !spec.place.is_empty() {
            spec.draw_placing_rules(rng);
        }
        spec.royal = ["king", "king", "named", "swapped"].choose(rng).unwrap();
        if spec.royal != "king" {
            spec.royal_kinds = some_of(KINDS, 0.7, rng);
            [spec.royal_promotes, spec.royal_passes_attacks, spec.royal_pawn_bars_drops] = rng.random();
        }
        if spec.royal != "king" || !spec.place.is_empty() && !spec.secret {
            spec.shield_royal = rng.random_bool(0.7);
        }
        let pieces = spec.ranks.concat() + &spec.place;
        if spec.promotion_ranks == 1 && pieces.contains('N') {
            spec.dead_knight = ["forbidden", "allowed", "promotes"].choose(rng).unwrap();
        }
        spec.horses_promote = !pieces.contains(['H', 'M']) || rng.random();
        spec
    }

    /// Puts some pieces on the board, and leaves the others to be placed.
    fn deal_pieces(&mut self, rng: &mut StdRng) {
        let (size, half) = (self.size as usize, self.size as usize / 2);
        let mut others = Vec::from_iter("RBGGSSNNHMLLPPPPPPP".chars());
        others.shuffle(rng);
        others.truncate(rng.random_range(2..size * half));
        let placed_share = *[0.0, 0.3, 0.8, 1.0].choose(rng).unwrap();
        let mut rows = vec![vec!['.'; size]; half];
        for kind in std::iter::once('K').chain(others) {
            let (rank, column) = (rng.random_range(0..half), rng.random_range(0..size));
            let doubles_pawn = kind == 'P' && rows.iter().any(|row| row[column] == 'P');
            if rng.random_bool(placed_share) {
                self.place.push(kind);
            } else if rows[rank][column] == '.' && !doubles_pawn {
                rows[rank][column] = kind;
            }
        }
        self.ranks = rows.into_iter().map(String::from_iter).collect();
    }

    fn draw_placing_rules(&mut self, rng: &mut StdRng) {
        self.zone = home_ranks(self.size, rng.random_range(1..=self.size / 2));
        // A tight zone is where a set-up could get stuck.
        if rng.random() {
            self.zone = self.zone.sample(rng, self.place.len() + 2).copied().collect();
        }
        let kinds = String::from_iter(KINDS.chars().filter(|&kind| self.place.contains(kind)));
        let mut sometimes =
            |kinds: &str| if rng.random_bool(0.4) { some_of(kinds, 0.4, rng) } else { String::new() };
        self.choose_among = sometimes(&kinds.replace(['K', 'P'], ""));
        self.place_first = sometimes(&kinds);
        self.place_last = sometimes(&kinds);
        self.one_per_file = sometimes(&kinds.replace('P', ""));
        if !self.choose_among.is_empty() {
            self.choose_count = rng.random_range(1..=2);
        }
        match rng.random_range(0..6) {
            0 => self.secret = true,
            1 => self.consecutive = true,
            2 => (self.placer, self.place_first) = (true, "K".into()),
            _ => {}
        }
    }

    pub fn to_toml(&self, name: &str) -> String {
        let size = self.size as usize;
        let rank = |index| self.ranks.get(index).cloned().unwrap_or_else(|| ".".repeat(size));
        let row = |index| match index < size / 2 {
            true => rank(index).chars().rev().collect::<String>().to_lowercase(),
            false => rank(size - 1 - index),
        };
        let start = Vec::from_iter((0..size).map(row)).join("/").replace('.', "1");
        let square = |&(column, rank): &(i32, i32)| {
            format!("{}{}", self.size + 1 - column, char::from(b'a' + (self.size - rank) as u8))
        };
        let zone = match self.zone.is_empty() {
            true => String::new(),
            false => format!("zone = {:?}", Vec::from_iter(self.zone.iter().map(square))),
        };
        let order = if self.consecutive { "consecutive" } else { "alternate" };
        let Spec { promotion_ranks, place, choose_among, choose_count, secret, placer, royal, .. } = self;
        let Spec { place_first, place_last, one_per_file, shield_royal, dead_knight, horses_promote, .. } =
            self;
        let Spec { royal_kinds, royal_promotes, royal_passes_attacks, royal_pawn_bars_drops, .. } = self;
        format!(
            "[games.{name}]
            start = '{start}'
            promotion-ranks = {promotion_ranks}
            place = '{place}'
            {zone}
            choose-among = '{choose_among}'
            choose-count = {choose_count}
            order = '{order}'
            secret = {secret}
            place-first = '{place_first}'
            place-last = '{place_last}'
            one-per-file = '{one_per_file}'
            placer = {placer}
            shield-royal = {shield_royal}
            royal = '{royal}'
            royal-kinds = '{royal_kinds}'
            royal-promotes = {royal_promotes}
            royal-passes-attacks = {royal_passes_attacks}
            royal-pawn-bars-drops = {royal_pawn_bars_drops}
            dead-knight = '{dead_knight}'
            horses-promote = {horses_promote}"
        )
    }
}

fn some_of(kinds: &str, share: f64, rng: &mut StdRng) -> String {
    kinds.chars().filter(|_| rng.random_bool(share)).collect()
}
