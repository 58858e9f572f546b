use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::features::{INPUT_COUNT, active_inputs};
use super::network::NetworkError;
use super::*;
use crate::position::Position;
use crate::rules::Variant;
use crate::types::Color;

/// The network's definition, with no cache and no vectors.
fn recomputed(network: &Network, position: &Position) -> i32 {
    let weight =
        |blocks: &[Block], neuron: usize| i64::from(blocks[neuron / BLOCK_WIDTH].0[neuron % BLOCK_WIDTH]);
    let us = position.side_to_move();
    let mut total = 0;
    for (side, viewer) in [us, !us].into_iter().enumerate() {
        let inputs = active_inputs(position, viewer);
        for neuron in 0..network.width() {
            let sum: i64 = inputs.iter().map(|&input| weight(network.row(input), neuron)).sum();
            let activation = sum.clamp(0, ACTIVATION_ONE.into());
            total +=
                activation * activation * weight(&network.output_weights, side * network.width() + neuron);
        }
    }
    accumulators::centipawns(network, total)
}

fn random_network(rng: &mut impl Rng) -> Network {
    let blocks = 3;
    let mut rows = |count: usize, limit: i16| -> Vec<Block> {
        (0..count * blocks)
            .map(|_| Block(std::array::from_fn(|_| rng.random_range(-limit..=limit))))
            .collect()
    };
    Network {
        blocks,
        input_weights: rows(INPUT_COUNT, 40),
        output_weights: rows(2, MAX_OUTPUT_WEIGHT),
        output_bias: 1234,
    }
}

#[test]
fn incremental_portable_and_recomputed_values_agree() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for network in [Network::built_in(), random_network(&mut rng).into()] {
        let mut fastest = Accumulators::new(network.clone());
        let mut portable = Accumulators::new(network.clone());
        for variant in Variant::all().cycle().take(24) {
            let mut position = Position::start(variant, Color::Black);
            while let Some(&mv) =
                position.legal_moves().choose(&mut rng).filter(|_| position.move_number() < 200)
            {
                position.apply(mv);
                if !position.in_setup() && rng.random_bool(0.5) {
                    let expected = recomputed(&network, &position);
                    assert_eq!(fastest.evaluate(&position), expected, "{position:?}");
                    assert_eq!(portable.evaluate_portably(&position), expected, "{position:?}");
                }
            }
        }
    }
}

#[test]
fn mirrored_and_turned_positions_are_worth_the_same() {
    let mut accumulators =
        Accumulators::new(random_network(&mut Xoshiro256PlusPlus::seed_from_u64(2)).into());
    for (variant, sfens) in [
        (
            Variant::MaskedKing,
            [
                "1g!7/2s6/9/9/9/9/6+P2/9/R!8 b K2p",
                "7g!1/6s2/9/9/9/9/2+P6/9/8R! b K2p",
                "8r!/9/2+p6/9/9/9/9/6S2/7G!1 w 2Pk",
            ],
        ),
        (Variant::FreeLayout6x6, ["k5/1p4/6/6/6/2KG2 b S", "5k/4p1/6/6/6/2GK2 b S", "2gk2/6/6/6/4P1/5K w s"]),
    ] {
        let values = sfens.map(|sfen| accumulators.evaluate(&Position::from_sfen(variant, sfen).unwrap()));
        assert_eq!(values, [values[0]; 3]);
    }
}

#[test]
fn a_network_survives_its_file_and_damage_is_named() {
    let network = random_network(&mut Xoshiro256PlusPlus::seed_from_u64(3));
    let bytes = network.to_bytes();
    assert_eq!(Network::from_bytes(&bytes).unwrap(), network);

    let error_with = |index: usize| {
        let mut changed = bytes.clone();
        changed[index] ^= 2;
        Network::from_bytes(&changed).unwrap_err().to_string()
    };
    assert!(error_with(0).contains("not a Komagumi network"));
    assert!(error_with(8).contains("format version 3"));
    assert!(error_with(12).contains("size"));
    assert!(error_with(5000).contains("checksum"));
    for length in [10, 20, bytes.len() - 1] {
        assert!(matches!(Network::from_bytes(&bytes[..length]), Err(NetworkError::Damaged(_))));
    }
}

#[test]
fn the_built_in_network_is_under_four_megabytes() {
    assert!(Network::built_in().to_bytes().len() < 4_000_000);
}
