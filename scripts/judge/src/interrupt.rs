//! Whether a signal, such as Ctrl-C, has asked the judge to stop.

use std::io;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

/// The number of that signal, or 0.
pub static INTERRUPTED: AtomicI32 = AtomicI32::new(0);

/// Fails once the judge has been asked to stop.
pub fn check_interrupt() -> io::Result<()> {
	if INTERRUPTED.load(SeqCst) == 0 { Ok(()) } else { Err(io::Error::other("interrupted")) }
}
