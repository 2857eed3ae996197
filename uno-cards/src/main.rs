//! # UNO
//!
//! Players sit in a circle and play Normal, Skip, Reverse and Draw Two cards; whoever runs out
//! leaves. Given the hands and every card played, print the hands at the end.
//!
//! Walking past empty seats can cost O(n) a card. So keep the players who remain in a doubly
//! linked ring: the next player is one link away in either direction, and leaving joins two
//! links. With hands 3 2 3 and the cards SRDCCD:
//!
//! ```text
//! player  card  hands   ring
//!   1      S    2 2 3   1 > 2 > 3   2 is skipped
//!   3      R    2 2 2   1 < 2 < 3
//!   2      D    4 1 2   1 < 2 < 3   1 draws two and is skipped
//!   3      C    4 1 1   1 < 2 < 3
//!   2      C    4 0 1   1 < 3       2 leaves
//!   1      D    3 0 3   1 < 3       3 draws two and is skipped
//! ```
//!
//! A player's last card still takes effect, and with two players Reverse is no Skip.
//!
//! Cost: O(n + m) time, at most 12 bytes a player.
//! Tested: against a walk over a plain array, with mass exits and with two players.

use std::io::{self, Read, Write};
use std::{env, process};

use crate::input::Input;
use crate::table::{Card, Table};

const MAX_PLAYERS: u32 = 5_000_000;
const MAX_CARDS: u32 = 5_000_000;
/// With two more for every card played, a hand still fits `u32`.
const MAX_HAND: u32 = 1_000_000_000;
/// In bytes.
const MAX_TOKEN: usize = 64;

const HELP: &str = "\
usage: uno-cards < INPUT
Prints each player's final number of cards, one a line. The input is:
  n m        the numbers of players, 2 to 5000000, and of cards played, 1 to 5000000
  n hands    1 to 1000000000 cards each
  m letters  C (Normal), S (Skip), R (Reverse) or D (Draw Two)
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
		Ok(Some(warning)) => exit(0, &format!("uno-cards: warning: {}\n", warning)),
		Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
		Err(error) => exit(1, &format!("uno-cards: {}\n", error)),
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
	let players = input.number("the number of players", 2, MAX_PLAYERS)?;
	let count = input.number("the number of cards", 1, MAX_CARDS)? as usize;
	let mut table = Table::new(input.hands(players as usize)?);

	// Parsing and playing take turns, a batch at a time, so that both loops stay tight.
	const BATCH: usize = 4096;
	let mut cards = [Card::NONE; BATCH];
	for done in (0..count).step_by(BATCH) {
		let cards = &mut cards[..BATCH.min(count - done)];
		input.cards(cards, done, count)?;
		let played = table.play(cards);
		if played < cards.len() {
			return Err(input::after_the_end(done + played + 1, count));
		}
	}
	input.end_of_cards(count)?;

	output::print(writer, table.hands())?;
	input.surplus()
}

/// The game.
mod table {
	/// A card's effects, a bit each. A turn computes with them and never branches on them: the
	/// kinds come at random, and a mispredicted branch costs more than the turn.
	#[derive(Clone, Copy, Debug, PartialEq)]
	pub struct Card(pub i8);

	impl Card {
		/// What a byte that is no card parses to.
		pub const NONE: Card = Card(0);
		pub const REVERSE: Card = Card(1);
		/// A bit without effect, to differ from `NONE`.
		pub const NORMAL: Card = Card(4);
		/// The sign bit, which one shift spreads into a mask.
		pub const SKIP: Card = Card(i8::MIN);
		/// The bit worth 2 is itself the number to draw.
		pub const DRAW_TWO: Card = Card(2 | i8::MIN);

		/// The direction of play after this card.
		fn steer(self, direction: usize) -> usize {
			(direction ^ self.0 as usize) & 1
		}

		fn draws(self) -> u32 {
			self.0 as u32 & 2
		}

		/// `distance` if this card skips a player, or else 0.
		fn skip(self, distance: isize) -> isize {
			distance & isize::from(self.0 >> 7)
		}
	}

	const CLOCKWISE: usize = 0;
	const BACK: usize = 1;
	/// How many turns follow the links before a short cut is tried again.
	const STRETCH: usize = 128;

	pub struct Table {
		hands: Vec<u32>,
		/// For each seat and direction, how far the link lands from the natural neighbour. Zeroed
		/// memory is then already a chain, and the pages that a game never visits cost nothing.
		detours: Vec<[i32; 2]>,
		seat: usize,
		direction: usize,
		players_left: usize,
	}

	impl Table {
		/// Takes 2 to `MAX_PLAYERS` hands, none empty.
		pub fn new(hands: Vec<u32>) -> Table {
			let (players_left, detours) = (hands.len(), vec![[0; 2]; hands.len()]);
			let mut table = Table { hands, detours, seat: 0, direction: CLOCKWISE, players_left };
			table.join(players_left - 1, 0);
			table
		}

		/// Plays until the cards or the game end, and returns how many it played. O(1) a card.
		pub fn play(&mut self, cards: &[Card]) -> usize {
			let mut played = 0;
			while played < cards.len() && self.players_left > 1 {
				let rest = &cards[played..];
				played += if self.players_left == 2 { self.duel(rest) } else { self.glide(rest) };
				played += self.follow_links(&cards[played..cards.len().min(played + STRETCH)]);
			}
			played
		}

		pub fn hands(&self) -> &[u32] {
			&self.hands
		}

		/// The rules in full.
		#[inline(never)]
		fn follow_links(&mut self, cards: &[Card]) -> usize {
			let (mut seat, mut direction, mut played) = (self.seat, self.direction, 0);
			while played < cards.len() && self.players_left > 1 {
				let card = cards[played];
				self.hands[seat] -= 1;
				if self.hands[seat] == 0 {
					// The leaver's own links stay, so the last card still finds its target.
					self.join(self.beside(seat, BACK), self.beside(seat, CLOCKWISE));
					self.players_left -= 1;
				}
				direction = card.steer(direction);
				let next = self.beside(seat, direction);
				self.hands[next] += card.draws();
				seat = moved(next, card.skip(self.distance(next, direction)));
				played += 1;
			}
			self.seat = seat;
			self.direction = direction;
			played
		}

		/// The same without the links, for as long as nobody leaves and no gap or end of the row
		/// is met. A turn then need not wait for any load to know the next seat.
		#[inline(never)]
		fn glide(&mut self, cards: &[Card]) -> usize {
			let (mut seat, mut direction, mut played) = (self.seat, self.direction, 0);
			let hands = &mut self.hands[..];
			if hands[seat] == 1 {
				return 0;
			}
			for card in cards {
				let steered = card.steer(direction);
				let next = moved(seat, natural(steered));
				let to_play = moved(next, card.skip(natural(steered)));
				// An empty hand is a gap, and a single card is an exit in the next turn.
				if !matches!((hands.get(next), hands.get(to_play)), (Some(1..), Some(2..))) {
					break;
				}
				hands[seat] -= 1;
				hands[next] += card.draws();
				direction = steered;
				seat = to_play;
				played += 1;
			}
			self.seat = seat;
			self.direction = direction;
			played
		}

		/// The same for the last two players, until one is down to a card. Direction no longer
		/// matters, and both hands stay in registers.
		fn duel(&mut self, cards: &[Card]) -> usize {
			let seats = [self.seat, self.beside(self.seat, CLOCKWISE)];
			let [mut own, mut other] = seats.map(|seat| self.hands[seat]);
			let (mut turn, mut played) = (0, 0);
			while played < cards.len() && own > 1 {
				let (card, spent) = (cards[played], own - 1);
				let (drawn, passes) = (other + card.draws(), card.skip(1) == 0);
				own = if passes { drawn } else { spent };
				// Whichever of the two `own` did not take, without a second choice to branch on.
				other = spent + drawn - own;
				turn ^= usize::from(passes);
				played += 1;
			}
			self.seat = seats[turn];
			self.hands[seats[turn]] = own;
			self.hands[seats[1 - turn]] = other;
			played
		}

		fn distance(&self, seat: usize, direction: usize) -> isize {
			natural(direction) + self.detours[seat][direction] as isize
		}

		fn beside(&self, seat: usize, direction: usize) -> usize {
			moved(seat, self.distance(seat, direction))
		}

		/// Seats `after` next to `before`, clockwise.
		fn join(&mut self, before: usize, after: usize) {
			let detour = after as i32 - before as i32 - 1;
			self.detours[before][CLOCKWISE] = detour;
			self.detours[after][BACK] = -detour;
		}
	}

	fn natural(direction: usize) -> isize {
		1 - 2 * direction as isize
	}

	fn moved(seat: usize, distance: isize) -> usize {
		seat.wrapping_add(distance as usize)
	}
}

/// The items of the input, and the refusal of a bad one.
mod input {
	use std::fmt::Display;
	use std::io::{self, BufRead, BufReader, Read};
	use std::str;

	use crate::spelling;
	use crate::table::Card;
	use crate::text::{is_blank, Text};
	use crate::{MAX_HAND, MAX_TOKEN};

	fn refusal(message: String) -> io::Error {
		io::Error::new(io::ErrorKind::InvalidData, message)
	}

	pub fn after_the_end(card: usize, count: usize) -> io::Error {
		let found = format!("card {} of {} is played after the game has ended", card, count);
		refusal(format!("{}; expected no card once a single player is left", found))
	}

	pub struct Input<R> {
		text: BufReader<Text<R>>,
		token: Vec<u8>,
	}

	impl<R: Read> Input<R> {
		pub fn new(reader: R) -> Input<R> {
			// Large enough for few system calls, small enough for few page faults.
			Input { text: BufReader::with_capacity(1 << 16, Text::new(reader)), token: Vec::new() }
		}

		pub fn number(&mut self, item: impl Display, least: u32, most: u32) -> io::Result<u32> {
			self.item(item, format_args!("a whole number from {} to {}", least, most), |token| {
				str::from_utf8(token).ok()?.parse().ok().filter(|n| (least..=most).contains(n))
			})
		}

		pub fn hands(&mut self, count: usize) -> io::Result<Vec<u32>> {
			let (mut hands, mut done) = (vec![0; count], 0);
			while done < count {
				let (found, length) = spelling::usual_hands(self.text.buffer(), &mut hands[done..]);
				self.text.consume(length);
				done += found + 1;
				hands[done - 1] =
					self.number(format_args!("hand {} of {}", done, count), 1, MAX_HAND)?;
			}
			Ok(hands)
		}

		/// Fills `cards` with those that follow the first `done` of `count`.
		pub fn cards(&mut self, cards: &mut [Card], done: usize, count: usize) -> io::Result<()> {
			let mut filled = 0;
			while filled < cards.len() {
				let (found, length) = spelling::cards(self.text.fill_buf()?, &mut cards[filled..]);
				self.text.consume(length);
				filled += found;
				if length == 0 {
					let item = format!("card {} of {}", done + filled + 1, count);
					return Err(self.bad_letter(item, "C, S, R or D"));
				}
			}
			Ok(())
		}

		pub fn end_of_cards(&mut self, count: usize) -> io::Result<()> {
			if self.text.fill_buf()?.first().map_or(true, |&byte| is_blank(byte)) {
				return Ok(());
			}
			let expected = format!("no more cards than the {} announced", count);
			Err(self.bad_letter(format!("card {}", count + 1), expected))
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

/// How hands and cards are spelled. Each function fills the start of a slice from the start of
/// `text`, and returns how many items and bytes that took.
mod spelling {
	use std::convert::TryInto;

	use crate::blanks;
	use crate::table::Card;
	use crate::text::is_blank;

	/// Stops at a byte that is neither a card nor a blank.
	pub fn cards(text: &[u8], cards: &mut [Card]) -> (usize, usize) {
		let text = &text[..text.len().min(cards.len())];
		// With no branch in this loop, the compiler makes vector code of it.
		let mut all_cards = true;
		for (slot, &byte) in cards.iter_mut().zip(text) {
			*slot = card(byte);
			all_cards &= *slot != Card::NONE;
		}
		if all_cards {
			return (text.len(), text.len());
		}
		let mut found = 0;
		for (length, &byte) in text.iter().enumerate() {
			if cards[length] != Card::NONE {
				cards[found] = cards[length];
				found += 1;
			} else if !is_blank(byte) {
				return (found, length);
			}
		}
		(found, text.len())
	}

	fn card(byte: u8) -> Card {
		// This bit is all that a letter's case changes.
		let when = |letter: u8, card: Card| card.0 & -i8::from(byte | 0x20 == letter);
		let skips = when(b's', Card::SKIP) | when(b'd', Card::DRAW_TWO);
		Card(skips | when(b'c', Card::NORMAL) | when(b'r', Card::REVERSE))
	}

	/// Stops at anything but one to eight digits, and before the last of `hands`.
	pub fn usual_hands(text: &[u8], hands: &mut [u32]) -> (usize, usize) {
		let (mut found, mut length) = (0, 0);
		// At most 32 hands end in 64 bytes, and a word may be loaded from any of those bytes.
		while found + 32 < hands.len() && length + 72 <= text.len() {
			let (block, mut start) = (&text[length..length + 72], 0);
			// With all the ends known at once, no hand waits for the length of the one before.
			let mut ends = blanks::find(block[..64].try_into().unwrap());
			if ends == 0 {
				break;
			}
			while ends != 0 {
				let end = ends.trailing_zeros() as usize;
				// The `%` changes nothing, but spares a bounds check.
				let hand = value(&block[start % 64..][..8], end - start);
				if hand > 0 {
					hands[found] = hand;
					found += 1;
				} else if end > start {
					return (found, length + start);
				}
				start = end + 1;
				ends &= ends - 1;
			}
			length += start;
		}
		(found, length)
	}

	/// The number in the first `length` of eight bytes, or 0 unless that is one to eight digits.
	fn value(bytes: &[u8], length: usize) -> u32 {
		if !(1..=8).contains(&length) {
			return 0;
		}
		// The shift drops what follows. Then neighbours merge, the left one scaled, into runs of
		// two, four and eight digits.
		let word = u64::from_le_bytes(bytes.try_into().unwrap());
		let ones = (word & 0x0f0f_0f0f_0f0f_0f0f) << (64 - 8 * length);
		let twos = (ones.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
		let fours = (twos.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
		(fours.wrapping_mul(1 + (10_000 << 32)) >> 32) as u32
	}
}

/// A bit for each of 64 bytes that is a blank, or none at all unless the rest are digits.
mod blanks {
	#[cfg(any(test, not(target_arch = "x86_64")))]
	use std::convert::TryInto;

	#[cfg(not(target_arch = "x86_64"))]
	pub use self::portable as find;

	#[cfg(any(test, not(target_arch = "x86_64")))]
	pub fn portable(block: &[u8; 64]) -> u64 {
		use crate::text::is_blank;

		let usual = block.iter().fold(true, |all, &b| all & (is_blank(b) | b.is_ascii_digit()));
		let flags = block.map(|byte| u8::from(is_blank(byte)));
		let words = flags.rchunks(8).map(|eight| u64::from_le_bytes(eight.try_into().unwrap()));
		// The product moves byte i to bit 56 + i, so eight flags cost one step.
		let gather = |word: u64| word.wrapping_mul(0x0102_0408_1020_4080) >> 56;
		words.fold(0, |bits, word| bits << 8 | gather(word)) * u64::from(usual)
	}

	/// The same in SSE2. This is all of the unsafe code.
	#[cfg(target_arch = "x86_64")]
	#[allow(unsafe_code)]
	pub fn find(block: &[u8; 64]) -> u64 {
		use std::arch::x86_64::*;

		// SAFETY: every x86-64 processor has SSE2, and any 16 bytes are a vector.
		unsafe {
			let (mut bits, mut usual) = (0, _mm_set1_epi8(-1));
			for &bytes in std::mem::transmute::<[u8; 64], [__m128i; 4]>(*block).iter().rev() {
				// Moving `last` up to 127, the top of a signed byte, leaves one bound to compare.
				let within = |first: i8, last: i8| {
					let moved = _mm_add_epi8(bytes, _mm_set1_epi8(127 - last));
					_mm_cmpgt_epi8(moved, _mm_set1_epi8(126 - last + first))
				};
				let (blank, digit) = (within(1, b' ' as i8), within(b'0' as i8, b'9' as i8));
				usual = _mm_and_si128(usual, _mm_or_si128(blank, digit));
				bits = bits << 16 | _mm_movemask_epi8(blank) as u64;
			}
			bits * u64::from(_mm_movemask_epi8(usual) == 0xffff)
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

	/// Lines to a write: few system calls, and few pages to touch.
	const BATCH: usize = 8192;
	/// Ten digits and a newline.
	const LONGEST_LINE: usize = 11;

	/// A number below 1,000 and a newline: padded to three digits, plain, and its plain digits.
	struct Group {
		padded: [u8; 4],
		plain: [u8; 4],
		digits: u8,
	}

	static GROUPS: [Group; 1000] = {
		const BLANK: Group = Group { padded: [0; 4], plain: [0; 4], digits: 0 };
		let (mut groups, mut n) = ([BLANK; 1000], 0);
		while n < 1000 {
			let padded =
				[b'0' + (n / 100) as u8, b'0' + (n / 10 % 10) as u8, b'0' + (n % 10) as u8, b'\n'];
			let zeros = (n < 100) as u8 + (n < 10) as u8;
			let plain = (u32::from_le_bytes(padded) >> (8 * zeros)).to_le_bytes();
			groups[n] = Group { padded, plain, digits: 3 - zeros };
			n += 1;
		}
		groups
	};

	pub fn print(mut writer: impl Write, hands: &[u32]) -> io::Result<()> {
		let mut buffer = vec![0; BATCH * LONGEST_LINE];
		for hands in hands.chunks(BATCH) {
			let mut end = 0;
			for &hand in hands {
				end += line(hand as usize, &mut buffer[end..end + LONGEST_LINE]);
			}
			send(&mut writer, &buffer[..end])?;
		}
		Ok(())
	}

	/// Writes `hand` and a newline at the start of `room`, three digits at a time.
	#[inline(always)]
	fn line(hand: usize, room: &mut [u8]) -> usize {
		let mut put = |at: usize, group: [u8; 4]| room[at..at + 4].copy_from_slice(&group);
		if (1000..1_000_000).contains(&hand) {
			let digits = usize::from(GROUPS[hand / 1000].digits);
			put(0, GROUPS[hand / 1000].plain);
			put(digits, GROUPS[hand % 1000].padded);
			digits + 4
		} else if hand < 1000 {
			put(0, GROUPS[hand].plain);
			usize::from(GROUPS[hand].digits) + 1
		} else {
			long_line(hand, room)
		}
	}

	#[inline(never)]
	fn long_line(hand: usize, room: &mut [u8]) -> usize {
		let digits = line(hand / 1000, room) - 1;
		room[digits..digits + 4].copy_from_slice(&GROUPS[hand % 1000].padded);
		digits + 4
	}

	pub fn send(mut writer: impl Write, bytes: &[u8]) -> io::Result<()> {
		writer.write_all(bytes).and_then(|()| writer.flush()).map_err(|error| {
			io::Error::new(error.kind(), format!("cannot write the output: {}", error))
		})
	}
}

#[cfg(test)]
mod tests;
