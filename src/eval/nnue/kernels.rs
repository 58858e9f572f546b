//! The network's arithmetic. It is all on integers and wraps, so every CPU gets the same result.

use super::features::Input;
use super::network::{ACTIVATION_ONE, Block, Network};

pub(super) trait Kernels: Copy {
    /// Adds the rows of the `added` inputs to `sums`, and takes away those of the `removed`.
    fn update(self, network: &Network, sums: &mut [Block], added: &[Input], removed: &[Input]);

    /// The sum of each clipped and squared value times its weight.
    fn weigh(self, sums: &[Block], weights: &[Block]) -> i32;
}

/// Plain loops over fixed-size arrays, which the compiler vectorises for any target.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Kernels for Portable {
    #[inline(always)]
    fn update(self, network: &Network, sums: &mut [Block], added: &[Input], removed: &[Input]) {
        for (index, block) in sums.iter_mut().enumerate() {
            let row = |input: Input| &network.input_weights[usize::from(input) * network.blocks + index].0;
            let mut values = block.0;
            for &input in added {
                values
                    .iter_mut()
                    .zip(row(input))
                    .for_each(|(value, &weight)| *value = value.wrapping_add(weight));
            }
            for &input in removed {
                values
                    .iter_mut()
                    .zip(row(input))
                    .for_each(|(value, &weight)| *value = value.wrapping_sub(weight));
            }
            block.0 = values;
        }
    }

    #[inline(always)]
    fn weigh(self, sums: &[Block], weights: &[Block]) -> i32 {
        let (sums, weights): (&[i16], &[i16]) = (bytemuck::cast_slice(sums), bytemuck::cast_slice(weights));
        sums.iter().zip(weights).fold(0, |total: i32, (&sum, &weight)| {
            let activation = sum.clamp(0, ACTIVATION_ONE);
            total.wrapping_add(i32::from(activation.wrapping_mul(weight)) * i32::from(activation))
        })
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::{cast, cast_mut, cast_ref, cast_slice};

    use super::{ACTIVATION_ONE, Block, Input, Kernels, Network};

    /// Proof that the CPU has AVX2 and the bit instructions that came with it.
    #[derive(Clone, Copy)]
    pub(in super::super) struct Avx2(());

    impl Avx2 {
        pub fn detect() -> Option<Avx2> {
            let present = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1");
            present.then_some(Avx2(()))
        }
    }

    impl Kernels for Avx2 {
        #[inline(always)]
        fn update(self, network: &Network, sums: &mut [Block], added: &[Input], removed: &[Input]) {
            // SAFETY: an `Avx2` exists only once the instructions have been detected.
            unsafe { update(network, sums, added, removed) }
        }

        #[inline(always)]
        fn weigh(self, sums: &[Block], weights: &[Block]) -> i32 {
            // SAFETY: an `Avx2` exists only once the instructions have been detected.
            unsafe { weigh(sums, weights) }
        }
    }

    type Registers = [__m256i; 4];

    #[inline]
    #[target_feature(enable = "avx2")]
    fn update(network: &Network, sums: &mut [Block], added: &[Input], removed: &[Input]) {
        for (index, block) in sums.iter_mut().enumerate() {
            let row = |input: Input| -> &Registers {
                cast_ref(&network.input_weights[usize::from(input) * network.blocks + index])
            };
            let mut values: Registers = cast(*block);
            for &input in added {
                for (value, &weights) in values.iter_mut().zip(row(input)) {
                    *value = _mm256_add_epi16(*value, weights);
                }
            }
            for &input in removed {
                for (value, &weights) in values.iter_mut().zip(row(input)) {
                    *value = _mm256_sub_epi16(*value, weights);
                }
            }
            *cast_mut(block) = values;
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn weigh(sums: &[Block], weights: &[Block]) -> i32 {
        let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ACTIVATION_ONE));
        let mut totals = zero;
        for (&sums, &weights) in cast_slice(sums).iter().zip(cast_slice(weights)) {
            let activations = _mm256_min_epi16(_mm256_max_epi16(sums, zero), one);
            totals = _mm256_add_epi32(
                totals,
                _mm256_madd_epi16(_mm256_mullo_epi16(activations, weights), activations),
            );
        }
        cast::<_, [i32; 8]>(totals).into_iter().fold(0, i32::wrapping_add)
    }
}
