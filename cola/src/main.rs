//! # Cola
//!
//! Bottles start equally full. In turn, each Wasteful person sips from a fullest bottle and each
//! Economical one from an emptiest that has any left. Given the final amounts, print the
//! lexicographically smallest list of who drank from which bottle.
//!
//! This is a feasibility-pruned greedy, in two passes. A bottle's *level* is the amount in it.
//!
//! Forwards: ties decide which bottle goes down, never from what level. So counting the bottles on
//! each level gives the level of every sip, and tells whether the final amounts are feasible.
//!
//! Backwards: undo the sips, last first. A sip from level v left its bottle on level v - 1, so only
//! the bottles that stand there are feasible, and each of them is. The greedy refills the one with
//! the highest number, which saves the low numbers for the start of the list.
//!
//! Four bottles of 3, the queue WWEEEW, final amounts 2 0 1 3:
//!
//! ```text
//! person  level  amounts after  on the level below  drank from
//!  6 W      3       2 0 1 3            1                1
//!  5 E      2       3 0 1 3            3                3
//!  4 E      1       3 0 2 3            2                2
//!  3 E      2       3 1 2 3            2                2
//!  2 W      3       3 2 2 3            2 3              3
//!  1 W      3       3 2 3 3            2                2
//! ```
//!
//! Cost: O((N + M) log M + K) time, O(N + M + K) memory.
//! Tested: against exhaustive search on every small input, with or without an answer.

use std::io::{self, Read, Write};
use std::{env, process};

use crate::input::Input;

const MAX_PEOPLE: u32 = 5_000_000;
const MAX_BOTTLES: u32 = 5_000_000;
const MAX_CAPACITY: u32 = 1000;

const NAME: &str = "cola";
const HELP: &str = "\
usage: cola < INPUT
Prints the bottle that each person drank from. The input is:
  N M K      people and bottles, 1 to 5000000 each; decilitres in a full bottle, 1 to 1000
  N letters  W (wasteful) or E (economical)
  M amounts  what is left in each bottle, 0 to K
";

/// Answers one input. Returns the token that follows it, if there is one.
fn solve(reader: impl Read, writer: impl Write) -> Result<Option<String>, Failure> {
	let mut input = Input::new(reader);
	let people = input.number("the number of people", 1, MAX_PEOPLE)?;
	let bottles = input.number("the number of bottles", 1, MAX_BOTTLES)?;
	let full = input.number("the amount in a full bottle", 1, MAX_CAPACITY)?;
	let queue = input.queue(people)?;
	let amounts = input.amounts(bottles, full)?;

	let sips = sips::assign(&queue, &amounts, full as usize).map_err(grammar::explain)?;

	grammar::print(writer, &sips).map_err(Failure::Write)?;
	input.surplus()
}

/// The two passes.
mod sips {
	use std::collections::BinaryHeap;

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
		check_amounts(amounts, &at_end)?;
		Ok(undo(&levels, amounts, full))
	}

	/// Forwards: the level that each person drinks from, and how many bottles end on each level.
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

	/// The amounts are feasible exactly if each is as frequent as `at_end` says.
	fn check_amounts(amounts: &[u16], at_end: &[usize]) -> Result<(), Impossible> {
		let mut given = vec![0; at_end.len()];
		for &amount in amounts {
			given[usize::from(amount)] += 1;
		}
		match (0..at_end.len()).find(|&level| given[level] != at_end[level]) {
			Some(level) => {
				Err(Impossible::Amounts { level, given: given[level], left: at_end[level] })
			}
			None => Ok(()),
		}
	}

	/// Backwards: who drank from which bottle, given the level of each sip.
	fn undo(levels: &[u16], amounts: &[u16], full: usize) -> Vec<u32> {
		let mut on_level = vec![BinaryHeap::new(); full + 1];
		// Highest first, so that no bottle has to climb its heap.
		for (bottle, &amount) in amounts.iter().enumerate().rev() {
			on_level[usize::from(amount)].push(bottle as u32);
		}
		let mut sips = vec![0; levels.len()];
		for (sip, &level) in sips.iter_mut().zip(levels).rev() {
			// Each heap is as large as the forward pass counted, so the sip left a bottle here.
			*sip = on_level[usize::from(level) - 1].pop().unwrap();
			on_level[usize::from(level)].push(*sip);
		}
		sips
	}
}

/// How the items and the answer are spelled.
mod grammar {
	use std::fmt::Display;
	use std::io::{self, BufWriter, Read, Write};
	use std::str;

	use crate::input::{is_blank, Input, MAX_TOKEN};
	use crate::sips::{Impossible, Person};
	use crate::Failure;

	impl<R: Read> Input<R> {
		pub fn number(
			&mut self,
			item: impl Display,
			least: u32,
			most: u32,
		) -> Result<u32, Failure> {
			while self.unread()?.first().map_or(false, |&byte| is_blank(byte)) {
				self.advance(1);
			}
			let token = self.token();
			match str::from_utf8(token).map(str::parse) {
				Ok(Ok(number)) if token.len() <= MAX_TOKEN && (least..=most).contains(&number) => {
					self.advance(token.len());
					Ok(number)
				}
				_ => {
					let expected = format!("a whole number from {} to {}", least, most);
					Err(self.refusal(&item.to_string(), token, &expected))
				}
			}
		}

		pub fn queue(&mut self, count: u32) -> Result<Vec<Person>, Failure> {
			let mut queue = Vec::new();
			while queue.len() < count as usize {
				match self.unread()?.first() {
					Some(b'W' | b'w') => queue.push(Person::Wasteful),
					Some(b'E' | b'e') => queue.push(Person::Economical),
					Some(&byte) if is_blank(byte) => {}
					_ => {
						let item = format!("person {} of {}", queue.len() + 1, count);
						return Err(self.bad_letter(item, "W or E"));
					}
				}
				self.advance(1);
			}
			if self.unread()?.first().map_or(false, |&byte| !is_blank(byte)) {
				let expected = format!("no more people than the {} announced", count);
				return Err(self.bad_letter(format!("person {}", count + 1), &expected));
			}
			Ok(queue)
		}

		pub fn amounts(&mut self, count: u32, full: u32) -> Result<Vec<u16>, Failure> {
			let mut amounts = Vec::new();
			for bottle in 1..=count {
				let amount = self.number(
					format_args!("the amount of bottle {} of {}", bottle, count),
					0,
					full,
				)?;
				amounts.push(amount as u16);
			}
			Ok(amounts)
		}

		fn bad_letter(&self, item: String, expected: &str) -> Failure {
			let letter: String = String::from_utf8_lossy(self.token()).chars().take(1).collect();
			self.refusal(&item, letter.as_bytes(), expected)
		}
	}

	pub fn explain(why: Impossible) -> Failure {
		match why {
			Impossible::RunsDry { served } => Failure::Refused {
				found: format!("person {} finds every bottle empty", served + 1),
				expected: format!("no more people than M x K = {}", served),
			},
			Impossible::Amounts { level, given, left } => Failure::Refused {
				found: format!(
					"no way of drinking leaves these amounts: \
					the number of bottles that end at {} is {}",
					level, given
				),
				expected: left.to_string(),
			},
		}
	}

	pub fn print(writer: impl Write, sips: &[u32]) -> io::Result<()> {
		let mut writer = BufWriter::new(writer);
		for (person, bottle) in (1..).zip(sips) {
			// Digit by digit, which is measurably faster than `write!`.
			// `MAX_BOTTLES` has seven digits, and the eighth byte is the blank after them.
			let mut text = [if person < sips.len() { b' ' } else { b'\n' }; 8];
			let (mut start, mut number) = (text.len() - 1, bottle + 1);
			while number > 0 {
				start -= 1;
				text[start] = b'0' + (number % 10) as u8;
				number /= 10;
			}
			writer.write_all(&text[start..])?;
		}
		writer.flush()
	}
}

#[cfg(test)]
mod tests;

// ======== Nothing below is about this problem. The other solvers have the same code. ========

#[derive(Debug)]
pub enum Failure {
	Refused { found: String, expected: String },
	Read(io::Error),
	Write(io::Error),
}

fn main() {
	let arguments: Vec<_> = env::args_os().skip(1).collect();
	let outcome = match &arguments[..] {
		[] => solve(io::stdin().lock(), io::stdout().lock()),
		[only] if only == "--help" => {
			io::stdout().write_all(HELP.as_bytes()).map(|()| None).map_err(Failure::Write)
		}
		_ => exit(2, HELP),
	};
	let (status, message) = match outcome {
		Ok(None) => return,
		Ok(Some(token)) => (0, format!("warning: ignored {:?} after the end of the input", token)),
		Err(Failure::Refused { found, expected }) => (1, found + "; expected " + &expected),
		Err(Failure::Read(error)) => (1, format!("cannot read the input: {}", error)),
		Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => return,
		Err(Failure::Write(error)) => (1, format!("cannot write the output: {}", error)),
	};
	exit(status, &format!("{}: {}\n", NAME, message))
}

fn exit(status: i32, message: &str) -> ! {
	// `eprint!` would panic on a broken standard error.
	let _ = io::stderr().write_all(message.as_bytes());
	process::exit(status)
}

/// The input, a piece at a time, in a buffer where no token is cut and every blank is ASCII.
mod input {
	use std::io::{ErrorKind, Read};
	use std::str;

	use crate::Failure;

	/// In bytes.
	pub const MAX_TOKEN: usize = 64;
	/// Bytes to a read. That is more than a usual pipe holds (16 pages of 4 KiB), so a full read is
	/// taken for a file, where the next need not wait. A larger pipe or a socket can fill one too.
	/// This is no whole number of pages. A large buffer starts a few bytes into a page, and some AMD
	/// processors copy to there from the start of another page seven times as slowly.
	pub const PIECE: usize = 70_000;
	/// Enough for a piece of UTF-16 to grow by half. Pages that are never touched cost nothing.
	pub const ROOM: usize = 128 << 10;

	/// NUL is no blank, or 12 in UTF-16 without its mark would pass for 1 and 2.
	pub fn is_blank(byte: u8) -> bool {
		(1..=b' ').contains(&byte)
	}

	pub struct Input<R> {
		reader: R,
		last_read: usize,
		/// `start..end` is unread. It holds `ROOM` twice, so that `padded` is long from any `start`.
		text: Vec<u8>,
		start: usize,
		end: usize,
		/// Whether any item has been read.
		begun: bool,
		/// The first two bytes of all, and then any UTF-16 that is not yet decoded.
		raw: Vec<u8>,
	}

	impl<R: Read> Input<R> {
		pub fn new(reader: R) -> Self {
			let text = vec![0; 2 * ROOM + MAX_TOKEN];
			Input { reader, last_read: PIECE, text, start: 0, end: 0, begun: false, raw: vec![] }
		}

		/// The unread text, with its first token whole or else too long. Empty at the end.
		pub fn unread(&mut self) -> Result<&[u8], Failure> {
			while self.last_read > 0 && self.is_cut() {
				self.refill()?;
			}
			Ok(self.rest())
		}

		/// The unread text, then `MAX_TOKEN` zeros, which end no token, then stale bytes.
		pub fn padded(&self) -> &[u8] {
			&self.text[self.start..]
		}

		/// Marks this much of the unread text as read.
		pub fn advance(&mut self, bytes: usize) {
			self.begun = self.begun || !self.rest()[..bytes].iter().all(|&byte| is_blank(byte));
			self.start += bytes;
		}

		/// The next token, if it has already arrived: a terminal must not need a Ctrl-D.
		pub fn surplus(&mut self) -> Result<Option<String>, Failure> {
			loop {
				self.start += self.rest().iter().take_while(|&&byte| is_blank(byte)).count();
				if self.last_read < PIECE || !self.is_cut() {
					break;
				}
				self.refill()?;
			}
			// A character that has only begun to arrive may be a space.
			let error = str::from_utf8(self.rest()).err().filter(|it| it.error_len().is_none());
			self.end = error.map_or(self.end, |half| self.start + half.valid_up_to());
			Ok(Some(String::from_utf8_lossy(self.token()).into_owned()).filter(|it| !it.is_empty()))
		}

		/// The next token. It stops one byte past the limit, as it may be endless.
		pub fn token(&self) -> &[u8] {
			let bytes = self.rest().iter().take(MAX_TOKEN + 1);
			&self.rest()[..bytes.take_while(|&&byte| !is_blank(byte)).count()]
		}

		pub fn refusal(&self, item: &str, token: &[u8], expected: &str) -> Failure {
			let shown = String::from_utf8_lossy(token);
			let found = match token.len() {
				0 if !self.begun => format!("the input is empty, so {} is missing", item),
				0 => format!("the input ends before {}", item),
				1..=MAX_TOKEN => format!("{} is {:?}", item, shown),
				_ => format!("{} is {:?}..., over {} bytes", item, shown, MAX_TOKEN),
			};
			Failure::Refused { found, expected: expected.to_string() }
		}

		fn rest(&self) -> &[u8] {
			&self.padded()[..self.end - self.start]
		}

		/// Two bytes past the limit may yet turn out to begin a Unicode space.
		fn is_cut(&self) -> bool {
			self.rest().len() <= MAX_TOKEN + 2 && !self.rest().iter().any(|&byte| is_blank(byte))
		}

		/// Carries a cut token to the front, and reads the next piece after it.
		fn refill(&mut self) -> Result<(), Failure> {
			let kept = self.end - self.start;
			self.text.copy_within(self.start..self.end, 0);
			self.last_read = loop {
				match self.reader.read(&mut self.text[kept..][..PIECE]) {
					Err(error) if error.kind() == ErrorKind::Interrupted => {}
					result => break result.map_err(Failure::Read)?,
				}
			};
			self.start = 0;
			self.end = kept + self.last_read;
			self.decode_utf16(kept);
			if self.last_read == 0 {
				// A blank ends the last token.
				self.append(&[self.raw.get(2..).unwrap_or(&[]), b"\n"].concat());
			}
			self.text[self.end..][..MAX_TOKEN].fill(0);
			if !self.rest().is_ascii() {
				blank_out(&mut self.text[..self.end]);
			}
			Ok(())
		}

		/// Turns the text from `fresh` on into UTF-8, if the input began with a UTF-16 mark.
		fn decode_utf16(&mut self, fresh: usize) {
			let to_mark = 2_usize.saturating_sub(self.raw.len()).min(self.last_read);
			let (mark, piece) = self.text[fresh..self.end].split_at(to_mark);
			self.raw.extend(mark);
			let unit = match self.raw[..] {
				[0xff, 0xfe, ..] => u16::from_le_bytes,
				[0xfe, 0xff, ..] => u16::from_be_bytes,
				_ => return,
			};
			self.raw.extend(piece);
			// The mark goes too, even if its first byte came alone and was kept as a cut token.
			self.end = if mark.is_empty() { fresh } else { 0 };
			let mut units: Vec<_> =
				self.raw[2..].chunks_exact(2).map(|b| unit([b[0], b[1]])).collect();
			// The first half of a surrogate pair waits for the second.
			if let Some(0xd800..=0xdbff) = units.last() {
				units.pop();
			}
			self.raw.drain(2..2 + 2 * units.len());
			self.append(String::from_utf16_lossy(&units).as_bytes());
		}

		fn append(&mut self, bytes: &[u8]) {
			self.text[self.end..][..bytes.len()].copy_from_slice(bytes);
			self.end += bytes.len();
		}
	}

	/// Overwrites Unicode spaces. What is no UTF-8, such as an older code page, stays as typed.
	fn blank_out(text: &mut [u8]) {
		// Zero-width space, word joiner, byte order mark: none is `is_whitespace`.
		let is_space = |c: char| c.is_whitespace() || "\u{200b}\u{2060}\u{feff}".contains(c);
		for at in 0..text.len() {
			let width = text[at].leading_ones() as usize;
			if let Some(bytes) = text.get_mut(at..at + width).filter(|_| width > 1) {
				if str::from_utf8(bytes).map_or(false, |found| found.starts_with(is_space)) {
					bytes.fill(b' ');
				}
			}
		}
	}
}
