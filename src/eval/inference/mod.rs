//! Running a network, with the best instructions at hand. All of them give the same integers.

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::network::{Network, Outputs, scale};
use super::score::{Assessment, SEED};
use crate::platform::{Cpu, Instructions};

impl Network {
    #[inline(always)]
    pub(crate) fn value(&self, cpu: Cpu, inputs: &[u16]) -> i32 {
        in_value_units(self.outputs::<false>(cpu, inputs).scalars[0])
    }

    #[inline(always)]
    pub(crate) fn assess(&self, cpu: Cpu, inputs: &[u16]) -> Assessment {
        let Outputs { policy, scalars: [value, spread] } = self.outputs::<true>(cpu, inputs);
        Assessment { value: in_value_units(value), spread: in_value_units(spread).max(1), policy }
    }

    /// `ALL` the outputs, or the value alone.
    #[inline(always)]
    fn outputs<const ALL: bool>(&self, cpu: Cpu, inputs: &[u16]) -> Outputs {
        let mut outputs = Outputs::default();
        match cpu.instructions() {
            Instructions::Portable => portable::outputs::<ALL>(self, inputs, &mut outputs),
            // SAFETY: a `Cpu` only names instructions that were detected.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::outputs_avx2::<ALL>(self, inputs, &mut outputs) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe {
                x86::outputs_avx512::<ALL>(self, inputs, &mut outputs)
            },
            // SAFETY: as above.
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Instructions::Neon => unsafe { neon::outputs::<ALL>(self, inputs, &mut outputs) },
            #[cfg(target_feature = "simd128")]
            Instructions::Simd128 => simd128::outputs::<ALL>(self, inputs, &mut outputs),
        }
        outputs
    }
}

#[inline(always)]
fn in_value_units(output: i32) -> i32 {
    output / (scale::HEAD / (scale::SEEDS_PER_UNIT * SEED))
}
