//! Two checks of `--debug` can fail a right program. A run that shows the sign of that is done again,
//! with a build that does without the check. The later runs keep that build.

use std::path::Path;

use anyhow::Result;

use crate::run::{Limits, Program, Run, Runner};

/// On an input of this many bytes, no right program makes enough calls for filling to take seconds.
const SMALL_INPUT: u64 = 256;

/// A local array is filled at each call, which can make a linear program quadratic.
const WITHOUT_FILLING: &str = "-ftrivial-auto-var-init=uninitialized";
/// The usual forms of `operator delete` all lead to the plain one, which a pool replaces. The
/// sanitizer's do not, and refuse the pool's memory. Most often only the form with a size is at fault.
const WITHOUT_SIZED_DELETE: &str = "-fno-sized-deallocation";
/// An `inline` operator replaces only the calls that are inlined, so these must be the usual ones.
const WITHOUT_ADDRESS_CHECKS: &str = "-fno-sanitize=address -O2";

/// The checks that a program can still give up.
#[derive(Default)]
pub struct Retreat {
	/// The command that built the program as it is now.
	compiler: Program,
	fills_locals: bool,
	flags_for_a_pool: Vec<&'static str>,
}

impl Retreat {
	pub fn new(compiler: Program, fills_locals: bool, has_own_allocator: bool) -> Retreat {
		let flags_for_a_pool = match has_own_allocator {
			true => vec![WITHOUT_SIZED_DELETE, WITHOUT_ADDRESS_CHECKS],
			false => Vec::new(),
		};
		Retreat { compiler, fills_locals, flags_for_a_pool }
	}

	pub fn fills_locals(&self) -> bool {
		self.fills_locals
	}

	/// Builds the program again if a check may have failed this run, and tells whether it did.
	pub fn after(&mut self, run: &Run, input: &Path, runner: &Runner) -> Result<bool> {
		let is_late = run.ending.limits.is_too_late(run.ending.time);
		let flags = if self.fills_locals && is_late && input.metadata()?.len() > SMALL_INPUT {
			self.fills_locals = false;
			WITHOUT_FILLING
		} else if !self.flags_for_a_pool.is_empty() && is_bad_free(run)? {
			self.flags_for_a_pool.remove(0)
		} else {
			return Ok(false);
		};
		// A source that these flags do not suit keeps the program that it had.
		let compiler = self.compiler.clone().with(&flags.split(' ').collect::<Vec<_>>());
		if runner.run_tool(&compiler, None, Limits::BUILD)?.ending.status == 0 {
			self.compiler = compiler;
		}
		Ok(true)
	}
}

fn is_bad_free(run: &Run) -> Result<bool> {
	Ok(run.error_lines()?.iter().any(|line| line.contains("AddressSanitizer: attempting free on")))
}
