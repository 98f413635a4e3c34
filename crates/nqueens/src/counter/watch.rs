//! What stops a count early.

use std::sync::atomic::{AtomicBool, Ordering};

/// The count was told to stop.
pub struct Halted;

/// A flag that every thread looks at between small pieces of work.
#[derive(Default)]
pub struct Watch(AtomicBool);

impl Watch {
    #[inline(always)]
    pub fn go_on(&self) -> Result<(), Halted> {
        if self.0.load(Ordering::Relaxed) {
            Err(Halted)
        } else {
            Ok(())
        }
    }

    pub fn halt(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
