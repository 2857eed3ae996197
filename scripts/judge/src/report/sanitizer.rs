//! The lines of a sanitizer's report that help.

use crate::run::program::START_OF_A_TRACE;

/// How many calls of each trace are shown.
const MOST_FRAMES: usize = 3;

/// A line with one of these only repeats another, or speaks of the sanitizer itself.
const NOISE: &[&str] = &[
	"=====",
	"DEADLYSIGNAL",
	"SUMMARY: ",
	"can not provide additional info",
	"==ABORTING",
	"HINT: ",
	"If you suspect a false positive",
	"exceptions *are* supported",
	"This frame has ",
];
/// From a line with one of these on, only registers or a map of memory and its legend follow.
const ENDS: &[&str] = &["Shadow bytes around", "==Register values:"];

/// Splits standard error into the program's own lines and the report, if there is one.
pub fn split(lines: &[String]) -> (&[String], &[String]) {
	let marks = ["==ERROR: ", ": runtime error: ", START_OF_A_TRACE];
	let Some(start) = lines.iter().position(|line| marks.iter().any(|mark| line.contains(mark)))
	else {
		return (lines, &[]);
	};
	let has_rule = start > 0 && lines[start - 1].starts_with("=====");
	lines.split_at(start - usize::from(has_rule))
}

/// `file` is the user's source, if it is known.
pub fn condensed(report: &[String], file: Option<&str>) -> Vec<String> {
	let end = report.iter().position(|line| ENDS.iter().any(|mark| line.contains(mark)));
	let report = &report[..end.unwrap_or(report.len())];
	let mut lines = Vec::new();
	for group in report.chunk_by(|one, next| is_frame(one) && is_frame(next)) {
		if is_frame(&group[0]) {
			lines.extend(helpful_frames(group, file));
		} else if !is_noise(&group[0]) {
			lines.push(group[0].clone());
		}
	}
	lines
}

fn is_frame(line: &str) -> bool {
	line.starts_with("    #")
}

fn is_noise(line: &str) -> bool {
	// The report lists every local variable, and marks the one that was overrun.
	let is_other_local = line.starts_with("    [") && !line.contains("<==");
	line.is_empty() || is_other_local || NOISE.iter().any(|mark| line.contains(mark))
}

/// The innermost calls: of those in the user's file, if there are any.
fn helpful_frames(trace: &[String], file: Option<&str>) -> Vec<String> {
	let users: Vec<_> = trace.iter().filter_map(|frame| users_frame(frame, file?)).collect();
	let frames = if users.is_empty() { trace } else { &users };
	frames.iter().take(MOST_FRAMES).cloned().collect()
}

/// With its place first, since a function's name may be longer than a line.
pub fn users_frame(frame: &str, file: &str) -> Option<String> {
	let (call, line) = frame.rsplit_once(&format!(" {file}:"))?;
	Some(format!("    {file}:{line} in {}", call.split_once(" in ")?.1))
}

#[cfg(test)]
mod tests {
	use super::*;

	fn shown(text: &str, file: Option<&str>) -> (String, String) {
		let lines: Vec<_> = text.lines().map(String::from).collect();
		let (own, report) = split(&lines);
		(own.join("\n"), condensed(report, file).join("\n"))
	}

	const REPORT: &str = "\
SUMMARY: my own note
=================================================================
==7==ERROR: AddressSanitizer: stack-buffer-overflow on address 0x1
READ of size 4 at 0x1 thread T0
    #0 0x2 in std::max(int, int) /usr/include/a.cpp:9
    #1 0x3 in f(int*) a.cpp:3:5
    #2 0x4 in main a.cpp:6
    #3 0x5 in _start (main+0x1)

Address 0x1 is located in stack of thread T0 at offset 44 in frame
    #0 0x6 in main a.cpp:5

  This frame has 2 object(s):
    [16, 20) 'n' (line 5)
    [32, 44) 'table' (line 5) <== Memory access at offset 44 overflows this variable
HINT: this may be a false positive
SUMMARY: AddressSanitizer: stack-buffer-overflow a.cpp:3 in f(int*)
Shadow bytes around the buggy address:
  0x10: 00 00
  Stack left redzone:      f1
==7==ABORTING";

	#[test]
	fn what_was_hit_stays_and_the_legend_goes() {
		let helpful = "\
==7==ERROR: AddressSanitizer: stack-buffer-overflow on address 0x1
READ of size 4 at 0x1 thread T0
    a.cpp:3:5 in f(int*)
    a.cpp:6 in main
Address 0x1 is located in stack of thread T0 at offset 44 in frame
    a.cpp:5 in main
    [32, 44) 'table' (line 5) <== Memory access at offset 44 overflows this variable";
		assert_eq!(shown(REPORT, Some("a.cpp")), ("SUMMARY: my own note".into(), helpful.into()));
	}

	#[test]
	fn a_command_gets_the_innermost_calls() {
		let (_, report) = shown(REPORT, None);
		assert!(report.contains("#0 0x2") && report.contains("#2 0x4") && !report.contains("#3"));
		assert_eq!(shown("=====\n\nHINT: mine", None), ("=====\n\nHINT: mine".into(), "".into()));
	}
}
