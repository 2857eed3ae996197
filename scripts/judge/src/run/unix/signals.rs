//! Ctrl-C and Ctrl-Z. They reach only the judge, which passes them on to the keeper of the run.

use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

use libc::{SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::low_level;

use crate::interrupt::INTERRUPTED;

/// What the judge tells a keeper, in a byte each.
pub const PAUSE: u8 = b'p';
pub const RESUME: u8 = b'r';
const END: u8 = b'e';

/// The descriptor of the `OpenLine`, or -1 between runs.
static LINE: AtomicI32 = AtomicI32::new(-1);

/// The judge's end of the line to a keeper. It is open before the keeper starts, and what is sent
/// waits there, so no moment of a run can miss a signal.
pub struct OpenLine(UnixStream);

impl OpenLine {
	pub fn new(stream: UnixStream) -> OpenLine {
		LINE.store(stream.as_raw_fd(), SeqCst);
		OpenLine(stream)
	}

	pub fn stream(&self) -> &UnixStream {
		&self.0
	}
}

impl Drop for OpenLine {
	fn drop(&mut self) {
		LINE.store(-1, SeqCst);
	}
}

fn tell_keeper(order: u8) {
	// SAFETY: the pointer is to one byte. Without a line, the call only fails.
	unsafe { libc::write(LINE.load(SeqCst), [order].as_ptr().cast(), 1) };
}

pub fn listen_for_signals() -> io::Result<()> {
	let judge = std::process::id();
	// SAFETY: the handlers only use atomics and system calls. `signal` tells if `nohup` is in force.
	unsafe {
		let mut endings = vec![SIGINT, SIGQUIT, SIGTERM];
		if libc::signal(SIGHUP, libc::SIG_IGN) != libc::SIG_IGN {
			endings.push(SIGHUP);
		}
		for signal in endings {
			low_level::register(signal, move || {
				INTERRUPTED.store(signal, SeqCst);
				tell_keeper(END);
			})?;
		}
		low_level::register(SIGTSTP, move || {
			// A keeper inherits this handler, and nobody would wake it.
			if std::process::id() == judge {
				tell_keeper(PAUSE);
				libc::raise(SIGSTOP);
				tell_keeper(RESUME);
			}
		})?;
		// A file that is too large is then an error like any other.
		low_level::register(SIGXFSZ, || ())?;
	}
	Ok(())
}

/// Ends by the same signal, so that a shell's loop around the judge stops too.
pub fn die_if_interrupted() {
	if let signal @ 1.. = INTERRUPTED.load(SeqCst) {
		let _ = low_level::emulate_default_handler(signal);
	}
}
