//! The keeper: a child of the judge that does one run and reports its ending.
//!
//! The judge cannot be the solver's parent itself. It inherits the children of the user's shell, and
//! could not tell their orphans from the solver's. And once SIGKILL has hit it, it can end nothing.
//! All that descends from a keeper belongs to its run, and a keeper outlives the judge.

use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Context, Error, Result, anyhow};
use rustix::process::{self, Pid, WaitOptions};

use super::signals::OpenLine;
use crate::interrupt::check_interrupt;
use crate::run::limits::Ending;

/// `work` runs in the keeper. It gets the line from the judge, which closes if the judge dies.
pub fn run(work: impl FnOnce(UnixStream) -> Result<Ending>) -> Result<Ending> {
	let (judges_end, keepers_end) = UnixStream::pair()?;
	let line = OpenLine::new(judges_end);
	check_interrupt()?;
	// SAFETY: the judge has one thread, so its copy may do all that it may.
	let forked = unsafe { libc::fork() };
	if forked == -1 {
		return Err(io::Error::last_os_error()).context("cannot start a process");
	}
	let Some(keeper) = Pid::from_raw(forked) else {
		drop(line);
		serve(keepers_end, work)
	};
	drop(keepers_end);

	let mut report = String::new();
	let _ = BufReader::new(line.stream()).read_line(&mut report);
	process::waitpid(Some(keeper), WaitOptions::empty())?;
	check_interrupt()?;
	let report: Result<Ending, String> = serde_json::from_str(&report)
		.ok()
		.context("the process that watched the run was killed")?;
	report.map_err(Error::msg)
}

fn serve(mut line: UnixStream, work: impl FnOnce(UnixStream) -> Result<Ending>) -> ! {
	// A panic must not unwind into the judge's destructors.
	let ending = panic::catch_unwind(AssertUnwindSafe(|| {
		stand_apart()?;
		work(line.try_clone()?)
	}));
	let ending = ending.unwrap_or_else(|_| Err(anyhow!("the process that watched the run failed")));
	let report = serde_json::to_string(&ending.map_err(|error| format!("{error:#}")));
	let _ = line.write_all((report.unwrap_or_default() + "\n").as_bytes());
	// SAFETY: it only ends the process. No destructor runs, as the temporary files are the judge's.
	unsafe { libc::_exit(0) }
}

/// Whoever kills the judge's process group, or every process of its name, then misses the keeper.
fn stand_apart() -> Result<()> {
	process::setpgid(None, None)?;
	#[cfg(target_os = "linux")]
	{
		rustix::thread::set_name(c"keeper")?;
		// Orphans become the keeper's children, even those that left their process group. An emulator
		// may refuse this, and then only the group is ended.
		let _ = process::set_child_subreaper(Some(process::getpid()));
	}
	Ok(())
}
