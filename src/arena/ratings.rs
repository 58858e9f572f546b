//! One rating for each player of a tournament, from all its games at once.
//!
//! The ratings are those under which the results are likeliest, by the logistic curve of Elo, with a
//! draw as half a win. A very wide prior keeps them finite after a clean sweep.

use super::Elo;

/// The prior's standard deviation.
const PRIOR_ELO: f64 = 1000.0;
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// Standard deviations to either end of a 95% interval.
const INTERVAL: f64 = 1.96;
/// Newton's method has long converged by then, even for a sweep of millions of games.
const STEPS: usize = 40;

/// The games between two players, who are given by their indices.
pub(super) struct Encounter {
    pub players: [usize; 2],
    pub games: f64,
    /// The first one's.
    pub points: f64,
}

/// Each of `count` players' distance from their mean.
pub(super) fn ratings(count: usize, encounters: &[Encounter]) -> Vec<Elo> {
    let prior = (ELO_PER_LOGIT / PRIOR_ELO).powi(2);
    let (mut logits, mut covariance) = (vec![0.0; count], Vec::new());
    for _ in 0..STEPS {
        let mut slope: Vec<f64> = logits.iter().map(|logit| -prior * logit).collect();
        let mut curvature = diagonal(count, prior);
        for &Encounter { players: [a, b], games, points } in encounters {
            let share = 1.0 / (1.0 + f64::exp(logits[b] - logits[a]));
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                slope[own] += sign * (points - games * share);
                curvature[own][own] += games * share * (1.0 - share);
                curvature[own][other] -= games * share * (1.0 - share);
            }
        }
        covariance = inverse(curvature);
        for (logit, row) in logits.iter_mut().zip(&covariance) {
            *logit += row.iter().zip(&slope).map(|(weight, slope)| weight * slope).sum::<f64>();
        }
    }
    // The games say nothing of the mean, whose variance is the prior's and no part of a distance.
    let of_mean = 1.0 / (prior * count as f64);
    let rating = |(index, logit): (usize, &f64)| {
        let spread = INTERVAL * (covariance[index][index] - of_mean).max(0.0).sqrt();
        let [estimate, low, high] = [*logit, logit - spread, logit + spread].map(|it| it * ELO_PER_LOGIT);
        Elo { estimate, low, high }
    };
    logits.iter().enumerate().map(rating).collect()
}

fn diagonal(size: usize, value: f64) -> Vec<Vec<f64>> {
    (0..size).map(|row| (0..size).map(|column| if row == column { value } else { 0.0 }).collect()).collect()
}

/// By Gauss-Jordan elimination, which needs no pivoting for a positive definite matrix.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    let size = matrix.len();
    matrix.iter_mut().zip(diagonal(size, 1.0)).for_each(|(row, unit)| row.extend(unit));
    for index in 0..size {
        let pivot: Vec<f64> = matrix[index].iter().map(|value| value / matrix[index][index]).collect();
        for row in &mut matrix {
            let factor = row[index];
            row.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
        }
        matrix[index] = pivot;
    }
    matrix.into_iter().map(|mut row| row.split_off(size)).collect()
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn two_players_are_as_far_apart_as_their_score_says() {
        // 75% is 190.8 Elo, with a standard deviation of 173.7 / sqrt(1000 * 0.75 * 0.25) = 12.7.
        let found = ratings(2, &[Encounter { players: [0, 1], games: 1000.0, points: 750.0 }]);
        assert!((found[0].estimate - 95.4).abs() < 0.1 && (found[1].estimate + 95.4).abs() < 0.1);
        assert!((found[0].high - found[0].estimate - 1.96 * 12.7 / 2.0).abs() < 0.1, "{found:?}");
    }

    #[test]
    fn sweeps_and_players_without_games_get_finite_ratings() {
        let sweep = |players| Encounter { players, games: 1e7, points: 1e7 };
        let found = ratings(4, &[sweep([0, 1]), sweep([1, 2]), sweep([0, 2])]);
        assert!(found.iter().all(|elo| elo.low.is_finite() && elo.high.is_finite()), "{found:?}");
        assert!(found[0].estimate > found[1].estimate + 1000.0 && found[2].estimate < -1000.0);
        assert!(found[3].estimate.abs() < 1e-6 && found[3].high > 1000.0);
    }

    #[test]
    fn the_intervals_cover_the_true_ratings_95_times_in_100() {
        const TRUTH: [f64; 4] = [200.0, 50.0, -100.0, -150.0];
        const TOURNAMENTS: usize = 1000;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let round_robin = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
        for pairings in [&round_robin[..], &round_robin[..3]] {
            let mut covered = 0;
            for _ in 0..TOURNAMENTS {
                let play = |&[a, b]: &[usize; 2]| {
                    let share = 1.0 / (1.0 + 10_f64.powf((TRUTH[b] - TRUTH[a]) / 400.0));
                    let points = (0..40).filter(|_| random.random_bool(share)).count() as f64;
                    Encounter { players: [a, b], games: 40.0, points }
                };
                let found = ratings(4, &Vec::from_iter(pairings.iter().map(play)));
                covered += found
                    .iter()
                    .zip(TRUTH)
                    .filter(|(elo, truth)| (elo.low..elo.high).contains(truth))
                    .count();
            }
            let coverage = covered as f64 / (4 * TOURNAMENTS) as f64;
            println!("{} pairings: covered in {coverage}", pairings.len());
            assert!((0.93..0.97).contains(&coverage));
        }
    }
}
