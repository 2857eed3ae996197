//! The line of standard error that tells why a program crashed.

/// Python and most others print it last. Java, Rust, Node and the sanitizers print it before a trace.
pub fn cause(lines: &[String]) -> &str {
	let last = lines.last().map_or("", |line| line);
	let is_node = last.starts_with("Node.js v");
	let named = (0..lines.len()).find_map(|at| {
		let line = &lines[at][..];
		let next = || lines[at + 1..].iter().map(|it| &it[..]).find(|it| !it.is_empty());
		if let Some((_, thread)) = line.split_once("Exception in thread \"") {
			Some(thread.split_once("\" ")?.1)
		} else if line.contains("panicked at ") {
			if line.ends_with(':') { next() } else { Some(line) }
		} else if line.starts_with("memory allocation of ") || line.starts_with("FATAL ERROR: ") {
			Some(line)
		} else if let Some((_, report)) = line.split_once("==ERROR: ") {
			report.split(" on ").next()
		} else if is_node && line.trim().starts_with('^') {
			// Node first shows the line that threw, with a mark under it.
			next()
		} else {
			line.split(": ").next().filter(|name| is_node && name.ends_with("Error")).map(|_| line)
		}
	});
	named.unwrap_or(last).trim()
}
