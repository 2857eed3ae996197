//! What `--debug` adds to each language. One rule comes first: a right program must not fail by it.

use std::fs;
use std::path::PathBuf;

use regex_lite::Regex;

use crate::files::SourceCopy;

pub struct Checks {
	/// An item may hold several flags.
	pub flags: &'static [&'static str],
	/// Flags that are left out if the compiler refuses them.
	pub optional_flags: &'static [&'static str],
	/// Whether an overflow or a bad index can pass unseen without the checks.
	pub finds_silent_faults: bool,
	pub has_sanitizers: bool,
	/// Whether SIGABRT makes the program print the line that it has reached.
	pub traces_on_abort: bool,
	/// The usual faults that they cannot see.
	pub blind_spots: &'static [&'static str],
}

/// A pool behind a template's own `operator new` may hand out any address, which the processor allows.
const SANITIZERS: &str =
	"-O1 -g -fsanitize=address,undefined -fno-sanitize=alignment -fno-sanitize-recover=all";
/// A user's `-Werror` must not turn these into errors.
const CONVERSIONS: &str =
	"-Wconversion -Wno-sign-conversion -Wno-error=conversion -Wno-error=float-conversion";
/// An unset local variable then holds a huge value, which fails as an index. GCC has it from 12 on.
pub const FILL_LOCALS: &str = "-ftrivial-auto-var-init=pattern";
/// Of a variable that only one branch sets, GCC would otherwise take that value for the other too.
const KEEP_FILLING: &str = "-fno-tree-ccp -fno-tree-fre";
/// Without `-no-pie`, GCC 12's sanitizer crashes at random where Linux gives addresses 32 random bits.
const OPTIONAL: &[&str] = if cfg!(target_os = "linux") {
	&[FILL_LOCALS, KEEP_FILLING, "-no-pie"]
} else {
	&[FILL_LOCALS, KEEP_FILLING]
};

const NARROWING: &str = "a value that is cut to fit a smaller type";
const UNSIGNED: &str = "an unsigned number that wraps round";
const UNSET: &str = "an unset value that is not used as an index";
const ENDLESS: &str = "the line of an endless loop";

const NONE: Checks = Checks {
	flags: &[],
	optional_flags: &[],
	finds_silent_faults: false,
	has_sanitizers: false,
	traces_on_abort: false,
	blind_spots: &[],
};

pub const C: Checks = Checks {
	flags: &[SANITIZERS, CONVERSIONS],
	optional_flags: OPTIONAL,
	finds_silent_faults: true,
	has_sanitizers: true,
	traces_on_abort: true,
	blind_spots: &[NARROWING, UNSIGNED, UNSET],
};

pub const CPP: Checks = Checks {
	flags: &[
		SANITIZERS,
		CONVERSIONS,
		// Not `_GLIBCXX_DEBUG`, with which a binary search takes linear time.
		"-D_GLIBCXX_ASSERTIONS -D_GLIBCXX_SANITIZE_VECTOR",
		"-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
		// It lists the user's headers for `has_own_allocator`.
		"-MMD",
	],
	blind_spots: &[
		NARROWING,
		UNSIGNED,
		UNSET,
		"an iterator that is used after an erase",
		"a bad index into a vector<bool>, before GCC 15",
	],
	..C
};

pub const RUST: Checks = Checks {
	flags: &["-g -C overflow-checks -C debug-assertions"],
	finds_silent_faults: true,
	blind_spots: &["a value that `as` cuts to fit a smaller type", ENDLESS],
	..NONE
};

pub const JAVA: Checks = Checks {
	flags: &["-ea"],
	blind_spots: &["an overflow", NARROWING, "two objects that are compared with ==", ENDLESS],
	..NONE
};

pub const JAVASCRIPT: Checks = Checks {
	blind_spots: &["a bad index", "a whole number that is rounded above 2^53", ENDLESS],
	..NONE
};

pub const PYTHON: Checks = Checks {
	flags: &["-X faulthandler"],
	traces_on_abort: true,
	blind_spots: &["a negative index", "a float that is rounded"],
	..NONE
};

/// The environment of a program that was built with checks.
pub fn variables(checks_vector_ends: bool) -> [(&'static str, String); 3] {
	// Each failed check prints a trace with lines, even one that aborts or traps inside a library.
	let traces = "handle_abort=1:handle_sigill=1:handle_sigtrap=1:allow_addr2line=1";
	// Neither is a fault here: memory that is never freed, or an own `operator new` that calls `malloc`.
	let excused = "detect_leaks=0:alloc_dealloc_mismatch=0";
	let vector_ends = u8::from(checks_vector_ends);
	[
		("ASAN_OPTIONS", format!("{traces}:{excused}:detect_container_overflow={vector_ends}")),
		("UBSAN_OPTIONS", "print_stacktrace=1".into()),
		("RUST_BACKTRACE", "1".into()),
	]
}

/// Whether C++ that has been built with checks, or a header of the user's, has an `operator new`. The
/// check on a vector's end needs the sanitizer's own memory, and would abort a program with a pool.
pub fn has_own_allocator(copy: &SourceCopy) -> bool {
	let Ok(rule) = fs::read_to_string(copy.build_folder().join("main.d")) else {
		return false;
	};
	// It is a rule for `make`, in which a backslash keeps a space within a path.
	let word = Regex::new(r"(?:\\.|\S)+").expect("the pattern is valid");
	let paths = word.find_iter(&rule).map(|it| PathBuf::from(it.as_str().replace(r"\ ", " ")));
	let paths = paths.chain([copy.build_folder().join(&copy.name)]);
	paths.filter_map(|path| fs::read(path).ok()).any(|bytes| {
		let text = String::from_utf8_lossy(&bytes);
		text.split("operator").skip(1).any(|rest| rest.trim_start().starts_with("new"))
	})
}
