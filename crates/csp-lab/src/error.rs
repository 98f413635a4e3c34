//! What can go wrong in a study.

/// Why a study cannot be carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The solver refused the model or an assumption.
    #[error(transparent)]
    Model(#[from] csp_core::Error),
}
