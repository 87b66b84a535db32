//! Choosing vector instructions at run time, so that one binary is fast everywhere.

/// An instruction set that this processor has. Holding one is the proof: only
/// [`Cpu::available`] makes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cpu(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// With the byte and VNNI extensions.
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    /// WebAssembly's, which cannot be detected: it is there if the module was built with it.
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Cpu {
    /// Every instruction set that can run here, the fastest last.
    pub(crate) fn available() -> Vec<Cpu> {
        #[allow(unused_mut, reason = "only some targets add to it")]
        let mut found = vec![Cpu(Instructions::Portable)];
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            found.push(Cpu(Instructions::Avx2));
            if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni") {
                found.push(Cpu(Instructions::Avx512));
            }
        }
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        found.push(Cpu(Instructions::Neon));
        #[cfg(target_feature = "simd128")]
        found.push(Cpu(Instructions::Simd128));
        found
    }

    pub(crate) fn best() -> Cpu {
        Cpu::available().pop().unwrap_or(Cpu(Instructions::Portable))
    }

    pub(crate) fn instructions(self) -> Instructions {
        self.0
    }

    /// Runs plain code compiled for this instruction set. Only what is inlined into `work` gains,
    /// so the closure and all that it calls need `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn vectorised<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512bw,avx512vnni")]
        fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        match self.0 {
            // SAFETY: a `Cpu` only names instructions that were detected.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { with_avx512(work) },
            // The whole program is compiled for these.
            _ => work(),
        }
    }
}

/// Starts to fetch the cache line of `place`, so that a later read need not wait.
#[inline(always)]
pub(crate) fn prefetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults and reads nothing, and every x86-64 has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(place.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, and changes no memory, stack or flags.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) place, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = place;
}
