//! # Little Monkeys
//!
//! Weighted monkeys stand in a row. Each random number r removes the first monkey whose running
//! sum of weights reaches r x total. Print the names in the order of removal.
//!
//! Keep the running sums in a Fenwick tree whose nodes are whole cache lines. A node lists, for
//! each child, the weight to the left of it. One vector compare finds the child that holds a
//! point of the row, and one masked subtraction removes a weight: 5 steps where a binary tree
//! takes 18. With weights 4 2 3 1 5 2, three to a leaf, and r = 0.7:
//!
//! ```text
//!         [0 9]           0.7 x 17 = 11.9 is past 9, so go right.
//!        /     \          There 11.9 - 9 is between 1 and 6, so the 5 goes,
//! [0 4 6 9]   [0 1 6 8]   and its leaf becomes [0 1 1 3].
//!   4 2 3       1 5 2
//! ```
//!
//! Each step of a descent waits for the one before. So eight draws descend side by side, on the
//! tree as it stands, and each then checks that its leaf is still right (`Bed::take`).
//!
//! Cost: O(n log n) time, 16 bytes a monkey.
//! Tested: against a linear scan in exact arithmetic, on the vector and the portable path.

#![deny(unsafe_op_in_unsafe_fn)]

use std::io::{self, Read, Write};
use std::{env, process};

use crate::bed::Bed;
use crate::draw::Draw;
use crate::input::Input;
use crate::lanes::Lanes;

const MAX_MONKEYS: u32 = 5_000_000;
const MAX_WEIGHT: u32 = 1_000_000;
/// In bytes.
const MAX_TOKEN: usize = 64;

const HELP: &str = "\
usage: monkeys < INPUT
Prints the names in the order in which the monkeys leave the bed. The input is:
  n                     the number of monkeys, 1 to 5000000
  n names               up to 64 bytes each
  n weights             1 to 1000000
  n - 1 random numbers  0 to 1, such as 0.25 or 5e-05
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
		Ok(Some(warning)) => exit(0, &format!("monkeys: warning: {}\n", warning)),
		Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
		Err(error) => exit(1, &format!("monkeys: {}\n", error)),
	}
}

fn exit(status: i32, message: &str) -> ! {
	// `eprint!` would panic on a broken standard error.
	let _ = io::stderr().write_all(message.as_bytes());
	process::exit(status)
}

/// Answers one input. Returns a warning if its last line goes on.
fn solve(reader: impl Read, writer: impl Write) -> io::Result<Option<String>> {
	#[cfg(target_arch = "x86_64")]
	if let Some(avx2) = avx2::Avx2::detect() {
		return solve_with(avx2, reader, writer);
	}
	solve_with(lanes::Portable, reader, writer)
}

fn solve_with(
	lanes: impl Lanes,
	reader: impl Read,
	writer: impl Write,
) -> io::Result<Option<String>> {
	let mut input = Input::new(lanes, reader);
	let count = input.number("the number of monkeys", 1, MAX_MONKEYS)? as usize;
	let names = input.names(count)?;
	let weights = input.weights(count)?;
	let mut bed = Bed::new(lanes, &weights);

	// The weights are in the tree now, and used memory is cheaper than new.
	let mut order = weights;
	// Parsing and descending take turns, so that both loops stay tight.
	const BATCH: usize = 1024;
	let mut draws = [Draw::ZERO; BATCH];
	for (batch, fallen) in order[..count - 1].chunks_mut(BATCH).enumerate() {
		let draws = &mut draws[..fallen.len()];
		input.draws(draws, batch * BATCH, count - 1)?;
		bed.remove(draws, fallen);
	}
	// Any number picks the last monkey left.
	bed.remove(&[Draw::ZERO], &mut order[count - 1..]);

	output::print(writer, &names, &order)?;
	input.surplus()
}

/// The wide Fenwick tree. For 200,000 monkeys:
///
/// ```text
/// level      nodes   children    monkeys below
/// trunk[1]       1    8 wide     245,760   (two more levels for larger inputs)
/// trunk[0]       7    8 wide      30,720
/// branches      53   16 narrow     3,840   at 10^6 each, nearly all that 32 bits hold
/// twigs        834   16 narrow       240
/// leaves    13,334   15 narrow        15   the spare lane holds the leaf's total
/// ```
mod bed {
	use crate::draw::Draw;
	use crate::lanes::{Lanes, Node, NARROW, WIDE};

	const PER_LEAF: usize = 15;
	/// Enough to fill the processor. More would go stale too often.
	const ABREAST: usize = 8;

	pub struct Bed<L> {
		lanes: L,
		leaves: Vec<Node>,
		twigs: Vec<Node>,
		branches: Vec<Node>,
		trunk: [Vec<Node>; 4],
		total: u64,
	}

	impl<L: Lanes> Bed<L> {
		/// Takes 1 to `MAX_MONKEYS` weights, each 1 to `MAX_WEIGHT`. O(n).
		pub fn new(lanes: L, weights: &[u32]) -> Self {
			let (leaves, totals) = level(weights, NARROW, PER_LEAF);
			let (twigs, totals) = level(&totals, NARROW, 16);
			let (branches, mut totals) = level(&totals, NARROW, 16);
			let trunk = [(); 4].map(|()| {
				let (nodes, above) = level(&totals, WIDE, 8);
				totals = above;
				nodes
			});
			Bed { lanes, leaves, twigs, branches, trunk, total: totals[0] }
		}

		/// Removes a monkey for each draw, and notes its original place in `fallen`.
		/// There must be that many left. O(log n) a draw.
		pub fn remove(&mut self, draws: &[Draw], fallen: &mut [u32]) {
			// With a constant height, the loops over the trunk unroll.
			self.lanes.run(
				#[inline(always)]
				|| match self.trunk[1].len() {
					1 => self.sweep(2, draws, fallen),
					_ => self.sweep(4, draws, fallen),
				},
			)
		}

		#[inline(always)]
		fn sweep(&mut self, height: usize, draws: &[Draw], fallen: &mut [u32]) {
			let mut guesses = [0; ABREAST];
			for (turn, (draw, fallen)) in draws.iter().zip(fallen).enumerate() {
				if turn % ABREAST == 0 && turn + ABREAST <= draws.len() {
					let mut offsets = [0; ABREAST];
					for (offset, draw) in offsets.iter_mut().zip(&draws[turn..turn + ABREAST]) {
						*offset = draw.offset(self.total);
					}
					guesses = self.descend(height, offsets);
					guesses.iter().for_each(|&leaf| self.lanes.prefetch(&self.leaves[leaf]));
				}
				// A removal shifts the later draws by about a monkey, seldom out of their twig.
				let offset = draw.offset(self.total);
				*fallen = match self.take(height, guesses[turn % ABREAST], offset) {
					Some(monkey) => monkey,
					None => self.take(height, self.descend(height, [offset])[0], offset).unwrap(),
				};
			}
		}

		/// The leaf that holds each offset.
		#[inline(always)]
		fn descend<const N: usize>(&self, height: usize, mut offsets: [u64; N]) -> [usize; N] {
			let mut places = [0; N];
			for level in self.trunk[..height].iter().rev() {
				self.step(level, WIDE, &mut places, &mut offsets);
			}
			self.step(&self.branches, NARROW, &mut places, &mut offsets);
			self.step(&self.twigs, NARROW, &mut places, &mut offsets);
			places
		}

		#[inline(always)]
		fn step(&self, level: &[Node], width: usize, places: &mut [usize], offsets: &mut [u64]) {
			for (place, offset) in places.iter_mut().zip(offsets) {
				let child = self.lanes.find(&level[*place], width, *offset);
				*offset -= level[*place].sum(width, child);
				*place = *place * (16 / width) + child;
			}
		}

		/// Removes the monkey at `offset`, provided that it is in the leaf `guess` or a sibling.
		#[inline(always)]
		fn take(&mut self, height: usize, guess: usize, offset: u64) -> Option<u32> {
			let lanes = self.lanes;
			// Unlike a descent's, these loads do not wait for each other.
			let (twig, branch) = (&mut self.twigs[guess / 16], &mut self.branches[guess / 256]);
			let (mut before, mut place) = (branch.sum(NARROW, guess / 16 % 16), guess / 256);
			for level in &self.trunk[..height] {
				before += level[place / 8].sum(WIDE, place % 8);
				place /= 8;
			}
			// An offset too far left wraps, and so is too far right.
			let (offset, leaves) = (offset.wrapping_sub(before), &mut self.leaves);
			let within = |leaf: usize| {
				let inside = offset.wrapping_sub(twig.sum(NARROW, leaf % 16));
				(inside < leaves.get(leaf)?.sum(NARROW, PER_LEAF)).then(|| (leaf, inside))
			};
			let (leaf, inside) = match within(guess) {
				Some(right) => right,
				None => within(guess / 16 * 16 + lanes.find(twig, NARROW, offset))?,
			};

			let node = &mut leaves[leaf];
			let monkey = lanes.find(node, NARROW, inside);
			let weight = node.sum(NARROW, monkey + 1) - node.sum(NARROW, monkey);
			lanes.subtract(node, NARROW, monkey, weight);
			lanes.subtract(twig, NARROW, leaf % 16, weight);
			lanes.subtract(branch, NARROW, guess / 16 % 16, weight);
			place = guess / 256;
			for level in &mut self.trunk[..height] {
				lanes.subtract(&mut level[place / 8], WIDE, place % 8, weight);
				place /= 8;
			}
			self.total -= weight;
			Some((leaf * PER_LEAF + monkey) as u32)
		}
	}

	/// Groups children, given by weight, into nodes. Returns the nodes and their weights.
	#[inline(always)]
	fn level<T: Copy + Into<u64>>(
		all: &[T],
		width: usize,
		per_node: usize,
	) -> (Vec<Node>, Vec<u64>) {
		let mut nodes = vec![Node([0; 16]); (all.len() - 1) / per_node + 1];
		let mut totals = vec![0; nodes.len()];
		for ((node, total), group) in nodes.iter_mut().zip(&mut totals).zip(all.chunks(per_node)) {
			for lane in 0..16 / width {
				node.set(width, lane, *total);
				*total += group.get(lane).map_or(0, |&weight| weight.into());
			}
		}
		(nodes, totals)
	}
}

/// A random number in fixed point, so that ties come out as on paper.
mod draw {
	/// A binary fraction strictly below r (unless r is 0), by less than 10^-15.
	#[derive(Clone, Copy)]
	pub struct Draw(u64);

	/// r is cut after 16 decimals, so 1 is this many units.
	pub const ONE: u64 = 10_000_000_000_000_000;

	/// `SCALE[e]` is 2^117 / 10^(16 + e), rounded down: 117 is the most that fits.
	const SCALE: [u64; 100] = {
		let mut scale = [((1 << 117) / ONE as u128) as u64; 100];
		let mut exponent = 1;
		while exponent < scale.len() {
			scale[exponent] = scale[exponent - 1] / 10;
			exponent += 1;
		}
		scale
	};

	impl Draw {
		pub const ZERO: Draw = Draw(0);

		/// For r = `units` / `ONE` / 10^`exponent`, at most 1, with `units` below 10 x `ONE`.
		pub fn new(units: u64, exponent: usize) -> Draw {
			// 7 bits are free above `units`, and 7 + 117 - 64 + 4 makes 64 binary places.
			Draw(high_half(units << 7, SCALE[exponent]) << 4)
		}

		/// The point of the row that is hit, in `0..total`: the monkey is the first whose running
		/// sum exceeds it. The fraction is just under r, so an exact tie goes left.
		pub fn offset(self, total: u64) -> u64 {
			high_half(self.0, total)
		}
	}

	fn high_half(left: u64, right: u64) -> u64 {
		((u128::from(left) * u128::from(right)) >> 64) as u64
	}
}

/// A node, and the portable form of each vector operation.
mod lanes {
	use std::convert::TryInto;

	/// The widths of a lane, in `u32`s.
	pub const NARROW: usize = 1;
	pub const WIDE: usize = 2;

	/// A cache line of ascending sums, in sixteen narrow lanes or eight wide ones.
	#[derive(Clone, Copy)]
	#[repr(align(64))]
	pub struct Node(pub [u32; 16]);

	impl Node {
		#[inline(always)]
		pub fn sum(&self, width: usize, lane: usize) -> u64 {
			let halves = self.0[lane * width..][..width].iter().rev();
			halves.fold(0, |sum, &half| sum << 32 | u64::from(half))
		}

		#[inline(always)]
		pub fn set(&mut self, width: usize, lane: usize, sum: u64) {
			// A narrow lane has no high half: the low one overwrites it.
			self.0[lane * width + width - 1] = (sum >> 32) as u32;
			self.0[lane * width] = sum as u32;
		}
	}

	/// Any sixteen entries in a row are a mask of a node's last lanes.
	static STEP: [u32; 32] = {
		let (mut step, mut lane) = ([0; 32], 16);
		while lane < 32 {
			step[lane] = u32::MAX;
			lane += 1;
		}
		step
	};

	#[inline(always)]
	pub fn lanes_after(width: usize, child: usize) -> Node {
		Node(STEP[16 - width * (child + 1)..][..16].try_into().unwrap())
	}

	/// No lane goes below zero, so two narrow ones can be subtracted as one wide.
	pub fn spread(width: usize, weight: u64) -> u64 {
		weight | if width == NARROW { weight << 32 } else { 0 }
	}

	pub trait Lanes: Copy {
		/// Runs `job`, compiled for these instructions if it is inlined.
		fn run<T>(self, job: impl FnOnce() -> T) -> T {
			job()
		}

		/// The last lane whose sum is at most `offset`, which passes over empty children.
		#[inline(always)]
		fn find(self, node: &Node, width: usize, offset: u64) -> usize {
			let passes = |lane| usize::from(node.sum(width, lane) <= offset);
			[8, 4, 2, 1][width - 1..].iter().fold(0, |lane, step| lane + step * passes(lane + step))
		}

		/// Takes `weight` from every lane after `child`.
		#[inline(always)]
		fn subtract(self, node: &mut Node, width: usize, child: usize, weight: u64) {
			let (mask, weights) = (lanes_after(width, child), spread(width, weight));
			for lane in 0..8 {
				node.set(WIDE, lane, node.sum(WIDE, lane) - (weights & mask.sum(WIDE, lane)));
			}
		}

		/// For the leaves, which outgrow the near caches.
		fn prefetch(self, _: &Node) {}

		/// A bit for each byte that is a blank.
		fn blanks(self, text: &[u8; 64]) -> u64 {
			let flags = text.map(|byte| u8::from(crate::text::is_blank(byte)));
			let words = flags.rchunks(8).map(|eight| u64::from_le_bytes(eight.try_into().unwrap()));
			// The product moves byte i to bit 56 + i.
			words.fold(0, |bits, word| bits << 8 | word.wrapping_mul(0x0102_0408_1020_4080) >> 56)
		}

		/// How many digits `text` begins with, and the first 16 of them, padded with zeros.
		fn decimals(self, text: &[u8; 32]) -> (usize, u64) {
			let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
			let digit = |place: usize| if place < count { text[place] - b'0' } else { 0 };
			(count, (0..16).fold(0, |units, place| units * 10 + u64::from(digit(place))))
		}
	}

	#[derive(Clone, Copy)]
	pub struct Portable;

	impl Lanes for Portable {}
}

/// The same operations in AVX2. This is all of the unsafe code.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
	use std::arch::x86_64::*;
	use std::mem::transmute;

	use crate::lanes::{lanes_after, spread, Lanes, Node, WIDE};

	/// Proof of the processor's features: only `detect` makes one.
	#[derive(Clone, Copy)]
	pub struct Avx2(());

	impl Avx2 {
		pub fn detect() -> Option<Avx2> {
			use std::is_x86_feature_detected as has;
			(has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")).then(|| Avx2(()))
		}
	}

	type Line = [__m256i; 2];

	#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
	unsafe fn with_features<T>(job: impl FnOnce() -> T) -> T {
		job()
	}

	impl Lanes for Avx2 {
		fn run<T>(self, job: impl FnOnce() -> T) -> T {
			// SAFETY: `self` proves the features.
			unsafe { with_features(job) }
		}

		#[inline(always)]
		fn find(self, node: &Node, width: usize, offset: u64) -> usize {
			// SAFETY: `self` proves the features, and any bytes make a vector.
			let above = unsafe {
				let [low, high]: Line = transmute(*node);
				_mm256_movemask_epi8(if width == WIDE {
					let key = _mm256_set1_epi64x(offset as i64);
					_mm256_packs_epi32(_mm256_cmpgt_epi64(low, key), _mm256_cmpgt_epi64(high, key))
				} else {
					// Compares are signed and sums pass 2^31, so ask `max`, which is unsigned.
					let key = _mm256_set1_epi32(offset.wrapping_add(1) as i32);
					let low = _mm256_cmpeq_epi32(_mm256_max_epu32(low, key), low);
					_mm256_packs_epi32(low, _mm256_cmpeq_epi32(_mm256_max_epu32(high, key), high))
				})
			};
			// Two bits a narrow lane. The `%` spares a bounds check.
			(15 - above.count_ones() as usize / 2 % 16) / width
		}

		#[inline(always)]
		fn subtract(self, node: &mut Node, width: usize, child: usize, weight: u64) {
			// SAFETY: as in `find`.
			unsafe {
				let mask: Line = transmute(lanes_after(width, child));
				let weights = _mm256_set1_epi64x(spread(width, weight) as i64);
				let [low, high]: Line = transmute(*node);
				let low = _mm256_sub_epi64(low, _mm256_and_si256(mask[0], weights));
				let high = _mm256_sub_epi64(high, _mm256_and_si256(mask[1], weights));
				*node = transmute::<Line, Node>([low, high]);
			}
		}

		#[inline(always)]
		fn prefetch(self, node: &Node) {
			// SAFETY: a hint, on a valid address.
			unsafe { _mm_prefetch(node.0.as_ptr().cast(), _MM_HINT_T0) }
		}

		#[inline(always)]
		fn blanks(self, text: &[u8; 64]) -> u64 {
			// SAFETY: as in `find`.
			unsafe {
				// Adding 95 moves the blanks, 1 to 32, to the top of a signed byte.
				let by = _mm256_set1_epi8(95);
				let [low, high]: Line = transmute(*text);
				let low = _mm256_movemask_epi8(_mm256_cmpgt_epi8(_mm256_add_epi8(low, by), by));
				let high = _mm256_movemask_epi8(_mm256_cmpgt_epi8(_mm256_add_epi8(high, by), by));
				u64::from(low as u32) | (high as u64) << 32
			}
		}

		#[inline(always)]
		fn decimals(self, text: &[u8; 32]) -> (usize, u64) {
			// SAFETY: as in `find`.
			let (count, halves) = unsafe {
				let text: __m256i = transmute(*text);
				let digits = _mm256_sub_epi8(text, _mm256_set1_epi8(b'0' as i8));
				// Adding 118 sets the top bit of whatever is above 9.
				let others = _mm256_movemask_epi8(_mm256_adds_epu8(digits, _mm256_set1_epi8(118)));
				let count = others.trailing_zeros();
				let places = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
				let kept = _mm_cmpgt_epi8(_mm_set1_epi8(count as i8), places);
				// Digits merge as in `usual_weight`.
				let ones = _mm_and_si128(_mm256_castsi256_si128(digits), kept);
				let twos = _mm_maddubs_epi16(ones, _mm_set1_epi16(10 + (1 << 8)));
				let fours = _mm_madd_epi16(twos, _mm_set1_epi32(100 + (1 << 16)));
				let fours = _mm_packs_epi32(fours, fours);
				let eights = _mm_madd_epi16(fours, _mm_set1_epi32(10_000 + (1 << 16)));
				(count, _mm_cvtsi128_si64(eights) as u64)
			};
			(count as usize, (halves & 0xffff_ffff) * 100_000_000 + (halves >> 32))
		}
	}
}

/// Names, one word each, so that printing one is a load and a store.
mod names {
	/// The top byte is the length. Below it are the bytes of a name shorter than 8, or else
	/// where the name starts in `Names::long`.
	pub type Name = u64;

	pub struct Names {
		pub all: Vec<Name>,
		pub long: Vec<u8>,
	}

	pub fn name(length: usize, rest: u64) -> Name {
		(length as u64) << 56 | rest
	}

	pub fn pack(bytes: &[u8], long: &mut Vec<u8>) -> Name {
		if bytes.len() < 8 {
			let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
			return name(bytes.len(), word);
		}
		long.extend_from_slice(bytes);
		name(bytes.len(), (long.len() - bytes.len()) as u64)
	}

	/// Writes `name` at the start of `room`, and returns its length. May write 8 bytes for fewer.
	pub fn unpack(name: Name, long: &[u8], room: &mut [u8]) -> usize {
		let length = (name >> 56) as usize;
		if length < 8 {
			room[..8].copy_from_slice(&name.to_le_bytes());
		} else {
			room[..length].copy_from_slice(&long[name as u32 as usize..][..length]);
		}
		length
	}
}

/// The items of the input, and the refusal of a bad one.
mod input {
	use std::fmt::Display;
	use std::io::{self, BufRead, BufReader, ErrorKind, Read};
	use std::str;

	use crate::draw::Draw;
	use crate::lanes::Lanes;
	use crate::names::{self, Names};
	use crate::spelling::{self, Window};
	use crate::text::{is_blank, Text};
	use crate::{MAX_TOKEN, MAX_WEIGHT};

	pub struct Input<L, R> {
		lanes: L,
		text: BufReader<Text<R>>,
		token: Vec<u8>,
	}

	impl<L: Lanes, R: Read> Input<L, R> {
		pub fn new(lanes: L, reader: R) -> Self {
			// Few system calls, and few pages to touch.
			let text = BufReader::with_capacity(1 << 16, Text::new(reader));
			Input { lanes, text, token: Vec::new() }
		}

		pub fn number(&mut self, item: impl Display, least: u32, most: u32) -> io::Result<u32> {
			self.item(item, format_args!("a whole number from {} to {}", least, most), |token| {
				str::from_utf8(token).ok()?.parse().ok().filter(|n| (least..=most).contains(n))
			})
		}

		pub fn names(&mut self, count: usize) -> io::Result<Names> {
			let (mut all, mut long) = (vec![0; count], Vec::new());
			self.list(&mut all, spelling::usual_name, |input, number| {
				let pack = |token: &[u8]| Some(names::pack(token, &mut long));
				input.item(format_args!("name {} of {}", number, count), "a name", pack)
			})?;
			Ok(Names { all, long })
		}

		pub fn weights(&mut self, count: usize) -> io::Result<Vec<u32>> {
			let mut weights = vec![0; count];
			self.list(&mut weights, spelling::usual_weight, |input, number| {
				input.number(format_args!("weight {} of {}", number, count), 1, MAX_WEIGHT)
			})?;
			Ok(weights)
		}

		/// Fills `draws` with the random numbers that follow the first `done` of `count`.
		pub fn draws(&mut self, draws: &mut [Draw], done: usize, count: usize) -> io::Result<()> {
			let lanes = self.lanes;
			let usual = |window: &_, length| spelling::usual_draw(lanes, window, length);
			self.list(draws, usual, |input, number| {
				input.item(
					format_args!("random number {} of {}", done + number, count),
					"a number from 0 to 1",
					spelling::any_draw,
				)
			})
		}

		/// Fills `slots` by `usual` where it can, and by `general`, which counts from 1, elsewhere.
		fn list<T>(
			&mut self,
			slots: &mut [T],
			usual: impl Fn(&Window, usize) -> Option<T> + Copy,
			mut general: impl FnMut(&mut Self, usize) -> io::Result<T>,
		) -> io::Result<()> {
			let (lanes, last, mut done) = (self.lanes, slots.len() - 1, 0);
			while done <= last {
				// `general` gets the last token, as it keeps the line's end for `surplus`.
				let (text, rest) = (self.text.buffer(), &mut slots[done..last]);
				let (found, length) = lanes.run(
					#[inline(always)]
					|| spelling::split(lanes, text, rest, usual),
				);
				self.text.consume(length);
				done += found + 1;
				slots[done - 1] = general(self, done)?;
			}
			Ok(())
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
			Err(io::Error::new(ErrorKind::InvalidData, format!("{}; expected {}", found, expected)))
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

/// How tokens are spelled. Each `usual_` function reads the token of a given length at the start
/// of a window, if it has the common spelling.
mod spelling {
	use std::convert::TryInto;
	use std::str;

	use crate::draw::{Draw, ONE};
	use crate::lanes::Lanes;
	use crate::names::{self, Name};
	use crate::MAX_WEIGHT;

	/// Room for `0.`, 32 decimals and `e-05`.
	const WINDOW: usize = 38;
	pub type Window = [u8; WINDOW];

	/// Times a byte, it repeats that byte across a word.
	const EACH: u64 = u64::MAX / 0xff;

	/// Fills `slots` from `text` while `usual` can. Returns how many tokens and bytes that took.
	#[inline(always)]
	pub fn split<T>(
		lanes: impl Lanes,
		text: &[u8],
		slots: &mut [T],
		usual: impl Fn(&Window, usize) -> Option<T>,
	) -> (usize, usize) {
		let (mut found, mut taken) = (0, 0);
		while let Some(block) = text.get(taken..taken + 64 + WINDOW) {
			// With all the ends known at once, no token waits for the one before.
			let (mut ends, mut start) = (lanes.blanks(block[..64].try_into().unwrap()), 0);
			if ends == 0 {
				break;
			}
			while ends != 0 {
				let end = ends.trailing_zeros() as usize;
				if end > start {
					let window = block[start..][..WINDOW].try_into().unwrap();
					match (usual(window, end - start), slots.get_mut(found)) {
						(Some(value), Some(slot)) => *slot = value,
						_ => return (found, taken + start),
					}
					found += 1;
				}
				start = end + 1;
				ends &= ends - 1;
			}
			taken += start;
		}
		(found, taken)
	}

	fn first_word(window: &Window) -> u64 {
		u64::from_le_bytes(window[..8].try_into().unwrap())
	}

	/// Up to seven bytes.
	pub fn usual_name(window: &Window, length: usize) -> Option<Name> {
		(length < 8).then(|| names::name(length, first_word(window) & ((1 << (8 * length)) - 1)))
	}

	/// Up to eight digits, all converted at once.
	pub fn usual_weight(window: &Window, length: usize) -> Option<u32> {
		let ones =
			(first_word(window) ^ (EACH * b'0' as u64)) << (8 * 8_usize.checked_sub(length)?);
		// Adding 118 sets the top bit of whatever is above 9.
		let others = (ones.wrapping_add(EACH * 118) | ones) & (EACH * 0x80);
		// Neighbours merge, the left one scaled, into runs of two, four and eight digits.
		let twos = (ones.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
		let fours = (twos.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
		let value = (fours.wrapping_mul(1 + (10_000 << 32)) >> 32) as u32;
		(others == 0 && (1..=MAX_WEIGHT).contains(&value)).then(|| value)
	}

	/// `0.25` or `2.5e-05`, with up to 32 decimals.
	#[inline(always)]
	pub fn usual_draw(lanes: impl Lanes, window: &Window, length: usize) -> Option<Draw> {
		let (count, decimals) = lanes.decimals(window[2..34].try_into().unwrap());
		if window.starts_with(b"0.") && length == 2 + count {
			return Some(Draw::new(decimals, 0));
		}
		match (&window[..2], &window[2 + count..]) {
			(&[whole, b'.'], &[b'e', b'-', tens, ones, ..]) if length == 2 + count + 4 => {
				let units = digit(whole)? * ONE + decimals;
				let exponent = (digit(tens)? * 10 + digit(ones)?) as usize;
				(exponent > 0).then(|| Draw::new(units, exponent))
			}
			_ => None,
		}
	}

	/// Any decimal from 0 to 1. A plus, a point or comma, and an exponent are optional.
	pub fn any_draw(token: &[u8]) -> Option<Draw> {
		let token = str::from_utf8(token.strip_prefix(b"+").unwrap_or(token)).ok()?;
		let (mantissa, exponent) = token.split_once(&['e', 'E'][..]).unwrap_or((token, "0"));
		let (whole, decimals) = mantissa.split_once(&['.', ','][..]).unwrap_or((mantissa, ""));
		let size = exponent.strip_prefix(&['+', '-'][..]).unwrap_or(exponent);
		if size.is_empty() || whole.len() + decimals.len() == 0 {
			return None;
		}
		// In a token this short, all exponents past 999 act alike.
		let size =
			size.bytes().try_fold(0, |sum, byte| Some((sum * 10 + digit(byte)?).min(999)))?;
		let exponent = if exponent.starts_with('-') { -(size as i32) } else { size as i32 };

		// A digit is worth 10^place units.
		let mut place = 16 + whole.len() as i32 + exponent;
		let (mut units, mut cut) = (0, false);
		for byte in whole.bytes().chain(decimals.bytes()) {
			place -= 1;
			match (digit(byte)?, place) {
				(0, _) => {}
				(digit, 0..=16) => units += digit * 10_u64.pow(place as u32),
				(_, i32::MIN..=-1) => cut = true,
				_ => return None,
			}
		}
		(units + u64::from(cut) <= ONE).then(|| Draw::new(units, 0))
	}

	fn digit(byte: u8) -> Option<u64> {
		char::from(byte).to_digit(10).map(u64::from)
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

	use crate::names::{self, Names};
	use crate::MAX_TOKEN;

	/// Few system calls, and few pages to touch.
	const CHUNK: usize = 1 << 16;
	const BATCH: usize = 256;

	pub fn print(mut writer: impl Write, names: &Names, order: &[u32]) -> io::Result<()> {
		let mut buffer = vec![0; CHUNK + BATCH * (MAX_TOKEN + 1)];
		let mut end = 0;
		for monkeys in order.chunks(BATCH) {
			if end >= CHUNK {
				send(&mut writer, &buffer[..end])?;
				end = 0;
			}
			// In a loop of their own, the cache misses overlap.
			let mut batch = [0; BATCH];
			for (name, &monkey) in batch.iter_mut().zip(monkeys) {
				*name = names.all[monkey as usize];
			}
			for &name in &batch[..monkeys.len()] {
				end += names::unpack(name, &names.long, &mut buffer[end..]);
				buffer[end] = b' ';
				end += 1;
			}
		}
		buffer[end - 1] = b'\n';
		send(writer, &buffer[..end])
	}

	pub fn send(mut writer: impl Write, bytes: &[u8]) -> io::Result<()> {
		writer.write_all(bytes).and_then(|()| writer.flush()).map_err(|error| {
			io::Error::new(error.kind(), format!("cannot write the output: {}", error))
		})
	}
}

#[cfg(test)]
mod tests;
