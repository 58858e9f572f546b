//! Every margin of the search, by name, with the range in which `komagumi tune` may move it.
//!
//! Values are in centipawns, reductions in [`PLY`] units, and weights and [odds](super::odds) in 1024ths.

use std::fmt;
use std::str::FromStr;

/// Reductions are summed in this fraction of a ply.
pub(super) const PLY: i32 = 1024;

/// `weight` 1024ths of `amount`.
#[inline(always)]
pub(super) const fn weighted(amount: i32, weight: i32) -> i32 {
    amount * weight / 1024
}

pub(crate) struct Parameter {
    pub name: &'static str,
    pub least: i32,
    pub most: i32,
    pub slot: fn(&mut Tuning) -> &mut i32,
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $least:literal..=$most:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Tuning {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Tuning {
            pub const DEFAULT: Tuning = Tuning { $($name: $value,)* };

            pub const PARAMETERS: &[Parameter] = &[$(
                Parameter { name: stringify!($name), least: $least, most: $most, slot: |tuning| &mut tuning.$name },
            )*];
        }
    };
}

parameters! {
    /// Half of the first window at the root.
    window = 46, 10..=80;

    razor_base = 605, 250..=1000;
    razor_per_depth_squared = 344, 150..=600;
    /// A node is not searched whose odds of holding are this, plus the weight times the logarithm of its depth.
    sure_base = 1191, 0..=3500;
    sure_by_depth = 2459, 1200..=3800;
    holding_after_late_move = 669, 0..=1500;
    holding_expecting_cut = 359, -500..=2200;
    holding_improving = 1009, -500..=2000;
    holding_with_table_move = 401, -2000..=2500;
    /// What those odds lose for each centipawn by which the evaluation has been corrected.
    doubt_by_correction = 4, 0..=12;
    /// How far above beta a pass is tried at depth 0, and how much less for each ply more.
    null_margin = 133, 0..=500;
    null_margin_per_depth = 2, 0..=40;
    null_reduction = 6360, 3072..=8192;
    /// A capture that beats beta by this much in a shallow search settles the node.
    probcut_margin = 335, 120..=600;
    /// So does a shallow entry of the table that beats it by this much.
    table_cut_margin = 420, 200..=900;

    /// A move is skipped whose odds are further than this below even.
    doubt_base = 1336, 0..=3000;
    doubt_per_depth = 773, 350..=1300;
    doubt_pv = 1000, -500..=2500;
    /// What is added to the odds of each sort of move, since their searches differ in cost and in worth.
    capture_allowance = 748, -1500..=1500;
    check_allowance = -268, -2000..=1000;
    evasion_allowance = 904, -1500..=2000;
    losing_capture_penalty = 999, 0..=3000;
    losing_check_penalty = 1236, 0..=3000;
    losing_evasion_penalty = 1629, 0..=3500;
    /// How much of what the regression found for these is believed.
    history_weight = 1353, 400..=1700;
    shortfall_weight = 1060, 400..=1600;
    node_weight = 280, -500..=2000;
    /// What a skipped move is taken to gain at most, besides material.
    skipped_hope = 75, 0..=400;
    /// This far below alpha, only captures, checks and promotions are even listed.
    frontier_base = 160, 50..=900;
    frontier_per_depth = 150, 60..=500;

    singular_margin = 1554, 700..=4000;
    double_extension_margin = 38, 0..=150;
    triple_extension_margin = 291, 80..=500;

    /// A move is reduced by how far its odds are below these, times a weight that grows with the depth.
    unreduced_odds = -913, -2500..=1500;
    reduction_by_odds = 274, 0..=900;
    reduction_by_odds_and_depth = 210, 50..=600;
    reduction_expecting_cut = 1953, 800..=4000;
    reduction_without_table_move = 957, 0..=2000;
    reduction_under_table_capture = 857, 0..=2000;
    reduction_after_cuts = 962, 0..=2000;
    relief_was_pv = 1555, 500..=3500;
    relief_pv = 1039, 0..=2500;
    relief_check = 474, -1000..=1500;
    /// A reduced move that beats the best so far by this much is searched again a ply deeper.
    deeper_margin = 69, 20..=200;

    bonus_per_depth = 210, 60..=300;
    bonus_limit = 1741, 700..=3000;
    malus_per_depth = 466, 100..=1000;
    malus_limit = 1982, 700..=3500;
    /// For a quiet move after which every reply failed.
    refutation_bonus_weight = 1294, 0..=2000;
    /// For a quiet move, per centipawn that it raised the evaluation.
    evaluation_bonus = 4, 0..=20;
    killer_bonus = 4040, 0..=12000;
    /// What the policy's multiplying a move's odds by e adds to its place in the order.
    policy_order = 5817, 1500..=12000;
    /// What the policy's weights gain from a success that nothing foretold, and how much more for four plies.
    lesson_base = 18, 0..=40;
    lesson_by_depth = 10, 0..=30;
    /// Beside four points for each centipawn taken.
    capture_history_weight = 645, 200..=1400;
    recapture_bonus = 2513, 0..=6000;
    checking_capture_bonus = 3156, 0..=8000;

    correction_weight = 520, 200..=1200;
    /// An error, up to the limit, adds this weight of itself to each of a position's corrections, in their units.
    correction_rate = 1100, 0..=3000;
    correction_rate_per_depth = 250, 0..=900;
    correction_limit = 160, 60..=500;

    quiescence_futility = 231, 100..=500;

    /// The share of the nodes that the mate solver may have, for our mates and for theirs.
    solver_attack_weight = 227, 100..=500;
    solver_defence_weight = 156, 0..=400;
}

/// As [`FromStr`] reads it.
impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuning = *self;
        let setting = |parameter: &Parameter| format!("{}={}", parameter.name, (parameter.slot)(&mut tuning));
        f.write_str(&Tuning::PARAMETERS.iter().map(setting).collect::<Vec<_>>().join(","))
    }
}

/// Reads `name=value,name=value`. The other parameters keep their defaults.
impl FromStr for Tuning {
    type Err = String;

    fn from_str(text: &str) -> Result<Tuning, String> {
        let mut tuning = Tuning::DEFAULT;
        for setting in text.split(',') {
            let (name, value) = setting.split_once('=').ok_or("write NAME=VALUE, with commas between")?;
            let known = Tuning::PARAMETERS.iter().find(|parameter| parameter.name == name.trim());
            let &Parameter { name, least, most, slot } =
                known.ok_or(format!("there is no parameter '{name}'"))?;
            let value = value.trim().parse().ok().filter(|value| (least..=most).contains(value));
            *slot(&mut tuning) =
                value.ok_or(format!("{name} takes a whole number from {least} to {most}"))?;
        }
        Ok(tuning)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_are_in_range_and_nothing_else_is_read() {
        assert_eq!(Tuning::DEFAULT.to_string().parse(), Ok(Tuning::DEFAULT));
        assert_eq!("window=30".parse(), Ok(Tuning { window: 30, ..Tuning::DEFAULT }));
        assert!("window=0".parse::<Tuning>().unwrap_err().contains("from 10 to 80"));
        assert!("door=1".parse::<Tuning>().unwrap_err().contains("no parameter 'door'"));
    }
}
