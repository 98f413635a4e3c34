//! A finite-domain constraint solver.
