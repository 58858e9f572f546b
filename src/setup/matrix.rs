//! The table of one side's formations against the other's, as a game.

const ROUNDS: u32 = 300;

/// A near-optimal mix of the columns, for the player who wants `payoffs[row][column]` low.
///
/// By regret matching: each player in turn weights its options by how much it regrets not having
/// always played them. The average of those mixes approaches an equilibrium.
pub(super) fn column_mix(payoffs: &[Vec<f32>]) -> Vec<f32> {
    let columns = payoffs[0].len();
    let (mut row_regrets, mut column_regrets) = (vec![0.0; payoffs.len()], vec![0.0; columns]);
    let mut average = vec![0.0; columns];
    for round in 1..=ROUNDS {
        let column_mix = normalised(&column_regrets);
        add_regrets(&mut row_regrets, payoffs.iter().map(|row| dot(row, &column_mix)).collect());
        let row_mix = normalised(&row_regrets);
        let loss =
            |column: usize| payoffs.iter().zip(&row_mix).map(|(row, share)| row[column] * share).sum::<f32>();
        add_regrets(&mut column_regrets, (0..columns).map(|column| -loss(column)).collect());
        average.iter_mut().zip(column_mix).for_each(|(sum, share)| *sum += share * round as f32);
    }
    normalised(&average)
}

/// How far the mean of the highest row is above that of the lowest column. Each player, setting its
/// best choice against the other's average one, overrates its chances by half of this.
pub(super) fn gap_between_best_choices(payoffs: &[Vec<f32>]) -> f32 {
    let (rows, columns) = (payoffs.len(), payoffs[0].len());
    let row_means = payoffs.iter().map(|row| row.iter().sum::<f32>() / columns as f32);
    let column_means =
        (0..columns).map(|column| payoffs.iter().map(|row| row[column]).sum::<f32>() / rows as f32);
    row_means.fold(f32::MIN, f32::max) - column_means.fold(f32::MAX, f32::min)
}

pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_regrets(regrets: &mut [f32], gains: Vec<f32>) {
    let expected = dot(&gains, &normalised(regrets));
    regrets.iter_mut().zip(gains).for_each(|(regret, gain)| *regret = (*regret + gain - expected).max(0.0));
}

/// Scaled to a sum of 1; even shares if all are zero.
fn normalised(weights: &[f32]) -> Vec<f32> {
    let total: f32 = weights.iter().sum();
    weights
        .iter()
        .map(|weight| if total > 0.0 { weight / total } else { 1.0 / weights.len() as f32 })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_known_equilibrium_and_shuns_a_dominated_column() {
        // Both rows pay 0.2 against 40% of the first column and 60% of the second.
        let mix = column_mix(&[vec![2.0, -1.0, 3.0], vec![-1.0, 1.0, 2.0]]);
        assert!(
            mix.iter().zip([0.4, 0.6, 0.0]).all(|(found, expected)| (found - expected).abs() < 0.02),
            "{mix:?}"
        );
    }

    #[test]
    fn a_fair_game_is_even_once_half_the_gap_is_taken_off() {
        // The best row makes 2 on average, and so does the best column.
        let fair = [vec![0.0, 2.0, 4.0], vec![-2.0, 0.0, 2.0], vec![-4.0, -2.0, 0.0]];
        assert_eq!(gap_between_best_choices(&fair), 4.0);
    }
}
