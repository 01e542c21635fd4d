//! Chooses vector instructions at run time. The kernels are plain loops, compiled once for each set.
#![allow(unsafe_code)]

/// An instruction set that this machine is known to have. The default is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstructionSet(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Work to compile for each instruction set. `run` and all that it calls in its inner loops must
/// be `#[inline(always)]`, or they are compiled for the portable set alone.
pub(crate) trait Kernel {
    type Output;

    fn run(self, bits: impl BitMover) -> Self::Output;
}

/// The operations that no compiler derives from a loop.
pub(crate) trait BitMover: Copy {
    /// Packs the bits of `word` that `mask` selects into the low end.
    fn gather(self, word: u64, mask: u64) -> u64;
    /// Spreads the low bits of `bits` over the places that `mask` selects.
    fn scatter(self, bits: u64, mask: u64) -> u64;
    /// Starts to fetch the cache line of something that is needed a little later.
    fn prefetch<T>(self, _: &T) {}
}

impl InstructionSet {
    /// Every set that this machine has, from the portable one up.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let vectors = x86::available();
        #[cfg(not(target_arch = "x86_64"))]
        let vectors = [];
        [Level::Portable].into_iter().chain(vectors).map(Self).collect()
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Level::Portable => kernel.run(Portable),
            // SAFETY: only `available` makes this level, after detecting every feature enabled there.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::run_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::run_avx512(kernel) },
        }
    }
}

impl Default for InstructionSet {
    fn default() -> Self {
        Self::available().pop().unwrap_or(Self(Level::Portable))
    }
}

#[derive(Clone, Copy)]
struct Portable;

impl BitMover for Portable {
    #[inline(always)]
    fn gather(self, word: u64, mask: u64) -> u64 {
        set_bits(mask)
            .enumerate()
            .fold(0, |bits, (index, place)| bits | (word >> place & 1) << index)
    }

    #[inline(always)]
    fn scatter(self, bits: u64, mask: u64) -> u64 {
        set_bits(mask)
            .enumerate()
            .fold(0, |word, (index, place)| word | (bits >> index & 1) << place)
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch, _pdep_u64, _pext_u64};

    use super::{BitMover, Kernel, Level};

    pub(super) fn available() -> impl Iterator<Item = Level> {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        let avx512 = avx2
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl");
        [avx2.then_some(Level::Avx2), avx512.then_some(Level::Avx512)].into_iter().flatten()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub(super) fn run_avx2<K: Kernel>(kernel: K) -> K::Output {
        kernel.run(Bmi2)
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl")]
    pub(super) fn run_avx512<K: Kernel>(kernel: K) -> K::Output {
        kernel.run(Bmi2)
    }

    /// Made only in the two functions above, so holding one proves that BMI2 is there.
    #[derive(Clone, Copy)]
    struct Bmi2;

    impl BitMover for Bmi2 {
        #[inline(always)]
        fn gather(self, word: u64, mask: u64) -> u64 {
            // SAFETY: `self` proves that the machine has BMI2.
            unsafe { _pext_u64(word, mask) }
        }

        #[inline(always)]
        fn scatter(self, bits: u64, mask: u64) -> u64 {
            // SAFETY: `self` proves that the machine has BMI2.
            unsafe { _pdep_u64(bits, mask) }
        }

        #[inline(always)]
        fn prefetch<T>(self, item: &T) {
            // SAFETY: every x86-64 has the instruction, and it changes nothing that a program sees.
            unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(item).cast()) }
        }
    }
}
