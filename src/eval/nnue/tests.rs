use std::io::Read;

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::features::{INPUT_COUNT, PHASES, active_inputs, phase};
use super::file::NetworkError;
use super::network::SQUARE_SHIFT;
use super::rows::Rows;
use super::*;
use crate::eval::policy::Policy;
use crate::position::Position;
use crate::rules::{Variant, read_games};
use crate::types::Color;

/// The network's definition, with no cache and no vectors. `rows` are its input weights.
fn recomputed(network: &Network, rows: &[Block], position: &Position) -> i32 {
    let width = network.width();
    let weight =
        |blocks: &[Block], index: usize| i32::from(blocks[index / BLOCK_WIDTH].0[index % BLOCK_WIDTH]);
    let (phase, mut sum) = (phase(position), 0);
    for (side, inputs) in active_inputs(position).iter().enumerate() {
        for neuron in 0..width {
            let row = |&input| weight(rows, usize::from(input) * width + neuron);
            let activation = inputs.iter().map(row).sum::<i32>().clamp(0, ACTIVATION_ONE.into());
            sum += (activation.pow(2) >> SQUARE_SHIFT)
                * weight(&network.output_weights, (2 * phase + side) * width + neuron);
        }
    }
    network.centipawns(phase, sum)
}

fn random_network(rng: &mut impl Rng) -> Network {
    let blocks = 3;
    let mut rows = |count: usize, limit: i16| -> Vec<Block> {
        (0..count * blocks)
            .map(|_| Block(std::array::from_fn(|_| rng.random_range(-limit..=limit))))
            .collect()
    };
    let mut policy = Policy::blank();
    policy.0[3][5] = -77;
    Network {
        blocks,
        input_weights: rows(INPUT_COUNT, 30).into(),
        output_weights: rows(2 * PHASES, 300),
        output_biases: std::array::from_fn(|phase| 1_234_567 * phase as i32),
        policy,
        games: vec!["fuseki".into(), identity(minishogi()).into()],
    }
}

fn minishogi() -> Variant {
    let text = "[games.mini]\nlike = 'standard'\nstart = 'rbsgk/4p/5/P4/KGSBR b -'\npromotion-ranks = 1";
    read_games(text).unwrap()[0]
}

#[test]
fn incremental_portable_and_recomputed_values_agree() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut heavy = random_network(&mut rng);
    let mut rows = heavy.input_weights.to_blocks();
    rows[0].0[0] = 128;
    heavy.input_weights = rows.into();
    let networks = [Network::built_in(), random_network(&mut rng).into(), heavy.into()];
    let are_bytes = networks.each_ref().map(|network| matches!(network.input_weights, Rows::Bytes(_)));
    assert_eq!(are_bytes, [true, true, false]);
    for network in networks {
        let rows = network.input_weights.to_blocks();
        let mut fastest = Accumulators::new(network.clone());
        let mut portable = Accumulators::new(network.clone());
        for variant in Variant::built_in().chain([minishogi()]).cycle().take(20) {
            let mut position = Position::start(variant, Color::Black);
            while let Some(&mv) =
                position.legal_moves().choose(&mut rng).filter(|_| position.move_number() < 200)
            {
                position.apply(mv);
                if !position.in_setup() && rng.random_bool(0.3) {
                    let expected = recomputed(&network, &rows, &position);
                    assert_eq!(fastest.evaluate(&position), expected, "{position:?}");
                    assert_eq!(portable.evaluate_inline(&position), expected, "{position:?}");
                }
            }
        }
    }
}

#[test]
fn rows_keep_every_weight_at_the_limits_of_a_byte() {
    for weight in [-129, -128, 127, 128] {
        let blocks = vec![Block([-1; _]), Block(std::array::from_fn(|lane| weight * (lane % 2) as i16))];
        assert_eq!(Rows::from(blocks.clone()).to_blocks(), blocks);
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
        (minishogi(), ["k4/1p3/5/5/1KG1R b Sb", "4k/3p1/5/5/R1GK1 b Sb", "r1gk1/5/5/3P1/4K w Bs"]),
    ] {
        let values = sfens.map(|sfen| accumulators.evaluate(&Position::from_sfen(variant, sfen).unwrap()));
        assert_eq!(values, [values[0]; 3]);
    }
}

#[test]
fn a_network_survives_its_file_and_damage_is_named() {
    let network = random_network(&mut Xoshiro256PlusPlus::seed_from_u64(3));
    let bytes = network.to_bytes();
    assert!(Network::from_bytes(&bytes).unwrap() == network);

    let error_with = |index: usize| {
        let mut changed = bytes.clone();
        changed[index] ^= 1;
        Network::from_bytes(&changed).err().unwrap().to_string()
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
fn a_network_knows_the_games_that_play_like_those_it_learned() {
    let network = random_network(&mut Xoshiro256PlusPlus::seed_from_u64(4));
    let known = [minishogi(), Variant::Tenbin, Variant::MaskedKing, Variant::FreeLayout6x6];
    assert_eq!(known.map(|variant| network.knows(variant)), [true, true, false, false]);
    assert!(Variant::built_in().all(|variant| Network::built_in().knows(variant)));
}

/// The expected scores are those of the release that wrote the file.
#[test]
fn a_network_of_version_1_gives_the_scores_that_it_gave() {
    let mut bytes = Vec::new();
    let stored = include_bytes!("../../../tests/stored/version-1.nnue.gz");
    flate2::read::GzDecoder::new(&stored[..]).read_to_end(&mut bytes).unwrap();
    let mut accumulators = Accumulators::new(Network::from_bytes(&bytes).unwrap().into());
    let late = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
    let positions = [
        Position::start(Variant::Standard, Color::Black),
        Position::from_sfen(Variant::Standard, late).unwrap(),
    ];
    assert_eq!(positions.map(|position| accumulators.evaluate(&position)), [16, -16]);
}

#[test]
fn the_built_in_network_leaves_the_package_under_ten_megabytes() {
    assert!(Network::built_in().to_bytes().len() < 9_000_000);
}
