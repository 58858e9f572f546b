//! The numbers from which a position's hash is made.

use crate::types::{Color, Hand, Piece, Square};

/// SplitMix64's output for step `index`.
const fn random(index: usize) -> u64 {
    let mut bits = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

const ROYAL_ROW: usize = Piece::COUNT;
const SQUARE_KEY_COUNT: usize = (ROYAL_ROW + 1) * Square::COUNT;

static SQUARE_KEYS: [[u64; Square::COUNT]; ROYAL_ROW + 1] = {
    let mut keys = [[0; Square::COUNT]; ROYAL_ROW + 1];
    let mut index = 0;
    while index < SQUARE_KEY_COUNT {
        keys[index / Square::COUNT][index % Square::COUNT] = random(index);
        index += 1;
    }
    keys
};

#[inline(always)]
pub(super) fn piece(piece: Piece, square: Square) -> u64 {
    SQUARE_KEYS[piece.index()][square]
}

#[inline(always)]
pub(super) fn royal(square: Square) -> u64 {
    SQUARE_KEYS[ROYAL_ROW][square]
}

#[inline(always)]
pub(super) fn side(color: Color) -> u64 {
    match color {
        Color::Black => 0,
        Color::White => const { random(SQUARE_KEY_COUNT) },
    }
}

/// Hands are two words, so hashing them afresh is as cheap as keeping a key up to date.
#[inline(always)]
pub(super) fn hands([black, white]: [Hand; 2]) -> u64 {
    let folded_product = |hand: Hand, factor: u64| {
        let product = u128::from(hand.bits()) * u128::from(factor);
        product as u64 ^ (product >> 64) as u64
    };
    folded_product(black, const { random(SQUARE_KEY_COUNT + 1) | 1 })
        ^ folded_product(white, const { random(SQUARE_KEY_COUNT + 2) | 1 })
}
