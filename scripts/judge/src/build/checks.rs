//! What `--debug` adds to each language. One rule comes first: a right program must not fail by it.

use anyhow::Result;

use crate::run::{Run, system};

/// An item of a list of flags may hold several.
pub struct Checks {
	/// Flags that stop no working program.
	pub light: &'static [&'static str],
	/// Flags that find more, and can stop a working program: see `may_have_ended`.
	pub heavy: &'static [&'static str],
	/// Heavy flags that are left out if the compiler refuses them.
	pub optional: &'static [&'static str],
	/// Whether an overflow or a bad index can pass unseen without the checks.
	pub finds_silent_faults: bool,
	/// Whether SIGABRT makes the program print the line that it has reached.
	pub traces_on_abort: bool,
	/// The usual faults that they cannot see.
	blind_spots: &'static [&'static str],
}

/// Not all of `undefined`, whose other checks fail programs that work on every judge: an array of
/// length 0, a copy of a `bool` that is not set yet, a `static const` member that has no definition.
const UNDEFINED: &str = "-g -fno-sanitize-recover=all \
	-fsanitize=signed-integer-overflow,bounds,shift,integer-divide-by-zero,return,unreachable";
/// A user's `-Werror` must not turn these into errors.
const CONVERSIONS: &str =
	"-Wconversion -Wno-sign-conversion -Wno-error=conversion -Wno-error=float-conversion";
/// Not `_GLIBCXX_DEBUG`, with which a binary search takes linear time.
const ASSERTIONS: &str =
	"-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST";
const ADDRESSES: &str = "-O1 -fsanitize=address";
const VECTOR_ENDS: &str = "-D_GLIBCXX_SANITIZE_VECTOR";
/// A container then calls the `operator delete` that a pool replaces, and not the sanitizer's.
const PLAIN_DELETE: &str = "-U__cpp_sized_deallocation -Wno-builtin-macro-redefined";
/// An unset local variable then holds a huge value, which fails as an index. GCC has it from 12 on.
const FILL_LOCALS: &str = "-ftrivial-auto-var-init=pattern";
/// Of a variable that only one branch sets, GCC would otherwise take that value for the other too.
const KEEP_FILLING: &str = "-fno-tree-ccp -fno-tree-fre";
/// clang would otherwise name no line: it traps at a bad pointer, and merges the failed assertions.
const KEEP_LINES: &str = "-fno-sanitize=local-bounds -mllvm -enable-tail-merge=0";
/// Without `-no-pie`, GCC 12's sanitizer crashes at random where Linux gives addresses 32 random bits.
const OPTIONAL: &[&str] = if cfg!(target_os = "linux") {
	&[FILL_LOCALS, KEEP_FILLING, KEEP_LINES, "-no-pie"]
} else {
	&[FILL_LOCALS, KEEP_FILLING, KEEP_LINES]
};

const NARROWING: &str = "a value that is cut to fit a smaller type";
const UNSIGNED: &str = "an unsigned number that wraps round";
const UNSET: &str = "an unset value that is not used as an index";
const FREOPEN: &str = "input that freopen takes from a file";
const ENDLESS: &str = "the line of an endless loop";

const NONE: Checks = Checks {
	light: &[],
	heavy: &[],
	optional: &[],
	finds_silent_faults: false,
	traces_on_abort: false,
	blind_spots: &[],
};

pub const C: Checks = Checks {
	light: &[UNDEFINED, CONVERSIONS],
	heavy: &[ADDRESSES],
	optional: OPTIONAL,
	finds_silent_faults: true,
	traces_on_abort: true,
	blind_spots: &[NARROWING, UNSIGNED, UNSET, FREOPEN],
};

pub const CPP: Checks = Checks {
	light: &[UNDEFINED, CONVERSIONS, ASSERTIONS],
	heavy: &[ADDRESSES, VECTOR_ENDS, PLAIN_DELETE],
	blind_spots: &[
		NARROWING,
		UNSIGNED,
		UNSET,
		"an iterator that is used after an erase",
		"a bad index into a vector<bool>, before GCC 15",
		FREOPEN,
		"cin or cout mixed with C's streams after sync_with_stdio(false)",
	],
	..C
};

pub const RUST: Checks = Checks {
	light: &["-g -C overflow-checks -C debug-assertions"],
	finds_silent_faults: true,
	blind_spots: &[
		"a value that `as` cuts to fit a smaller type",
		"the line of an endless recursion",
		ENDLESS,
	],
	..NONE
};

pub const JAVA: Checks = Checks {
	light: &["-ea"],
	blind_spots: &["an overflow", NARROWING, "two objects that are compared with ==", ENDLESS],
	..NONE
};

pub const JAVASCRIPT: Checks = Checks {
	blind_spots: &["a bad index", "a whole number that is rounded above 2^53", ENDLESS],
	..NONE
};

pub const PYTHON: Checks = Checks {
	light: &["-X faulthandler"],
	traces_on_abort: true,
	blind_spots: &["a negative index", "a float that is rounded"],
	..NONE
};

impl Checks {
	/// For a build with these flags.
	pub fn blind_spots(&self, flags: &[&str]) -> Vec<String> {
		let mut spots = self.blind_spots.to_vec();
		if self.optional.contains(&FILL_LOCALS) && !flags.contains(&FILL_LOCALS) {
			spots.push("with this compiler, even an unset variable that is used as an index");
		}
		spots.push("a mistake in the method");
		spots.into_iter().map(String::from).collect()
	}
}

/// The environment of a program that was built with checks.
pub fn variables() -> [(&'static str, String); 3] {
	// Each failed check prints a trace with lines, even one that aborts or traps inside a library.
	let traces = "handle_abort=1:handle_sigill=1:handle_sigtrap=1:allow_addr2line=1";
	// Neither is a fault here: memory that is never freed, or an own `operator new` that calls `malloc`.
	let excused = "detect_leaks=0:alloc_dealloc_mismatch=0";
	[
		("ASAN_OPTIONS", format!("{traces}:{excused}")),
		("UBSAN_OPTIONS", format!("{traces}:print_stacktrace=1")),
		("RUST_BACKTRACE", "1".into()),
	]
}

/// Whether the heavy checks themselves may have ended a run. A large local array costs its whole size,
/// in time and in memory. Each call takes more of the stack. And the sanitizer objects to the memory of a
/// program's own pool.
pub fn may_have_ended(run: &Run) -> Result<bool> {
	let report = run.error_lines()?;
	Ok(run.ending.is_over_a_limit()
		|| has_full_stack(&report)
		|| objects_to_foreign_memory(&report))
}

/// Whether a second run only confirms that the stack is too small. With GCC it names no line.
pub fn is_confirmed(first: &Run, second: &Run) -> Result<bool> {
	let has_crashed = second.ending.signal.and_then(system::signal_name) == Some("SIGSEGV");
	Ok(has_crashed && !first.ending.is_over_a_limit() && has_full_stack(&first.error_lines()?))
}

fn has_full_stack(report: &[String]) -> bool {
	report.iter().any(|line| line.contains("AddressSanitizer: stack-overflow"))
}

fn objects_to_foreign_memory(report: &[String]) -> bool {
	let has = |words| report.iter().any(|line| line.contains(words));
	// What lies beside a pool's block can look like a block of the sanitizer's, or like a vector's end.
	let is_misread = has(" in operator delete") || has("AddressSanitizer: container-overflow");
	has("AddressSanitizer: attempting free on")
		|| has("bad parameters to __sanitizer_annotate")
		|| (is_misread && !has("allocated by thread"))
}
