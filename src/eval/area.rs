//! Sets of squares in a vector register. Combining two takes one instruction where bitboards take
//! two, and twice as many stay out of memory. Counting and listing their squares is slower.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor};

use bytemuck::cast;
use wide::{i32x4, u64x2};

use crate::types::Bitboard;

#[derive(Clone, Copy, Default)]
pub(super) struct Area(u64x2);

impl From<Bitboard> for Area {
    #[inline(always)]
    fn from(squares: Bitboard) -> Area {
        Area(cast(squares.bits().to_le_bytes()))
    }
}

impl Area {
    /// Eight squares to a byte, the lowest first.
    #[inline(always)]
    pub fn bytes(self) -> [u8; 16] {
        cast(self.0)
    }

    #[inline(always)]
    pub fn without(self, other: impl Into<Area>) -> Area {
        Area(self.0 & !other.into().0)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        cast::<_, i32x4>(self.0).simd_eq(i32x4::ZERO).to_bitmask() != 0b1111
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.to_array().map(|word| word.count_ones() as usize).iter().sum()
    }

    pub fn squares(self) -> Bitboard {
        Bitboard::from_bits(u128::from_le_bytes(self.bytes()))
    }
}

macro_rules! set_operator {
    ($trait:ident $method:ident) => {
        impl<Other: Into<Area>> $trait<Other> for Area {
            type Output = Area;

            #[inline(always)]
            fn $method(self, other: Other) -> Area {
                Area(self.0.$method(other.into().0))
            }
        }
    };
}

set_operator!(BitAnd bitand);
set_operator!(BitOr bitor);
set_operator!(BitXor bitxor);

impl BitOrAssign for Area {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Area) {
        *self = *self | other;
    }
}

/// Four areas, laid out so that another is tested against all at once: a lane for each, and a vector
/// for each of the three words that hold squares.
pub(super) struct Quartet([i32x4; 3]);

impl Quartet {
    #[inline(always)]
    pub fn new(areas: [Area; 4]) -> Quartet {
        let [first, second, third, _] = i32x4::transpose(areas.map(|area| cast(area.0)));
        Quartet([first, second, third])
    }

    /// A bit for each of the four that shares a square with `area`, the first one's lowest.
    #[inline(always)]
    pub fn met_by(&self, area: Area) -> usize {
        let words: [i32; 4] = cast(area.0);
        let shared = |index: usize| self.0[index] & i32x4::splat(words[index]);
        ((shared(0) | shared(1) | shared(2)).simd_eq(i32x4::ZERO).to_bitmask() as usize & 0b1111) ^ 0b1111
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_square_is_seen_in_its_own_lane_of_a_quartet() {
        for square in Bitboard::ALL {
            let (one, rest) = (Area::from(Bitboard::of(square)), Area::from(!Bitboard::of(square)));
            assert_eq!((one.any(), (one & rest).any(), rest.len()), (true, false, 80));
            assert_eq!((one | rest).without(rest).squares(), Bitboard::of(square));
            let quartet = Quartet::new([one, rest, Area::default(), one ^ rest]);
            assert_eq!([one, rest].map(|area| quartet.met_by(area)), [0b1001, 0b1010]);
        }
    }
}
