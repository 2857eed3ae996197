//! What a compiler's message says, a line for each finding.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::files::{excerpt, message::place};

/// How GCC, clang and rustc say that the linker failed.
const FAILED_LINKS: &[&str] = &["ld returned", "linker command", "linking with"];
/// The linker's own words, which say why.
const LINKER_ERRORS: &[&str] = &[
	"undefined reference to",
	"undefined symbol:",
	"multiple definition of",
	"relocation truncated to fit",
	"cannot find ",
];

/// What `-Wconversion` turns on in GCC and in clang.
const CONVERSION_FLAGS: &[&str] = &[
	"[-Wconversion]",
	"[-Wfloat-conversion]",
	"[-Wshorten-64-to-32]",
	"[-Wimplicit-int-conversion]",
	"[-Wimplicit-float-conversion]",
	"[-Wimplicit-int-float-conversion]",
];

/// `file` is the source, as the compiler knows it.
pub fn first_error(message: &[String], file: &str) -> String {
	let findings = || message.iter().enumerate().filter(|(_, line)| !is_quotation(line));
	let Some((at, error)) = findings().find(|(_, line)| is_error(line)) else {
		return excerpt::line(message.last().map_or("", |line| line));
	};
	if FAILED_LINKS.iter().any(|words| error.contains(words)) {
		let start = |line: &str| LINKER_ERRORS.iter().find_map(|words| line.find(words));
		let told = findings().find_map(|(_, line)| Some(&line[start(line)?..]));
		// The object file's name is random, so one error would seem another under each standard.
		let told = told.and_then(|line| line.split(" section in ").next());
		return excerpt::line(told.unwrap_or(error));
	}
	with_place(message, at, file)
}

pub fn count_errors(message: &[String]) -> usize {
	message.iter().filter(|line| is_error(line) && !is_quotation(line)).count()
}

fn is_error(line: &str) -> bool {
	line.contains("rror:") || line.contains("error[")
}

#[derive(Default)]
pub struct Warnings {
	/// Those of a value that may not fit its new type, with the likeliest faults first.
	pub conversions: Vec<String>,
	pub others: Vec<String>,
}

pub fn warnings(message: &[String], file: &str) -> Warnings {
	let mut warnings = Warnings::default();
	for (at, line) in message.iter().enumerate() {
		// Rust's last warning only counts the others.
		if !line.contains("arning: ") || line.ends_with(" emitted") || is_quotation(line) {
			continue;
		}
		if !CONVERSION_FLAGS.iter().any(|flag| line.ends_with(flag)) {
			warnings.others.push(with_place(message, at, file));
		} else if line.starts_with(file) && !converts_a_length(line) {
			warnings.conversions.push(excerpt::line(&without_aliases(line)));
		}
	}
	warnings.conversions.dedup();
	warnings.conversions.sort_by_key(|line| !narrows_a_long(line));
	warnings
}

/// As in `int n = v.size()`. These are many, and harmless at the sizes of a contest.
fn converts_a_length(line: &str) -> bool {
	let from = line.rsplit_once(" to ").map_or(line, |(from, _)| from);
	["size_type", "size_t", "difference_type", "ptrdiff_t"].iter().any(|name| from.contains(name))
}

fn narrows_a_long(line: &str) -> bool {
	let types = line.split_once("arning: ").map_or(line, |(_, types)| types);
	(types.contains("long") || types.contains("int128")) && !types.contains("double")
}

/// The library's name for an element's type can fill a line by itself.
fn without_aliases(line: &str) -> String {
	static ALIAS: LazyLock<Regex> = LazyLock::new(|| {
		Regex::new("['‘][^'‘’]*['’] [{(]aka (['‘][^'‘’]*['’])[})]").expect("the pattern is valid")
	});
	ALIAS.replace_all(line, "$1").into()
}

/// Whether it is a line of the source, behind a margin with its number.
fn is_quotation(line: &str) -> bool {
	line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(" |")
}

fn with_place(message: &[String], at: usize, file: &str) -> String {
	let finding = excerpt::line(&message[at]);
	if message[at].contains(&format!("{file}:")) {
		return finding;
	}
	match place(message, at, file) {
		Some(place) => format!("{finding}, at {}:{place}", excerpt::line(file)),
		None => finding,
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	fn lines(text: &str) -> Vec<String> {
		text.lines().map(String::from).collect()
	}

	#[test]
	fn the_first_error_is_found_with_its_place() {
		for (message, error) in [
			(
				"    1 | f(\"error: no\");\na.x:2:9: error: oops\na.x:3:1: error: more",
				"a.x:2:9: error: oops",
			),
			(
				"b.h:9:1: error: oops\na.x:7:2:   required from here",
				"b.h:9:1: error: oops, at a.x:7:2",
			),
			(
				"In file included from a.x:4:\nb.h:9:1: error: oops",
				"b.h:9:1: error: oops, at a.x:4",
			),
			(
				"a.x:(.text+0x1): undefined reference to `f()'\ncollect2: error: ld returned 1",
				"undefined reference to `f()'",
			),
			(
				"error: linking with `cc` failed\n  = note: rust-lld: error: undefined symbol: f",
				"undefined symbol: f",
			),
			(
				"relocation truncated to fit: `a' in .bss section in cc1.o\nerror: ld returned 1",
				"relocation truncated to fit: `a' in .bss",
			),
			("clang: error: linker command failed", "clang: error: linker command failed"),
			("error[E0425]: oops\n --> a.x:2:1\n  |\n2 | oops }", "error[E0425]: oops, at a.x:2:1"),
			("a.x:1: error: oops\nclass A { oops }\n1 error", "a.x:1: error: oops"),
			("  File \"a.x\", line 2\n    def\nSyntaxError: oops", "SyntaxError: oops, at a.x:2"),
			(
				"a.x:2\n1 +* 2\n   ^\n\nSyntaxError: oops\n    at f (node:9)",
				"SyntaxError: oops, at a.x:2",
			),
			("something\nKilled", "Killed"),
			("", ""),
		] {
			assert_eq!(first_error(&lines(message), "a.x"), error);
		}
	}

	#[test]
	fn a_warning_is_one_line_with_its_place() {
		let message = "warning: unused variable: `v`\n --> a.x:2:5\n2 | let v = \"warning: no\";\n\
			a.x:3:1: warning: no return [-Wreturn-type]\nwarning: 1 warning emitted";
		let expected = [
			"warning: unused variable: `v`, at a.x:2:5",
			"a.x:3:1: warning: no return [-Wreturn-type]",
		];
		assert_eq!(warnings(&lines(message), "a.x").others, expected);
	}

	#[test]
	fn a_narrowed_long_comes_first_and_a_length_is_left_out() {
		let message = "\
a.x:1:1: warning: from ‘int’ to ‘char’ [-Wconversion]
a.x:2:1: warning: from ‘vector<int>::size_type’ {aka ‘long unsigned int’} to ‘int’ [-Wconversion]
a.x:3:1: warning: from ‘long long int’ to ‘double’ [-Wconversion]
a.x:4:1: warning: from ‘traits<long int>::value_type’ {aka ‘long int’} to ‘int’ [-Wconversion]
a.x:5:1: warning: loses precision: 'size_t' (aka 'unsigned long') to 'int' [-Wshorten-64-to-32]
a.x:6:1: warning: loses precision: 'll' (aka 'long long') to 'int' [-Wshorten-64-to-32]
lib.h:7:1: warning: from ‘long int’ to ‘int’ [-Wconversion]";
		let Warnings { conversions, others } = warnings(&lines(message), "a.x");
		let expected = [
			"a.x:4:1: warning: from ‘long int’ to ‘int’ [-Wconversion]",
			"a.x:6:1: warning: loses precision: 'long long' to 'int' [-Wshorten-64-to-32]",
			"a.x:1:1: warning: from ‘int’ to ‘char’ [-Wconversion]",
			"a.x:3:1: warning: from ‘long long int’ to ‘double’ [-Wconversion]",
		];
		assert_eq!(conversions, expected);
		assert!(others.is_empty());
	}
}
