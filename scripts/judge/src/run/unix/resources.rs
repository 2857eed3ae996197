//! What the system grants a program: its stack, the size of its files, and its processor.

use rustix::process::{self, Resource, Rlimit};

use crate::run::environment::Environment;
use crate::run::limits::{MIB, MOST_OUTPUT};
use crate::run::program::Program;

const STACK: u64 = 256 * MIB;

/// The stack that a source file gets, in bytes.
pub fn stack_size() -> Option<u64> {
	Some(STACK.min(process::getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX)))
}

/// Only a command keeps a larger stack that the user's shell has set.
pub fn stack_for(program: &Program) -> u64 {
	let shells = process::getrlimit(Resource::Stack).current.unwrap_or(u64::MAX);
	match program.environment {
		Environment::UsersShell => STACK.max(shells),
		Environment::Tool { .. } | Environment::Source { .. } => STACK,
	}
}

pub fn set_limits(stack: u64) {
	for (resource, most) in
		[(Resource::Stack, stack), (Resource::Fsize, MOST_OUTPUT), (Resource::Core, 0)]
	{
		let maximum = process::getrlimit(resource).maximum;
		let current = Some(most.min(maximum.unwrap_or(u64::MAX)));
		// Where the system refuses, the solver runs with what there is.
		let _ = process::setrlimit(resource, Rlimit { current, maximum });
	}
}

/// Keeps the judge and its children to the core that it is on, where the system can.
pub fn keep_to_one_core() {
	#[cfg(target_os = "linux")]
	{
		let mut core = rustix::thread::CpuSet::new();
		core.set(rustix::thread::sched_getcpu());
		let _ = rustix::thread::sched_setaffinity(None, &core);
	}
}
