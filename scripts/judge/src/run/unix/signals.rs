//! Ctrl-C and Ctrl-Z.

use std::io;
use std::mem::replace;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::time::{Duration, Instant};

use libc::{SIGCHLD, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::low_level;

use crate::interrupt::INTERRUPTED;

/// The process group that is running, or 0. It is not the terminal's, so Ctrl-Z would miss it.
pub static RUNNING: AtomicI32 = AtomicI32::new(0);
static RESUMED: AtomicBool = AtomicBool::new(false);

/// Each signal that ends a wait sends a byte to the result, so none is missed before the wait.
pub fn listen() -> io::Result<UnixStream> {
	let (alarm, bell) = UnixStream::pair()?;
	alarm.set_nonblocking(true)?;
	// SAFETY: the handlers only use atomics and send signals. `signal` tells if `nohup` is in force.
	unsafe {
		let mut endings = vec![SIGINT, SIGQUIT, SIGTERM];
		if libc::signal(SIGHUP, libc::SIG_IGN) != libc::SIG_IGN {
			endings.push(SIGHUP);
		}
		for signal in endings {
			low_level::register(signal, move || INTERRUPTED.store(signal, SeqCst))?;
			low_level::pipe::register(signal, bell.try_clone()?)?;
		}
		low_level::register(SIGCONT, || RESUMED.store(true, SeqCst))?;
		low_level::register(SIGTSTP, || {
			let group = RUNNING.load(SeqCst);
			let send = |signal| group != 0 && libc::killpg(group, signal) == 0;
			send(SIGSTOP);
			libc::raise(SIGSTOP);
			send(SIGCONT);
		})?;
		// A file that is too large is then an error like any other.
		low_level::register(SIGXFSZ, || ())?;
	}
	low_level::pipe::register(SIGCHLD, bell).map(|_| alarm)
}

/// Read often, it leaves out the time between two readings during which the judge was suspended.
pub struct Clock {
	last: Instant,
	counted: Duration,
}

impl Clock {
	pub fn start() -> Clock {
		RESUMED.store(false, SeqCst);
		Clock { last: Instant::now(), counted: Duration::ZERO }
	}

	pub fn read(&mut self) -> Duration {
		let was_suspended = RESUMED.swap(false, SeqCst);
		let before = replace(&mut self.last, Instant::now());
		if !was_suspended && !RESUMED.load(SeqCst) {
			self.counted += self.last - before;
		}
		self.counted
	}
}

/// Ends by the same signal, so that a shell's loop around the judge stops too.
pub fn die_if_interrupted() {
	if let signal @ 1.. = INTERRUPTED.load(SeqCst) {
		let _ = low_level::emulate_default_handler(signal);
	}
}

pub fn signal_name(status: i32) -> Option<&'static str> {
	low_level::signal_name(status.checked_sub(128)?)
}
