//! Every margin of the search, by name, with the range in which `komagumi tune` may move it.
//!
//! Values are in centipawns, reductions in [`PLY`] units, and weights in 1024ths.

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
    window = 30, 8..=60;

    razor_base = 567, 250..=1000;
    razor_per_depth_squared = 295, 150..=600;
    reverse_futility_per_depth = 99, 50..=170;
    reverse_futility_improving = 103, 0..=250;
    /// How far above beta a pass is tried at depth 0, and how much less for each ply more.
    null_margin = 208, 0..=500;
    null_margin_per_depth = 8, 0..=40;
    null_reduction = 6252, 3072..=8192;
    /// A capture that beats beta by this much in a shallow search settles the node.
    probcut_margin = 326, 120..=600;
    /// So does a shallow entry of the table that beats it by this much.
    table_cut_margin = 386, 200..=900;

    /// The moves tried are this many, plus the weight times the depth squared; half when not improving.
    late_move_base = 7, 2..=14;
    late_move_weight = 714, 500..=3500;
    capture_futility_base = 275, 100..=600;
    capture_futility_per_depth = 200, 100..=400;
    capture_exchange_per_depth = 294, 100..=500;
    quiet_exchange_per_depth_squared = 39, 15..=100;
    futility_base = 125, 50..=400;
    futility_per_depth = 129, 60..=250;
    /// This far below alpha, only captures, checks and promotions are even listed.
    frontier_base = 136, 50..=900;
    frontier_per_depth = 148, 60..=500;
    /// A quiet move is skipped whose promise is below minus this, times the depth.
    promise_floor_per_depth = 5461, 3000..=14000;
    promise_per_pruning_ply = 4634, 2000..=9000;

    singular_margin = 1907, 700..=4000;
    double_extension_margin = 34, 0..=150;
    triple_extension_margin = 277, 80..=500;

    reduction_base = 1244, 0..=2500;
    reduction_by_lateness = 1135, 600..=1500;
    reduction_not_improving = 291, 0..=900;
    reduction_expecting_cut = 2175, 800..=4000;
    reduction_without_table_move = 997, 0..=2000;
    reduction_under_table_capture = 796, 0..=2000;
    reduction_after_cuts = 978, 0..=2000;
    relief_was_pv = 1627, 500..=3500;
    relief_pv = 1068, 0..=2500;
    relief_capture = 439, 0..=2000;
    relief_check = 486, 0..=2000;
    relief_per_promise = 127, 40..=220;
    /// A reduced move that beats the best so far by this much is searched again a ply deeper.
    deeper_margin = 82, 20..=200;

    bonus_per_depth = 164, 60..=300;
    bonus_limit = 1438, 700..=3000;
    malus_per_depth = 370, 100..=1000;
    malus_limit = 1918, 700..=3500;
    /// For a quiet move after which every reply failed.
    refutation_bonus_weight = 923, 0..=2000;
    /// For a quiet move, per centipawn that it raised the evaluation.
    evaluation_bonus = 5, 0..=20;
    killer_bonus = 4438, 0..=12000;
    /// What multiplying a move's odds by e adds to its place in the order, and to its promise.
    policy_order = 5803, 1500..=12000;
    policy_promise = 3078, 400..=6000;
    /// The promise of the policy's favourite, before its history.
    favourite_promise = 6046, 0..=16000;
    correction_weight = 801, 400..=2400;

    quiescence_futility = 272, 100..=500;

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
        assert!("window=0".parse::<Tuning>().unwrap_err().contains("from 8 to 60"));
        assert!("door=1".parse::<Tuning>().unwrap_err().contains("no parameter 'door'"));
    }
}
