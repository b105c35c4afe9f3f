//! Which instructions run the packed network.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use super::vector::{Cpu, Portable, Task};
use super::{Network, Packed, planes};
#[cfg(target_arch = "x86_64")]
use super::{registers, vector::Avx2, vector::Avx512, vector::Double};

/// The code that searches a model made only of all-different rules. All give the same tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// The packed network in AVX-512.
    Avx512,
    /// The packed network in AVX2.
    Avx2,
    /// The packed network in plain Rust, for any processor.
    Portable,
    /// The general store, as for any other model.
    Off,
}

/// A kernel that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KernelError {
    /// No kernel has this name.
    #[error("unknown kernel {0:?}: BACKTRAIL_KERNEL may be avx512, avx2, portable or off")]
    Unknown(String),
    /// This processor lacks its instructions.
    #[error("this processor cannot run the kernel {0}: unset BACKTRAIL_KERNEL or choose another")]
    Unsupported(Kernel),
}

impl Kernel {
    /// Every kernel, the fastest first.
    pub const ALL: &'static [Self] = &[Self::Avx512, Self::Avx2, Self::Portable, Self::Off];

    /// Whether this processor can run it.
    pub fn is_supported(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Avx512::detect().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Avx2::detect().is_some(),
            _ => matches!(self, Self::Portable | Self::Off),
        }
    }

    /// The kernel that the environment variable `BACKTRAIL_KERNEL` names, or else the fastest.
    /// Searches use it unless told otherwise, and the fastest if this is an error.
    ///
    /// # Errors
    /// If the variable names no kernel, or one that this processor cannot run.
    pub fn from_env() -> Result<Self, KernelError> {
        let Some(name) = std::env::var_os("BACKTRAIL_KERNEL").filter(|name| !name.is_empty())
        else {
            return Ok(Self::fastest());
        };
        let kernel: Self = name.to_string_lossy().parse()?;
        if kernel.is_supported() { Ok(kernel) } else { Err(KernelError::Unsupported(kernel)) }
    }

    fn fastest() -> Self {
        Self::ALL.iter().copied().find(|kernel| kernel.is_supported()).unwrap_or(Self::Portable)
    }

    pub(crate) fn usual() -> Self {
        static USUAL: OnceLock<Kernel> = OnceLock::new();
        *USUAL.get_or_init(|| Self::from_env().unwrap_or_else(|_| Self::fastest()))
    }

    /// The packed state of `network`, unless this is `Off` or unsupported.
    pub(crate) fn pack(self, network: &Network) -> Option<Box<dyn Packed>> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Avx512::detect().map(|cpu| {
                registers::pack::<<Avx512 as Cpu>::Narrow>(cpu, network)
                    .unwrap_or_else(|| planes::pack(cpu, network))
            }),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Avx2::detect().map(|cpu| {
                registers::pack::<Double>(cpu, network)
                    .unwrap_or_else(|| planes::pack(cpu, network))
            }),
            Self::Portable => Portable::detect().map(|cpu| planes::pack(cpu, network)),
            _ => None,
        }
    }

    /// Does `task` with its instructions, or else in plain Rust.
    #[inline]
    pub(super) fn run<T: Task>(self, task: T) -> T::Output {
        fn on<C: Cpu, T: Task>(cpu: C, task: T) -> T::Output {
            cpu.run(
                #[inline(always)]
                || task.run(cpu),
            )
        }
        #[cfg(target_arch = "x86_64")]
        if let (Self::Avx512, Some(cpu)) = (self, Avx512::detect()) {
            return on(cpu, task);
        } else if let (Self::Avx2, Some(cpu)) = (self, Avx2::detect()) {
            return on(cpu, task);
        }
        on(Portable, task)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Portable => "portable",
            Self::Off => "off",
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kernel {
    type Err = KernelError;

    fn from_str(name: &str) -> Result<Self, KernelError> {
        let found = Self::ALL.iter().copied().find(|kernel| kernel.name() == name);
        found.ok_or_else(|| KernelError::Unknown(name.to_owned()))
    }
}
