//! # Cola
//!
//! Bottles start equally full. In turn, each Wasteful person sips from a fullest bottle and each
//! Economical one from an emptiest that has any left. Given the final amounts, print the
//! lexicographically smallest list of who drank from which bottle.
//!
//! Ties decide which bottle goes down, never from what level. So give each person the lowest
//! bottle on that level which keeps the end reachable. To test that in O(1), first run the queue
//! backwards into the *latest* schedule, in which the bottles that must end low come down as late
//! as they can. A choice is safe exactly if it does not fall behind that schedule.
//!
//! Three bottles of 2, the queue WEW, final amounts 2 0 1:
//!
//! ```text
//! person  level  due: a bottle that ends at   takes
//!   W       2    0, which E is about to need  bottle 2, as 1 or 3 would fall behind
//!   E       1    0                            bottle 2
//!   W       2    1                            bottle 3
//! ```
//!
//! Cost: O((N + M) log M + K) time, O(N + M + K) memory.
//! Tested: against exhaustive search on every small input, with or without an answer.

use std::io::{self, Read, Write};
use std::{env, process};

use crate::input::{refusal, Input};

const MAX_PEOPLE: u32 = 5_000_000;
const MAX_BOTTLES: u32 = 5_000_000;
const MAX_CAPACITY: u32 = 1000;
/// In bytes.
const MAX_TOKEN: usize = 64;

const HELP: &str = "\
usage: cola < INPUT
Prints the bottle that each person drank from. The input is:
  N M K      people and bottles, 1 to 5000000 each; decilitres in a full bottle, 1 to 1000
  N letters  W (wasteful) or E (economical)
  M amounts  what is left in each bottle, 0 to K
";

fn main() {
	let arguments: Vec<_> = env::args_os().skip(1).collect();
	let outcome = match &arguments[..] {
		[] => solve(io::stdin().lock(), io::stdout().lock()),
		[only] if only == "--help" => output::send(io::stdout(), HELP.as_bytes()).map(|()| None),
		_ => exit(2, HELP),
	};
	match outcome {
		Ok(None) => {}
		Ok(Some(warning)) => exit(0, &format!("cola: warning: {}\n", warning)),
		Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
		Err(error) => exit(1, &format!("cola: {}\n", error)),
	}
}

fn exit(status: i32, message: &str) -> ! {
	// `eprint!` would panic on a broken standard error.
	let _ = io::stderr().write_all(message.as_bytes());
	process::exit(status)
}

/// Answers one input. Returns a warning if its last line goes on.
fn solve(reader: impl Read, writer: impl Write) -> io::Result<Option<String>> {
	let mut input = Input::new(reader);
	let people = input.number("the number of people", 1, MAX_PEOPLE)? as usize;
	let bottles = input.number("the number of bottles", 1, MAX_BOTTLES)? as usize;
	let full = input.number("the amount in a full bottle", 1, MAX_CAPACITY)? as usize;
	let queue = input.queue(people)?;
	let amounts = input.amounts(bottles, full)?;

	let sips = sips::assign(&queue, &amounts, full).map_err(|why| refusal(input::explain(why)))?;

	output::print(writer, &sips)?;
	input.surplus()
}

/// The greedy. A bottle's *level* is the amount in it now. Its *class* is the rank of its final
/// amount among the distinct final amounts, lowest first.
mod sips {
	use std::cmp::Reverse;
	use std::collections::BinaryHeap;

	/// Every bottle is on the top level, one below it, or empty, but for one that the economical
	/// are draining. So there are at most four final amounts.
	const CLASSES: usize = 4;

	#[derive(Clone, Copy, Debug, PartialEq)]
	pub enum Person {
		Wasteful,
		Economical,
	}

	#[derive(Debug, PartialEq)]
	pub enum Impossible {
		/// The person after this many finds every bottle empty.
		RunsDry { served: usize },
		/// The queue leaves another number of bottles on some level.
		Amounts { level: usize, given: usize, left: usize },
	}

	/// The smallest assignment, with bottles counted from 0. No amount may exceed `full`.
	pub fn assign(queue: &[Person], amounts: &[u16], full: usize) -> Result<Vec<u32>, Impossible> {
		let (levels, at_end) = count_levels(queue, amounts.len(), full)?;
		let mut given = vec![0; full + 1];
		for &amount in amounts {
			given[usize::from(amount)] += 1;
		}
		if let Some(level) = (0..=full).find(|&level| given[level] != at_end[level]) {
			return Err(Impossible::Amounts { level, given: given[level], left: at_end[level] });
		}
		let finals: Vec<usize> = (0..=full).filter(|&level| at_end[level] > 0).collect();
		let due = latest_schedule(&levels, &finals, &at_end);

		let mut standing: Vec<[BinaryHeap<_>; CLASSES]> = vec![Default::default(); full + 1];
		for (bottle, &amount) in (0..).zip(amounts) {
			let class = finals.partition_point(|&lower| lower < usize::from(amount));
			standing[full][class].push(Reverse(bottle));
		}
		// How many more bottles of a class or lower have reached a level than the schedule needs.
		let mut lead = vec![[0_u32; CLASSES]; full];

		let sip = |(&level, &due): (&u16, &u8)| {
			let (level, due) = (usize::from(level), usize::from(due));
			let lead = &mut lead[level - 1];
			// A class above the one due uses up a lead for each class that it passes over.
			let highest = due + lead[due..].iter().take_while(|&&lead| lead > 0).count();
			// The README proves that there is a candidate. `Reverse` makes the lowest the max.
			let class = (0..=highest).max_by_key(|&class| standing[level][class].peek()).unwrap();
			let bottle = standing[level][class].pop().unwrap();
			standing[level - 1][class].push(bottle);
			lead[class..].iter_mut().for_each(|lead| *lead += 1);
			lead[due..].iter_mut().for_each(|lead| *lead -= 1);
			bottle.0
		};
		Ok(levels.iter().zip(&due).map(sip).collect())
	}

	/// The level that each person drinks from, and how many bottles end on each level.
	fn count_levels(
		queue: &[Person],
		bottles: usize,
		full: usize,
	) -> Result<(Vec<u16>, Vec<usize>), Impossible> {
		let mut on_level = vec![0; full + 1];
		on_level[full] = bottles;
		let (mut lowest, mut highest) = (full, full);
		let mut levels = Vec::with_capacity(queue.len());
		for &person in queue {
			if highest == 0 {
				return Err(Impossible::RunsDry { served: levels.len() });
			}
			// At most `full` steps, and only after a bottle has taken `full` sips to empty.
			while lowest == 0 || on_level[lowest] == 0 {
				lowest += 1;
			}
			let level = if person == Person::Wasteful { highest } else { lowest };
			on_level[level] -= 1;
			on_level[level - 1] += 1;
			lowest = lowest.min(level - 1);
			highest -= usize::from(on_level[highest] == 0);
			levels.push(level as u16);
		}
		Ok((levels, on_level))
	}

	/// The class due at each sip. Undoes the sips, last first, always refilling the lowest class.
	fn latest_schedule(levels: &[u16], finals: &[usize], at_end: &[usize]) -> Vec<u8> {
		let mut standing = vec![[0; CLASSES]; at_end.len()];
		for (class, &level) in finals.iter().enumerate() {
			standing[level][class] = at_end[level];
		}
		let mut due = vec![0; levels.len()];
		for (due, &level) in due.iter_mut().zip(levels).rev() {
			let level = usize::from(level);
			let class = standing[level - 1].iter().take_while(|&&count| count == 0).count();
			standing[level - 1][class] -= 1;
			standing[level][class] += 1;
			*due = class as u8;
		}
		due
	}
}

/// The items of the input, and the refusal of a bad one.
mod input {
	use std::fmt::Display;
	use std::io::{self, BufRead, BufReader, Read};
	use std::str;

	use crate::sips::{Impossible, Person};
	use crate::text::{is_blank, Text};
	use crate::MAX_TOKEN;

	pub fn refusal(message: String) -> io::Error {
		io::Error::new(io::ErrorKind::InvalidData, message)
	}

	pub fn explain(why: Impossible) -> String {
		match why {
			Impossible::RunsDry { served } => format!(
				"person {} finds every bottle empty; expected no more people than M x K = {}",
				served + 1,
				served
			),
			Impossible::Amounts { level, given, left } => format!(
				"no way of drinking leaves these amounts: the number of bottles that end at {} \
				is {}; expected {}",
				level, given, left
			),
		}
	}

	pub struct Input<R> {
		text: BufReader<Text<R>>,
		token: Vec<u8>,
	}

	impl<R: Read> Input<R> {
		pub fn new(reader: R) -> Input<R> {
			Input { text: BufReader::new(Text::new(reader)), token: Vec::new() }
		}

		pub fn number(&mut self, item: impl Display, least: u32, most: u32) -> io::Result<u32> {
			self.item(item, format_args!("a whole number from {} to {}", least, most), |token| {
				str::from_utf8(token).ok()?.parse().ok().filter(|n| (least..=most).contains(n))
			})
		}

		pub fn queue(&mut self, count: usize) -> io::Result<Vec<Person>> {
			let mut queue = Vec::new();
			while queue.len() < count {
				match self.text.fill_buf()?.first() {
					Some(b'W' | b'w') => queue.push(Person::Wasteful),
					Some(b'E' | b'e') => queue.push(Person::Economical),
					Some(&byte) if is_blank(byte) => {}
					_ => {
						let item = format!("person {} of {}", queue.len() + 1, count);
						return Err(self.bad_letter(item, "W or E"));
					}
				}
				self.text.consume(1);
			}
			if self.text.fill_buf()?.first().map_or(false, |&byte| !is_blank(byte)) {
				let expected = format!("no more people than the {} announced", count);
				return Err(self.bad_letter(format!("person {}", count + 1), expected));
			}
			Ok(queue)
		}

		pub fn amounts(&mut self, count: usize, full: usize) -> io::Result<Vec<u16>> {
			let mut amounts = Vec::new();
			for bottle in 1..=count {
				let amount = self.number(
					format_args!("the amount of bottle {} of {}", bottle, count),
					0,
					full as u32,
				)?;
				amounts.push(amount as u16);
			}
			Ok(amounts)
		}

		/// The refusal of whatever stands where a letter, or the end of the letters, should.
		fn bad_letter(&mut self, item: impl Display, expected: impl Display) -> io::Error {
			let found = match self.read_token(is_blank).map(|()| self.shown().chars().next()) {
				Ok(Some(letter)) => format!("{} is {:?}", item, letter.to_string()),
				Ok(None) => format!("the input ends before {}", item),
				Err(error) => return error,
			};
			refusal(format!("{}; expected {}", found, expected))
		}

		/// A warning if the last line goes on. Reads no further, so a terminal needs no Ctrl-D.
		pub fn surplus(&mut self) -> io::Result<Option<String>> {
			self.read_token(|byte| is_blank(byte) && byte != b'\n' && byte != b'\r')?;
			let warning = || format!("ignored {:?} after the end of the input", self.shown());
			Ok((!self.token.is_empty()).then(warning))
		}

		/// Parses the next token, or refuses it.
		fn item<T>(
			&mut self,
			item: impl Display,
			expected: impl Display,
			parse: impl FnOnce(&[u8]) -> Option<T>,
		) -> io::Result<T> {
			let none_before = self.token.is_empty();
			self.read_token(is_blank)?;
			let found = match self.token.len() {
				0 if none_before => format!("the input is empty, so {} is missing", item),
				0 => format!("the input ends before {}", item),
				1..=MAX_TOKEN => match parse(&self.token) {
					Some(value) => return Ok(value),
					None => format!("{} is {:?}", item, self.shown()),
				},
				_ => format!("{} is {:?}..., over {} bytes", item, self.shown(), MAX_TOKEN),
			};
			Err(refusal(format!("{}; expected {}", found, expected)))
		}

		/// Stops one byte past the limit, since a token may be endless.
		fn read_token(&mut self, skip: impl Fn(u8) -> bool) -> io::Result<()> {
			self.token.clear();
			while let Some(&byte) = self.text.fill_buf()?.first() {
				if !is_blank(byte) && self.token.len() <= MAX_TOKEN {
					self.token.push(byte);
				} else if !(self.token.is_empty() && skip(byte)) {
					break;
				}
				self.text.consume(1);
			}
			Ok(())
		}

		fn shown(&self) -> String {
			String::from_utf8_lossy(&self.token).into_owned()
		}
	}
}

/// A file as it was saved, read as UTF-8 in which every blank is ASCII.
mod text {
	use std::io::{self, ErrorKind, Read};
	use std::{char, str};

	/// NUL is no blank, or 12 in UTF-16 without its mark would pass for 1 and 2.
	pub fn is_blank(byte: u8) -> bool {
		(1..=b' ').contains(&byte)
	}

	pub struct Text<R> {
		source: R,
		/// The start of a character that a read cut in two.
		held: Vec<u8>,
		utf16: Option<fn([u8; 2]) -> u16>,
		started: bool,
		ended: bool,
	}

	impl<R: Read> Read for Text<R> {
		fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
			// The other half is for UTF-16 to grow into.
			let half = buffer.len() / 2;
			let mut count = 0;
			while count == 0 && !self.ended {
				count = match self.source.read(&mut buffer[..half]) {
					Err(error) if error.kind() == ErrorKind::Interrupted => continue,
					result => result.map_err(|error| {
						let message = format!("cannot read the input: {}", error);
						io::Error::new(ErrorKind::Other, message)
					})?,
				};
				self.ended = count == 0;
				if self.utf16.is_some() || !self.held.is_empty() || !buffer[..count].is_ascii() {
					self.held.extend(&buffer[..count]);
					count = self.decode().as_slice().read(buffer)?;
				}
			}
			self.started = true;
			Ok(count)
		}
	}

	impl<R> Text<R> {
		pub fn new(source: R) -> Text<R> {
			Text { source, held: Vec::new(), utf16: None, started: false, ended: false }
		}

		fn decode(&mut self) -> Vec<u8> {
			match self.held[..] {
				[0xff, 0xfe, ..] if !self.started => self.utf16 = Some(u16::from_le_bytes),
				[0xfe, 0xff, ..] if !self.started => self.utf16 = Some(u16::from_be_bytes),
				_ => {}
			}
			let (mut rest, mut decoded) = (&self.held[..], Vec::new());
			while !rest.is_empty() {
				if let Some((found, width)) = self.first_char(rest) {
					decoded.extend(plain(found).encode_utf8(&mut [0; 4]).bytes());
					rest = &rest[width..];
				} else if rest.len() >= 4 || self.ended {
					// No Unicode: perhaps an older code page, which is kept as typed.
					decoded.push(rest[0]);
					rest = &rest[1..];
				} else {
					break;
				}
			}
			self.held = rest.to_vec();
			decoded
		}

		fn first_char(&self, bytes: &[u8]) -> Option<(char, usize)> {
			if let Some(unit) = self.utf16 {
				let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
				let found = char::decode_utf16(units).next()?.map(|c| (c, 2 * c.len_utf16()));
				return found.ok().or_else(|| (bytes.len() >= 4).then(|| ('\u{fffd}', 2)));
			}
			let width = bytes[0].leading_ones().max(1) as usize;
			Some((str::from_utf8(bytes.get(..width)?).ok()?.chars().next()?, width))
		}
	}

	fn plain(found: char) -> char {
		match found {
			'\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
			// Zero-width space, word joiner, byte order mark: none is `is_whitespace`.
			'\u{200b}' | '\u{2060}' | '\u{feff}' => ' ',
			_ if found.is_whitespace() => ' ',
			_ => found,
		}
	}
}

/// The answer.
mod output {
	use std::io::{self, Write};

	/// Sips to a write.
	const BATCH: usize = 8192;

	pub fn print(mut writer: impl Write, sips: &[u32]) -> io::Result<()> {
		let mut text = Vec::new();
		for sips in sips.chunks(BATCH) {
			// A batch waits for the next, as the last one must end in a newline, not a space.
			send(&mut writer, &text)?;
			text.clear();
			for bottle in sips {
				write!(text, "{} ", bottle + 1)?;
			}
		}
		text.pop();
		text.push(b'\n');
		send(writer, &text)
	}

	pub fn send(mut writer: impl Write, bytes: &[u8]) -> io::Result<()> {
		writer.write_all(bytes).and_then(|()| writer.flush()).map_err(|error| {
			io::Error::new(error.kind(), format!("cannot write the output: {}", error))
		})
	}
}

#[cfg(test)]
mod tests;
