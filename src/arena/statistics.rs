//! Elo and the sequential test, from the results of pairs of games.
//!
//! The two games of a pair share a start, so they are not independent; pairs are. The interval and the
//! test both compare likelihoods, each maximised over all ways in which pairs can end with a given mean.
//! Unlike the normal approximation, that stays sound for few pairs and for one-sided results.

use std::str::FromStr;

use serde::Serialize;

/// The share of the points in each of a pair's five results.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Half the 95th percentile of chi-squared with one degree of freedom.
const INTERVAL_LOG_RATIO: f64 = 3.841_459 / 2.0;
/// The chance of either wrong verdict.
const ERROR_RATE: f64 = 0.05;

/// How many pairs gave the first player 0, 1/2, 1, 3/2 and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Pentanomial(pub [u32; 5]);

/// An Elo difference and its 95% interval. A clean sweep makes two of the three infinite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Elo {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

fn elo_of(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

fn share_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The point between `inside` and `outside` where `holds` stops holding.
fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..48 {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}

impl Pentanomial {
    pub fn pairs(&self) -> u32 {
        self.0.iter().sum()
    }

    /// The count and the share of each result that has occurred.
    fn results(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0.into_iter().map(f64::from).zip(SHARES).filter(|&(count, _)| count > 0.0)
    }

    pub fn elo(&self) -> Option<Elo> {
        (self.pairs() > 0).then(|| {
            let mean =
                self.results().map(|(count, share)| count * share).sum::<f64>() / f64::from(self.pairs());
            let bound = |end: f64| match mean == end {
                true => end,
                false => bisect(mean, end, |share| self.log_likelihood(share) > -INTERVAL_LOG_RATIO),
            };
            Elo { estimate: elo_of(mean), low: elo_of(bound(0.0)), high: elo_of(bound(1.0)) }
        })
    }

    /// The log-likelihood of the best distribution with this mean, less that of the best of all.
    ///
    /// That distribution divides each observed frequency by `1 + tilt * (share - mean)`, for one
    /// Lagrange multiplier `tilt`. At the ends of its range, the rest goes to a result not yet seen.
    fn log_likelihood(&self, mean: f64) -> f64 {
        let divisor = |tilt: f64, share: f64| 1.0 + tilt * (share - mean);
        let slope =
            |tilt| self.results().map(|(n, share)| n * (share - mean) / divisor(tilt, share)).sum::<f64>();
        let tilt = bisect(-1.0 / (1.0 - mean), 1.0 / mean, |tilt| slope(tilt) > 0.0);
        -self.results().map(|(count, share)| count * divisor(tilt, share).ln()).sum::<f64>()
    }
}

/// A sequential test of whether the first player is `elo1` stronger (H1) or only `elo0` (H0).
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Hypothesis {
    H0,
    H1,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The test ends when the ratio is this far from zero.
    pub bound: f64,
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    pub(super) fn state(self, pairs: &Pentanomial) -> SprtState {
        let llr = pairs.log_likelihood(share_of(self.elo1)) - pairs.log_likelihood(share_of(self.elo0));
        let bound = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        let leader = if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 };
        SprtState { test: self, llr, bound, accepted: (llr.abs() >= bound).then_some(leader) }
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, &'static str> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        text.split_once(',')
            .and_then(|(elo0, elo1)| Some(Sprt { elo0: elo(elo0)?, elo1: elo(elo1)? }))
            .filter(|test| test.elo0 < test.elo1)
            .ok_or("write two Elo differences from -1000 to 1000, the lower first, such as 0,10")
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Players a known distance apart. Some starts decide the game whoever plays them, which ties
    /// the two games of a pair together, and a tenth of the other games are drawn.
    struct Simulation {
        win_chance: f64,
        random: Xoshiro256PlusPlus,
    }

    impl Simulation {
        const DECIDED_STARTS: f64 = 0.3;
        const DRAWS: f64 = 0.1;

        fn new(elo: f64) -> Simulation {
            let share = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            let open_share = (share - Self::DECIDED_STARTS / 2.0) / (1.0 - Self::DECIDED_STARTS);
            Simulation { win_chance: open_share - Self::DRAWS / 2.0, random: SeedableRng::seed_from_u64(1) }
        }

        fn add_pair(&mut self, pairs: &mut Pentanomial) {
            let decided = self.random.random_bool(Self::DECIDED_STARTS);
            let mut half_points = || {
                let luck: f64 = self.random.random();
                usize::from(luck < self.win_chance) + usize::from(luck < self.win_chance + Self::DRAWS)
            };
            pairs.0[if decided { 2 } else { half_points() + half_points() }] += 1;
        }
    }

    #[test]
    fn the_interval_covers_the_true_strength_95_times_in_100() {
        const MATCHES: u32 = 2000;
        for (elo, pair_count) in [(0.0, 20), (-50.0, 100), (200.0, 500)] {
            let mut simulation = Simulation::new(elo);
            let covers = |_: &u32| {
                let mut pairs = Pentanomial::default();
                (0..pair_count).for_each(|_| simulation.add_pair(&mut pairs));
                pairs.elo().is_some_and(|found| (found.low..=found.high).contains(&elo))
            };
            let coverage = (0..MATCHES).filter(covers).count() as f64 / f64::from(MATCHES);
            println!("{elo} Elo, {pair_count} pairs: covered in {coverage}");
            assert!((0.93..0.97).contains(&coverage));
        }
    }

    #[test]
    fn the_sequential_test_errs_5_times_in_100() {
        const TESTS: u32 = 1000;
        let test = Sprt { elo0: 0.0, elo1: 30.0 };
        for (elo, truth) in [(test.elo0, Hypothesis::H0), (test.elo1, Hypothesis::H1)] {
            let mut simulation = Simulation::new(elo);
            let errs = |_: &u32| {
                let mut pairs = Pentanomial::default();
                while test.state(&pairs).accepted.is_none() {
                    simulation.add_pair(&mut pairs);
                }
                test.state(&pairs).accepted != Some(truth)
            };
            let rate = (0..TESTS).filter(errs).count() as f64 / f64::from(TESTS);
            println!("{elo} Elo: wrong in {rate}");
            assert!((0.025..0.07).contains(&rate));
        }
    }

    #[test]
    fn many_pairs_give_the_normal_approximation() {
        // The mean is 0.55 and the variance 0.0725, so the interval is 0.55 +- 1.96 * sqrt(0.0725 / 10,000).
        let elo = Pentanomial([1000, 1000, 4000, 3000, 1000]).elo().unwrap();
        for (found, share) in [(elo.estimate, 0.55), (elo.low, 0.544_723), (elo.high, 0.555_277)] {
            assert!((found - elo_of(share)).abs() < 0.05, "{elo:?}");
        }
        assert!((elo.estimate - 34.86).abs() < 0.01);
    }

    #[test]
    fn results_without_spread_still_have_an_interval() {
        let sweep = Pentanomial([0, 0, 0, 0, 10]).elo().unwrap();
        assert!(
            sweep.estimate.is_infinite() && sweep.high.is_infinite() && (200.0..300.0).contains(&sweep.low)
        );
        let level = Pentanomial([0, 0, 10, 0, 0]).elo().unwrap();
        assert!(level.estimate == 0.0 && level.low < -50.0 && level.high > 50.0);
        assert_eq!(Pentanomial::default().elo(), None);
        assert_eq!(Sprt { elo0: 0.0, elo1: 10.0 }.state(&Pentanomial([0, 0, 0, 0, 3])).accepted, None);
    }
}
