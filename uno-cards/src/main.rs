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
//! A card *visits* its player, and a Skip or a Draw Two then visits the next one too. Every visit
//! adds -1, 0 or 2 to one hand and follows one link, so the game need not branch on the kind of
//! card.
//!
//! Cost: O(n + m) time, with one or two visits a card. At most 12 bytes a player.
//! Tested: against a walk over a plain array, with mass exits and with two players.

use std::io::{self, Read, Write};
use std::{env, process};

use crate::game::{Card, Game};
use crate::input::Input;

const MAX_PLAYERS: u32 = 5_000_000;
const MAX_CARDS: u32 = 5_000_000;
/// With two more for every card played, a hand still fits `u32`.
const MAX_HAND: u32 = 1_000_000_000;

const NAME: &str = "uno-cards";
const HELP: &str = "\
usage: uno-cards < INPUT
Prints each player's final number of cards, one a line. The input is:
  n m        the numbers of players, 2 to 5000000, and of cards played, 1 to 5000000
  n hands    1 to 1000000000 cards each
  m letters  C (Normal), S (Skip), R (Reverse) or D (Draw Two)
";

/// Parsing and playing take turns, this many cards at a time, so that both loops stay tight.
const BATCH: usize = 4096;

/// Answers one input. Returns the token that follows it, if there is one.
fn solve(reader: impl Read, writer: impl Write) -> Result<Option<String>, Failure> {
	let mut input = Input::new(reader);
	let players = input.number("the number of players", 2, MAX_PLAYERS)?;
	let count = input.number("the number of cards", 1, MAX_CARDS)?;
	let hand = |player| format!("hand {} of {}", player, players);
	let mut game = Game::new(input.numbers(players, hand, 1, MAX_HAND)?);

	let mut cards = [Card::Normal; BATCH];
	for done in (0..count).step_by(BATCH) {
		let cards = &mut cards[..BATCH.min(count - done)];
		input.cards(cards, done, count)?;
		let played = game.play_fast(cards);
		if played < cards.len() {
			return Err(grammar::after_the_end(done + played + 1, count));
		}
	}
	input.end_of_cards(count)?;

	output::print(writer, &game.hands).map_err(Failure::Write)?;
	input.surplus()
}

/// The seats of the players who remain, as a doubly linked ring.
mod ring {
	/// The two directions, as the step to the adjacent seat.
	pub const CLOCKWISE: i32 = 1;
	pub const BACK: i32 = -1;

	pub struct Ring {
		/// The links: how far each seat's neighbour is from the adjacent seat, in one row clockwise
		/// and then in one row back. Zeroed memory is thus already a chain, and pages that are
		/// never visited cost nothing.
		detours: Vec<i32>,
		pub players: usize,
	}

	impl Ring {
		pub fn new(players: usize) -> Ring {
			let mut ring = Ring { detours: vec![0; 2 * players], players };
			ring.join(players - 1, 0);
			ring
		}

		/// The nearest player who remains.
		pub fn neighbour(&self, seat: usize, direction: i32) -> usize {
			let (clockwise, back) = self.detours.split_at(self.seats());
			// With rows of one length, one bounds check serves both.
			let row = if direction < 0 { &back[..self.seats()] } else { clockwise };
			moved(seat, direction + row[seat])
		}

		/// Joins the leaver's two neighbours. O(1).
		/// This and `join` are inlined, as nearly every card may be somebody's last.
		#[inline(always)]
		pub fn leave(&mut self, seat: usize) {
			self.join(self.neighbour(seat, BACK), self.neighbour(seat, CLOCKWISE));
			self.players -= 1;
		}

		/// Seats `after` next to `before`, clockwise.
		#[inline(always)]
		fn join(&mut self, before: usize, after: usize) {
			let seats = self.seats();
			let (clockwise, back) = self.detours.split_at_mut(seats);
			let detour = after as i32 - before as i32 - 1;
			clockwise[before] = detour;
			back[after] = -detour;
		}

		fn seats(&self) -> usize {
			self.detours.len() / 2
		}
	}

	/// In 32 bits, as widening a link would delay every step. A seat before the first is huge.
	pub fn moved(seat: usize, distance: i32) -> usize {
		(seat as i32 + distance) as u32 as usize
	}
}

/// The rules, as a table of visits. The kinds of the cards come at random, so a branch on them would
/// mispredict, which costs more than the whole turn.
mod game {
	use crate::ring::{Ring, BACK, CLOCKWISE};

	#[derive(Clone, Copy)]
	pub enum Card {
		Normal,
		Skip,
		Reverse,
		DrawTwo,
	}

	/// What happens at one seat, before play moves one link on.
	#[derive(Clone, Copy)]
	pub struct Visit {
		/// It is added to the hand.
		pub gain: i8,
		/// XOR with this keeps the direction or swaps it for the other, without a branch.
		pub flip: i8,
	}

	const PLAYS: Visit = Visit { gain: -1, flip: 0 };
	const REVERSES: Visit = Visit { gain: -1, flip: (CLOCKWISE ^ BACK) as i8 };
	const WAITS: Visit = Visit { gain: 0, flip: 0 };
	const DRAWS: Visit = Visit { gain: 2, flip: 0 };

	/// A card makes the first `count` of its `visits`.
	pub struct Effect {
		pub visits: [Visit; 2],
		pub count: u32,
	}

	impl Card {
		pub fn effect(self) -> &'static Effect {
			// In the order of the kinds. A second visit that does not count must be `WAITS`, as
			// `play` and `glide` add its gain whatever the count.
			static EFFECTS: [Effect; 4] = [
				Effect { visits: [PLAYS, WAITS], count: 1 },
				Effect { visits: [PLAYS, WAITS], count: 2 },
				Effect { visits: [REVERSES, WAITS], count: 1 },
				Effect { visits: [PLAYS, DRAWS], count: 2 },
			];
			&EFFECTS[self as usize]
		}
	}

	/// The most cards that one call of `play` takes. `glide` gets a new try after each.
	const STRETCH: usize = 128;

	pub struct Game {
		pub hands: Vec<u32>,
		pub ring: Ring,
		/// Whose turn it is.
		pub seat: usize,
		pub direction: i32,
	}

	impl Game {
		/// Takes 2 to `MAX_PLAYERS` hands, none empty.
		pub fn new(hands: Vec<u32>) -> Game {
			Game { ring: Ring::new(hands.len()), hands, seat: 0, direction: CLOCKWISE }
		}

		/// Plays a stretch of the cards, or until the game ends. Returns how many. O(1) a card.
		/// The game must not have ended already.
		pub fn play(&mut self, cards: &[Card]) -> usize {
			let cards = &cards[..cards.len().min(STRETCH)];
			let mut visits = [WAITS; 2 * STRETCH];
			let mut count = 0;
			for effect in cards.iter().map(|card| card.effect()) {
				// A second visit that does not count is overwritten by the next card's.
				visits[count..count + 2].copy_from_slice(&effect.visits);
				count += effect.count as usize;
			}

			let made = self.make_visits(&visits[..count]);
			if self.ring.players > 1 {
				return cards.len();
			}
			// Each card has exactly one visit that costs a card.
			let played = visits[..made].iter().filter(|visit| visit.gain == PLAYS.gain).count();
			// A Draw Two that ends the game is still drawn.
			self.hands[self.seat] += cards[played - 1].effect().visits[1].gain as u32;
			played
		}

		/// Stops once a single player is left. Returns how many visits it made.
		/// This loop and `glide`'s stay out of line, so that each has the registers to itself.
		#[inline(never)]
		fn make_visits(&mut self, visits: &[Visit]) -> usize {
			let (mut next, mut direction) = (self.seat, self.direction);
			let mut rest = visits.iter();
			for visit in &mut rest {
				let seat = next;
				direction ^= i32::from(visit.flip);
				next = self.ring.neighbour(seat, direction);
				self.hands[seat] = self.hands[seat].wrapping_add(visit.gain as u32);
				// This branch may mispredict, so what does not depend on it comes first.
				if self.hands[seat] == 0 {
					self.ring.leave(seat);
					if self.ring.players == 1 {
						break;
					}
				}
			}
			self.seat = next;
			self.direction = direction;
			visits.len() - rest.len()
		}
	}
}

/// A short cut for large hands. Where no seat is empty, a neighbour is simply the adjacent seat,
/// and a turn need not wait for any link to load.
mod glide {
	use crate::game::{Card, Game};
	use crate::ring::moved;

	impl Game {
		/// The same result as `play` on one stretch after another.
		pub fn play_fast(&mut self, cards: &[Card]) -> usize {
			let mut played = 0;
			while played < cards.len() && self.ring.players > 1 {
				played += self.glide(&cards[played..]);
				played += self.play(&cards[played..]);
			}
			played
		}

		/// Plays for as long as nobody leaves, and no gap or end of the row is met.
		#[inline(never)]
		fn glide(&mut self, cards: &[Card]) -> usize {
			let (mut seat, mut direction, mut played) = (self.seat, self.direction, 0);
			let hands = &mut self.hands[..];
			if hands[seat] == 1 {
				return 0;
			}
			for effect in cards.iter().map(|card| card.effect()) {
				let steered = direction ^ i32::from(effect.visits[0].flip);
				let next = moved(seat, steered);
				let to_play = moved(seat, steered * effect.count as i32);
				// An empty hand is a gap, and a single card is an exit in the next turn.
				if !matches!((hands.get(next), hands.get(to_play)), (Some(1..), Some(2..))) {
					break;
				}
				hands[seat] -= 1;
				hands[next] += effect.visits[1].gain as u32;
				direction = steered;
				seat = to_play;
				played += 1;
			}
			self.seat = seat;
			self.direction = direction;
			played
		}
	}
}

/// How cards are spelled.
mod grammar {
	use std::io::Read;

	use crate::game::Card;
	use crate::input::{is_blank, Input};
	use crate::Failure;

	impl<R: Read> Input<R> {
		/// Fills `cards` with those that follow the first `done` of `count`.
		pub fn cards(
			&mut self,
			cards: &mut [Card],
			done: usize,
			count: usize,
		) -> Result<(), Failure> {
			let mut filled = 0;
			while filled < cards.len() {
				let (found, taken) = letters(self.unread()?, &mut cards[filled..]);
				if taken == 0 {
					let item = format!("card {} of {}", done + filled + 1, count);
					return Err(self.bad_letter(&item, "C, S, R or D"));
				}
				self.advance(taken);
				filled += found;
			}
			Ok(())
		}

		pub fn end_of_cards(&mut self, count: usize) -> Result<(), Failure> {
			if self.unread()?.first().map_or(true, |&byte| is_blank(byte)) {
				return Ok(());
			}
			let expected = format!("no more cards than the {} announced", count);
			Err(self.bad_letter(&format!("card {}", count + 1), &expected))
		}

		fn bad_letter(&self, item: &str, expected: &str) -> Failure {
			let letter: String = String::from_utf8_lossy(self.token()).chars().take(1).collect();
			self.refusal(item, letter.as_bytes(), expected)
		}
	}

	pub fn after_the_end(card: usize, count: usize) -> Failure {
		Failure::Refused {
			found: format!("card {} of {} is played after the game has ended", card, count),
			expected: "no card once a single player is left".to_string(),
		}
	}

	/// Stops at a byte that is neither a card nor a blank. Returns how many cards and bytes it took.
	fn letters(text: &[u8], cards: &mut [Card]) -> (usize, usize) {
		let text = &text[..text.len().min(cards.len())];
		// With no branch in this loop, the compiler makes vector code of it.
		let mut all_cards = true;
		for (slot, &byte) in cards.iter_mut().zip(text) {
			*slot = card(byte);
			all_cards &= is_card(byte);
		}
		if all_cards {
			return (text.len(), text.len());
		}
		let mut found = 0;
		for (taken, &byte) in text.iter().enumerate() {
			if is_card(byte) {
				cards[found] = cards[taken];
				found += 1;
			} else if !is_blank(byte) {
				return (found, taken);
			}
		}
		(found, text.len())
	}

	/// The bit 0x20 is all that a letter's case changes.
	fn is_card(byte: u8) -> bool {
		matches!(byte | 0x20, b'c' | b's' | b'r' | b'd')
	}

	/// In arithmetic, as a `match` on the letter would branch. Any other byte gives `Normal`.
	fn card(byte: u8) -> Card {
		let is = |letter: u8| u8::from(byte | 0x20 == letter);
		match (is(b's') + 2 * is(b'r') + 3 * is(b'd')) % 4 {
			0 => Card::Normal,
			1 => Card::Skip,
			2 => Card::Reverse,
			_ => Card::DrawTwo,
		}
	}
}

/// The answer, three digits at a time.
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
		let mut buffer = vec![0; hands.len().min(BATCH) * LONGEST_LINE];
		for hands in hands.chunks(BATCH) {
			let mut end = 0;
			for &hand in hands {
				end += line(hand as usize, &mut buffer[end..end + LONGEST_LINE]);
			}
			writer.write_all(&buffer[..end])?;
		}
		writer.flush()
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

	/// A million or more: rare, so kept out of the loop.
	#[inline(never)]
	fn long_line(hand: usize, room: &mut [u8]) -> usize {
		let digits = line(hand / 1000, room) - 1;
		room[digits..digits + 4].copy_from_slice(&GROUPS[hand % 1000].padded);
		digits + 4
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

/// The tokenizer, for long lists.
mod tokens {
	use std::convert::TryInto;
	use std::io::Read;
	use std::str;

	use crate::input::{Input, MAX_TOKEN, ROOM};
	use crate::Failure;

	/// The first `length` bytes of `window`. A token that is too long overflows it.
	#[derive(Clone, Copy)]
	pub struct Token<'a> {
		pub window: &'a [u8; MAX_TOKEN],
		pub length: usize,
	}

	impl<R: Read> Input<R> {
		pub fn number(&mut self, item: &str, least: u32, most: u32) -> Result<usize, Failure> {
			Ok(self.numbers(1, |_| item.to_string(), least, most)?[0] as usize)
		}

		pub fn numbers(
			&mut self,
			count: usize,
			item: impl Fn(usize) -> String,
			least: u32,
			most: u32,
		) -> Result<Vec<u32>, Failure> {
			let mut numbers = vec![0; count];
			let expected = format!("a whole number from {} to {}", least, most);
			self.list(&mut numbers, item, &expected, move |token| {
				// One comparison, as what is below `least` wraps.
				whole_number(token).filter(|number| number.wrapping_sub(least) <= most - least)
			})?;
			Ok(numbers)
		}

		/// Fills `slots` with a token each. For a refusal, `item` names a slot, counted from 1.
		pub fn list<T>(
			&mut self,
			slots: &mut [T],
			item: impl Fn(usize) -> String,
			expected: &str,
			mut parse: impl FnMut(Token) -> Option<T>,
		) -> Result<(), Failure> {
			let mut done = 0;
			while done < slots.len() {
				let length = self.unread()?.len();
				let (found, taken) = split(self.padded(), length, &mut slots[done..], &mut parse);
				if taken == 0 {
					return Err(self.refusal(&item(done + 1), self.token(), expected));
				}
				self.advance(taken);
				done += found;
			}
			Ok(())
		}
	}

	/// Takes tokens up to one that is cut or bad. Returns how many tokens and bytes it took.
	#[inline(never)]
	fn split<T>(
		padded: &[u8],
		length: usize,
		slots: &mut [T],
		parse: &mut impl FnMut(Token) -> Option<T>,
	) -> (usize, usize) {
		// The `%` changes nothing, but spares a bounds check.
		let text = &padded[..ROOM + MAX_TOKEN];
		let window = |start: usize| text[start % ROOM..][..MAX_TOKEN].try_into().unwrap();
		let (count, mut free, mut start) = (slots.len(), slots.iter_mut(), 0);
		for block in (0..length).step_by(MAX_TOKEN) {
			// With all the ends known at once, no token waits for the length of the one before.
			let mut ends = blanks(window(block));
			while ends != 0 {
				let end = block + ends.trailing_zeros() as usize;
				if end > start {
					let slot = match free.next() {
						Some(slot) => slot,
						None => return (count, start),
					};
					match parse(Token { window: window(start), length: end - start }) {
						Some(value) => *slot = value,
						None => return (count - free.len() - 1, start),
					}
				}
				start = end + 1;
				ends &= ends - 1;
			}
		}
		(count - free.len(), start)
	}

	/// A bit for each byte that is a blank.
	#[cfg(target_arch = "x86_64")]
	#[allow(unsafe_code)]
	pub fn blanks(block: &[u8; 64]) -> u64 {
		use std::arch::x86_64::*;

		// SAFETY: every x86-64 processor has SSE2, and any 16 bytes are a vector.
		unsafe {
			// Adding 95 moves the blanks, 1 to 32, to the top of a signed byte.
			let by = _mm_set1_epi8(95);
			let vectors = std::mem::transmute::<[u8; 64], [__m128i; 4]>(*block);
			vectors.iter().rev().fold(0, |bits, &bytes| {
				bits << 16 | _mm_movemask_epi8(_mm_cmpgt_epi8(_mm_add_epi8(bytes, by), by)) as u64
			})
		}
	}

	#[cfg(not(target_arch = "x86_64"))]
	pub use self::portable_blanks as blanks;

	#[cfg(any(test, not(target_arch = "x86_64")))]
	pub fn portable_blanks(block: &[u8; 64]) -> u64 {
		let flags = block.map(|byte| u8::from(crate::input::is_blank(byte)));
		// The product moves byte i to bit 56 + i, so eight flags cost one step.
		let gather = |eight: &[u8]| word(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
		flags.rchunks(8).fold(0, |bits, eight| bits << 8 | gather(eight))
	}

	/// Up to eight digits all at once, and any other spelling by `str::parse`.
	#[inline(always)]
	fn whole_number(token: Token) -> Option<u32> {
		if token.length <= 8 {
			// The shift drops what follows the token.
			let ones = (word(token.window) ^ word(b"00000000")) << (64 - 8 * token.length);
			// Adding 118 sets the top bit of whatever is above 9.
			if (ones.wrapping_add(word(&[118; 8])) | ones) & word(&[0x80; 8]) == 0 {
				// Neighbours merge, the left one scaled, into runs of two, four and eight digits.
				let twos = (ones.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
				let fours = (twos.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
				return Some((fours.wrapping_mul(1 + (10_000 << 32)) >> 32) as u32);
			}
		}
		any_number(token.window.get(..token.length)?)
	}

	/// Out of line, so that the loop around it keeps its registers.
	#[cold]
	#[inline(never)]
	fn any_number(mut token: &[u8]) -> Option<u32> {
		// Padding goes a word at a time. One zero stays, so that no sign can follow it.
		while token.starts_with(b"000000000") {
			token = token.split_at(8).1;
		}
		str::from_utf8(token).ok()?.parse().ok()
	}

	pub fn word(bytes: &[u8]) -> u64 {
		u64::from_le_bytes(bytes[..8].try_into().unwrap())
	}
}
