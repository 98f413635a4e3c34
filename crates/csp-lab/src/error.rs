//! What can go wrong in a study.

/// Why a study cannot be carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The solver refused the model or an assumption.
    #[error(transparent)]
    Model(#[from] csp_core::Error),
    /// Random probes would not average to the real search.
    #[error("an estimate for `{method}` would be biased: {reason}")]
    #[non_exhaustive]
    Biased {
        /// The method that was asked for.
        method: String,
        /// What the probes would miss.
        reason: &'static str,
    },
    /// The probes gave no usable figure.
    #[error("there is no estimate: {0}")]
    NoEstimate(String),
    /// A sweep could not make one of its instances.
    #[error("{place}: {reason}")]
    #[non_exhaustive]
    Instance {
        /// The value of the parameter, and the seed.
        place: String,
        /// The error of the function that makes them.
        reason: String,
    },
    /// The explorer was given this many methods, where it has room for one or two.
    #[error("the explorer shows one search or two side by side, not {0}")]
    ExplorerMethods(usize),
}
