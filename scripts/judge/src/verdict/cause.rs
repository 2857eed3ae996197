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

/// Most other programs print their cause last.
pub fn last(lines: &[String]) -> Option<Cause<'_>> {
	Some(Cause { at: lines.len().checked_sub(1)?, text: lines.last()?.trim() })
}

/// The cause, if the first of these lines begins a report.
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
	} else if line.contains("terminating ") && line.contains(" uncaught exception") {
		Some(&line[line.find("uncaught exception")?..])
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

/// The second line that is not blank.
fn second(lines: &[String]) -> Option<&str> {
	lines[1..].iter().map(|line| &line[..]).find(|line| !line.is_empty())
}

/// The cause without its place, and reworded where a library's own words would not help.
pub fn in_plain_words<'a>(lines: &[String], cause: &Cause<'a>) -> &'a str {
	// libstdc++ prints a comparison of its private names. Other libraries just stop within the operator.
	let is_asserted = cause.text.contains("::operator[]") && cause.text.contains(": Assertion ");
	let is_trap =
		matches!(cause.text.split_once("Sanitizer: "), Some((_, "ABRT" | "ILL" | "TRAP")));
	let mut innermost = lines[cause.at..].iter().filter(|line| line.starts_with("    #")).take(6);
	let is_librarys_index =
		|call: &String| call.contains(" std::") && call.contains("::operator[]");
	if is_asserted || (is_trap && innermost.any(is_librarys_index)) {
		"index out of bounds"
	} else if cause.text == "AddressSanitizer: container-overflow" {
		"AddressSanitizer: container-overflow, past the end of a vector"
	} else {
		check_in(cause.text).unwrap_or(cause.text)
	}
}

/// A failed check of C or C++, without the place that comes before it.
fn check_in(line: &str) -> Option<&str> {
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

#[cfg(test)]
mod tests {
	use super::*;

	fn lines(text: &str) -> Vec<String> {
		text.lines().map(String::from).collect()
	}

	/// Each row is what a program printed, then `=>` and the cause.
	const REPORTS: &str = r#"
a note
a.c:2:9: runtime error: division by zero
    #0 0x1 in main a.c:2
=> runtime error: division by zero
main: a.c:3: main: Assertion `n > 3' failed.
=> Assertion `n > 3' failed.
vector.h:1: T std::vector<T>::operator[](size_type): Assertion '__n < 1' failed.
=> index out of bounds
==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x1
=> AddressSanitizer: heap-use-after-free
==7==ERROR: AddressSanitizer: container-overflow on address 0x1
=> AddressSanitizer: container-overflow, past the end of a vector
==7==ERROR: AddressSanitizer: TRAP on unknown address 0x1
    #0 0x1 in std::__1::vector<int>::operator[][abi:fe220100](unsigned long) vector.h:9
=> index out of bounds
==7==ERROR: AddressSanitizer: ILL on unknown address 0x1
    #0 0x1 in main a.c:1
=> AddressSanitizer: ILL
terminate called after throwing an instance of 'T'
  what():  oops
=> what():  oops
terminate called after throwing an instance of 'int'
=> terminate called after throwing an instance of 'int'
libc++abi: terminating due to uncaught exception of type T: oops
==7==ERROR: AddressSanitizer: ABRT on unknown address 0x1
=> uncaught exception of type T: oops
terminating with uncaught exception of type int
=> uncaught exception of type int
thread 'main' panicked at a.rs:1:2:
attempt to add with overflow
stack backtrace:
=> attempt to add with overflow
memory allocation of 9 bytes failed
=> memory allocation of 9 bytes failed
Exception in thread "Thread-0" java.lang.IllegalStateException: oops
	at A.f(A.java:2)
=> java.lang.IllegalStateException: oops
Error: Main method not found in class A, please define the main method as:
=> there is no main method; expected public static void main(String[] args)
null.x
     ^

TypeError: oops
    at f (a.js:1:6)
Node.js v20.1.0
=> TypeError: oops
throw 'oops'
^
oops
Node.js v20.1.0
=> oops
FATAL ERROR: Reached heap limit
 1: 0x1 node::Abort()
=> FATAL ERROR: Reached heap limit
Traceback (most recent call last):
  File "a.py", line 1
KeyError: 1
Traceback (most recent call last):
  File "a.py", line 2
IndexError: oops
a note
=> IndexError: oops
"#;

	#[test]
	fn each_report_gives_its_cause() {
		let all = lines(REPORTS);
		for row in all.split_inclusive(|line| line.starts_with("=> ")) {
			let (cause, printed) = row.split_last().unwrap();
			let found = reported(printed).map(|found| in_plain_words(printed, &found));
			assert_eq!(found, Some(&cause["=> ".len()..]));
		}
	}

	#[test]
	fn a_solvers_own_note_is_no_report() {
		for text in
			["", "a note", "ValueError: mine", "java.lang.Error: logged\n\tat A.f(A.java:2)"]
		{
			assert!(reported(&lines(text)).is_none(), "{text}");
		}
	}

	#[test]
	fn a_full_heap_counts_only_if_the_program_failed_by_it() {
		let full = "java.lang.OutOfMemoryError: Java heap space";
		let uncaught = "Exception in thread \"main\"";
		for (text, gave_up, counts) in [
			(format!("{uncaught} {full}"), true, true),
			(format!("{uncaught} {full}"), false, true),
			(format!("{uncaught} java.lang.Error\nCaused by: {full}"), true, true),
			(format!("Exception: {full} thrown from the UncaughtExceptionHandler"), false, true),
			(full.into(), true, true),
			(full.into(), false, false),
			(format!("{full}\n{uncaught} java.lang.NullPointerException"), true, false),
		] {
			assert_eq!(is_full_heap(&lines(&text), gave_up), counts, "{text}");
		}
	}
}
