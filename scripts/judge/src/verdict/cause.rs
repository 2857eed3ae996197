//! The line of standard error that tells why a program, or one of its threads, crashed.

pub struct Cause<'a> {
	/// The number of its line, from 0.
	pub at: usize,
	pub text: &'a str,
}

/// Only what a language or a sanitizer reports, and none of a solver's own notes.
pub fn reported(lines: &[String]) -> Option<Cause<'_>> {
	let is_node = lines.last()?.starts_with("Node.js v");
	let first = (0..lines.len()).find_map(|at| {
		let text = if is_node { by_node(&lines[at..]) } else { by_others(&lines[at..]) };
		Some(Cause { at, text: text?.trim() })
	});
	first.or_else(|| by_python(lines))
}

/// Most other programs print it last.
pub fn last(lines: &[String]) -> Option<Cause<'_>> {
	Some(Cause { at: lines.len().checked_sub(1)?, text: lines.last()?.trim() })
}

/// If the first of these lines begins a report.
fn by_others(lines: &[String]) -> Option<&str> {
	let line = &lines[0][..];
	let beginnings = ["memory allocation of ", "FATAL ERROR: "];
	if let Some((_, thread)) = line.split_once("Exception in thread \"") {
		Some(thread.split_once("\" ")?.1)
	} else if line.starts_with("Error: Main method ") {
		Some("there is no main method; expected public static void main(String[] args)")
	} else if line.contains("panicked at ") {
		if line.ends_with(':') { second(lines) } else { Some(line) }
	} else if line.contains("terminate called ") {
		second(lines).filter(|next| next.contains("what():")).or(Some(line))
	} else if let Some((_, report)) = line.split_once("==ERROR: ") {
		report.split(" on ").next()
	} else if beginnings.iter().any(|it| line.starts_with(it)) || check_in(line).is_some() {
		Some(line)
	} else {
		None
	}
}

fn by_node(lines: &[String]) -> Option<&str> {
	let line = &lines[0][..];
	if line.trim().starts_with('^') {
		// Node first shows the line that threw, with a mark under it.
		return second(lines);
	}
	line.split(": ").next()?.ends_with("Error").then_some(line)
}

/// The exception follows the indented lines of the last traceback.
fn by_python(lines: &[String]) -> Option<Cause<'_>> {
	let start =
		lines.iter().rposition(|line| line.ends_with("Traceback (most recent call last):"))?;
	let at = (start + 1..lines.len()).find(|&at| !lines[at].starts_with(' '))?;
	Some(Cause { at, text: &lines[at] })
}

/// Blank lines do not count.
fn second(lines: &[String]) -> Option<&str> {
	lines[1..].iter().map(|line| &line[..]).find(|line| !line.is_empty())
}

/// A failed check of C or C++, without the place that comes before it.
pub fn check_in(line: &str) -> Option<&str> {
	let start = [": runtime error: ", ": Assertion "].iter().find_map(|mark| line.find(mark))?;
	Some(&line[start + ": ".len()..])
}

/// Whether Java failed for want of heap. An error that was caught and logged counts only if the program
/// then gave up, and nothing else was left uncaught.
pub fn is_full_heap(lines: &[String], gave_up: bool) -> bool {
	let is_uncaught = |line: &String| {
		line.contains("Exception in thread \"") || line.contains("UncaughtExceptionHandler")
	};
	let start = lines.iter().position(is_uncaught).or(gave_up.then_some(0));
	start.is_some_and(|start| lines[start..].iter().any(|line| line.contains("OutOfMemoryError")))
}
