//! What a compiler's message says, a line for each finding.

use crate::files::{excerpt, place};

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

/// `file` is the source, as the compiler knows it.
pub fn first_error(message: &[String], file: &str) -> String {
	let findings = || message.iter().enumerate().filter(|(_, line)| !is_quotation(line));
	let is_error = |line: &str| line.contains("rror:") || line.contains("error[");
	let Some((at, error)) = findings().find(|(_, line)| is_error(line)) else {
		return excerpt::line(message.last().map_or("", |line| line));
	};
	if FAILED_LINKS.iter().any(|words| error.contains(words)) {
		let start = |line: &str| LINKER_ERRORS.iter().find_map(|words| line.find(words));
		let told = findings().find_map(|(_, line)| Some(&line[start(line)?..]));
		return excerpt::line(told.unwrap_or(error));
	}
	with_place(message, at, file)
}

pub fn warnings(message: &[String], file: &str) -> Vec<String> {
	// Rust's last warning only counts the others.
	let is_warning = |line: &str| {
		line.contains("arning: ") && !line.ends_with(" emitted") && !is_quotation(line)
	};
	let places = (0..message.len()).filter(|&at| is_warning(&message[at]));
	places.map(|at| with_place(message, at, file)).collect()
}

/// Of the source, behind a margin with its line number.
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
