//! What the three explainers share: reading a small input, and printing a table.

use std::io::{self, ErrorKind, Read, Write};
use std::process;
use std::str::SplitWhitespace;

/// Far more than any input that fits a table.
const MAX_BYTES: u64 = 1 << 16;

pub struct Explanation {
	/// The first row is the heading.
	pub rows: Vec<Vec<String>>,
	pub answer: Vec<String>,
}

pub type Explain = fn(&mut Input) -> Result<Explanation, String>;

pub fn run(explain: Explain) {
	let name = env!("CARGO_CRATE_NAME").replace('_', "-");
	let usage = format!("usage: {name} < INPUT\nShows each turn of a small input.\n");
	let arguments: Vec<_> = std::env::args_os().skip(1).collect();
	let text = match &arguments[..] {
		[] => table(explain, io::stdin()),
		[only] if only == "--help" => Ok(usage),
		_ => {
			eprint!("{usage}");
			process::exit(2)
		}
	};
	let message = match text.map(|text| io::stdout().write_all(text.as_bytes())) {
		Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => {
			format!("cannot write the output: {error}")
		}
		Ok(_) => return,
		Err(message) => message,
	};
	eprintln!("{name}: {message}");
	process::exit(1)
}

pub fn table(explain: Explain, reader: impl Read) -> Result<String, String> {
	let mut bytes = Vec::new();
	let read = reader.take(MAX_BYTES).read_to_end(&mut bytes);
	if read.map_err(|error| format!("cannot read the input: {error}"))? as u64 == MAX_BYTES {
		return Err("the input is too large to explain".into());
	}
	// The DOS end-of-file mark and the spaces of no width are blanks to the solvers too.
	let blanks = ['\x1a', '\u{200b}', '\u{2060}', '\u{feff}'];
	let text = encoding_rs::UTF_8.decode(&bytes).0.replace(blanks, " ");
	let mut input = Input(text.split_whitespace());
	let Explanation { rows, answer } = explain(&mut input)?;

	let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
	let mut table = String::new();
	for row in &rows {
		let cell = |(column, cell)| format!("{cell:0$}  ", width(column).unwrap_or(0));
		table += row.iter().enumerate().map(cell).collect::<String>().trim_end();
		table += "\n";
	}
	if let Some(surplus) = input.0.next() {
		table += &format!("ignored {surplus:?} after the end of the input\n");
	}
	Ok(format!("{table}answer: {}\n", answer.join(" ")))
}

pub struct Input<'a>(SplitWhitespace<'a>);

#[allow(dead_code)] // No one explainer needs every method.
impl<'a> Input<'a> {
	pub fn token(&mut self, item: &str) -> Result<&'a str, String> {
		self.0.next().ok_or_else(|| format!("the input ends before {item}"))
	}

	pub fn number(&mut self, item: &str, least: usize, most: usize) -> Result<usize, String> {
		let token = self.token(item)?;
		let number = token.parse().ok().filter(|number| (least..=most).contains(number));
		number.ok_or(format!("{item} is {token:?}; expected a whole number from {least} to {most}"))
	}

	/// A number of rows or columns, of which a table has room for `most`.
	pub fn count(&mut self, item: &str, least: usize, most: usize) -> Result<usize, String> {
		match self.number(item, least, 5_000_000)? {
			count if count <= most => Ok(count),
			count => {
				Err(format!("too large to explain: {item} is {count}; expected at most {most}"))
			}
		}
	}

	/// In upper case.
	pub fn letters(&mut self, item: &str, count: usize, known: &str) -> Result<Vec<char>, String> {
		let mut letters = Vec::new();
		while letters.len() < count {
			letters.extend(self.token(item)?.to_ascii_uppercase().chars());
		}
		if letters.len() > count || !letters.iter().all(|&letter| known.contains(letter)) {
			let found = String::from_iter(letters);
			return Err(format!(
				"found {found:?} for {item}; expected {count} of the letters {known}"
			));
		}
		Ok(letters)
	}
}

pub fn words(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
	items.into_iter().map(|item| item.to_string()).collect()
}
