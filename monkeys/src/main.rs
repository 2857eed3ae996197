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
//!         [0 9]           0.7 x 17 = 11.9 is past 9: go right.          [0 9]
//!        /     \                                                       /     \
//! [0 4 6 9]   [0 1 6 8]   11.9 - 9 is between 1 and 6: the      [0 4 6 9]   [0 1 1 3]
//!   4 2 3       1 5 2     monkey of weight 5 goes, leaving        4 2 3       1 0 2
//! ```
//!
//! Each step of a descent waits for the one before. So several draws descend side by side, on
//! the tree as it stands, and each then checks that its leaf is still right (`Bed::remove`).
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
	let mut input = Input::new(reader);
	let count = input.number("the number of monkeys", 1, MAX_MONKEYS)? as usize;
	let names = input.names(count)?;
	let weights = input.weights(count)?;
	let mut bed = Bed::new(&weights);

	// The weights are in the tree now, and memory already touched is cheaper than new.
	let mut order = weights;
	// Parsing and descending take turns, a batch at a time, so that both loops stay tight.
	const BATCH: usize = 1024;
	let mut draws = [Draw::ZERO; BATCH];
	for (batch, fallen) in order[..count - 1].chunks_mut(BATCH).enumerate() {
		let draws = &mut draws[..fallen.len()];
		input.draws(lanes, draws, batch * BATCH, count - 1)?;
		bed.remove(lanes, draws, fallen);
	}
	// Any number picks the last monkey left.
	bed.remove(lanes, &[Draw::ZERO], &mut order[count - 1..]);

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
	/// Enough to fill the processor. With more, the later guesses go stale too often.
	const ABREAST: usize = 4;

	pub struct Bed {
		leaves: Vec<Node>,
		twigs: Vec<Node>,
		branches: Vec<Node>,
		trunk: [Vec<Node>; 4],
		total: u64,
	}

	impl Bed {
		/// Takes 1 to `MAX_MONKEYS` weights, each 1 to `MAX_WEIGHT`. O(n).
		pub fn new(weights: &[u32]) -> Bed {
			let (leaves, totals) = level(weights, NARROW, PER_LEAF);
			let (twigs, totals) = level(&totals, NARROW, 16);
			let (branches, mut totals) = level(&totals, NARROW, 16);
			let trunk = [(); 4].map(|()| {
				let (nodes, above) = level(&totals, WIDE, 8);
				totals = above;
				nodes
			});
			Bed { leaves, twigs, branches, trunk, total: totals[0] }
		}

		/// Removes a monkey for each draw, and notes in `fallen` its place in the original row.
		/// There must be that many left. O(log n) a draw.
		pub fn remove(&mut self, lanes: impl Lanes, draws: &[Draw], fallen: &mut [u32]) {
			// With a constant height, the loops over the trunk unroll.
			lanes.run(
				#[inline(always)]
				|| match self.trunk[1].len() {
					1 => self.sweep(lanes, 2, draws, fallen),
					_ => self.sweep(lanes, 4, draws, fallen),
				},
			)
		}

		#[inline(always)]
		fn sweep(&mut self, lanes: impl Lanes, height: usize, draws: &[Draw], fallen: &mut [u32]) {
			for (draws, fallen) in draws.chunks(ABREAST).zip(fallen.chunks_mut(ABREAST)) {
				let mut offsets = [0; ABREAST];
				for (offset, draw) in offsets.iter_mut().zip(draws) {
					*offset = draw.offset(self.total);
				}
				let guesses = self.descend(lanes, height, &mut offsets);
				for &leaf in &guesses {
					lanes.prefetch(&self.leaves[leaf]);
				}
				// A removal shifts the later draws by about a monkey, seldom out of their leaf.
				for ((draw, fallen), mut leaf) in draws.iter().zip(fallen).zip(guesses) {
					let offset = draw.offset(self.total);
					// Left of the leaf, this wraps and so fails the same test.
					let mut inside = [offset.wrapping_sub(self.weight_before(height, leaf))];
					if inside[0] >= self.leaves[leaf].sum(NARROW, PER_LEAF) {
						inside = [offset];
						leaf = self.descend(lanes, height, &mut inside)[0];
					}
					*fallen = self.take(lanes, height, leaf, inside[0]);
				}
			}
		}

		/// Finds the leaf that holds each offset, and makes the offset relative to that leaf.
		#[inline(always)]
		fn descend<const N: usize>(
			&self,
			lanes: impl Lanes,
			height: usize,
			offsets: &mut [u64; N],
		) -> [usize; N] {
			let mut places = [0; N];
			for level in self.trunk[..height].iter().rev() {
				step_down(lanes, level, WIDE, &mut places, offsets);
			}
			step_down(lanes, &self.branches, NARROW, &mut places, offsets);
			step_down(lanes, &self.twigs, NARROW, &mut places, offsets);
			places
		}

		/// Unlike a descent's, these loads do not wait for each other.
		#[inline(always)]
		fn weight_before(&self, height: usize, leaf: usize) -> u64 {
			let (twig, mut place) = (leaf / 16, leaf / 256);
			let mut weight = self.twigs[twig].sum(NARROW, leaf % 16);
			weight += self.branches[place].sum(NARROW, twig % 16);
			for level in &self.trunk[..height] {
				weight += level[place / 8].sum(WIDE, place % 8);
				place /= 8;
			}
			weight
		}

		/// Removes the monkey at `offset` in `leaf`, and returns its place in the original row.
		#[inline(always)]
		fn take(&mut self, lanes: impl Lanes, height: usize, leaf: usize, offset: u64) -> u32 {
			let node = &mut self.leaves[leaf];
			let monkey = lanes.find(node, NARROW, offset);
			let weight = node.sum(NARROW, monkey + 1) - node.sum(NARROW, monkey);
			lanes.subtract(node, NARROW, monkey, weight);

			let (twig, mut place) = (leaf / 16, leaf / 256);
			lanes.subtract(&mut self.twigs[twig], NARROW, leaf % 16, weight);
			lanes.subtract(&mut self.branches[place], NARROW, twig % 16, weight);
			for level in &mut self.trunk[..height] {
				lanes.subtract(&mut level[place / 8], WIDE, place % 8, weight);
				place /= 8;
			}
			self.total -= weight;
			(leaf * PER_LEAF + monkey) as u32
		}
	}

	#[inline(always)]
	fn step_down(
		lanes: impl Lanes,
		level: &[Node],
		width: usize,
		at: &mut [usize],
		offsets: &mut [u64],
	) {
		for (place, offset) in at.iter_mut().zip(offsets) {
			let child = lanes.find(&level[*place], width, *offset);
			*offset -= level[*place].sum(width, child);
			*place = *place * (16 / width) + child;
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
		for ((node, total), children) in nodes.iter_mut().zip(&mut totals).zip(all.chunks(per_node))
		{
			for lane in 0..16 / width {
				node.set(width, lane, *total);
				*total += children.get(lane).map_or(0, |&weight| weight.into());
			}
		}
		(nodes, totals)
	}
}

/// A random number in fixed point, so that ties come out as on paper.
mod draw {
	/// A binary fraction strictly below r (unless r is 0), by less than 10^-15.
	#[derive(Clone, Copy, Debug, PartialEq)]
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

/// A node, the few operations worth vector instructions, and their portable form.
mod lanes {
	use std::convert::TryInto;

	/// The widths of a lane, in `u32`s.
	pub const NARROW: usize = 1;
	pub const WIDE: usize = 2;

	/// A cache line of ascending sums, in sixteen narrow lanes or eight wide ones.
	#[derive(Clone, Copy, Debug, PartialEq)]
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
			self.0[lane * width..][..width]
				.copy_from_slice(&[sum as u32, (sum >> 32) as u32][..width]);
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
		/// Runs `job`, compiled for these instructions as far as it is inlined.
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

		/// The leaves outgrow the near caches, so their loads are worth starting early.
		fn prefetch(self, _: &Node) {}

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

	/// Proof that the processor has the instructions: only `detect` makes one.
	#[derive(Clone, Copy)]
	pub struct Avx2(());

	impl Avx2 {
		pub fn detect() -> Option<Avx2> {
			let present = is_x86_feature_detected!("avx2")
				&& is_x86_feature_detected!("bmi1")
				&& is_x86_feature_detected!("popcnt");
			present.then(|| Avx2(()))
		}
	}

	type Line = [__m256i; 2];

	#[target_feature(enable = "avx2,bmi1,popcnt")]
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
			// SAFETY: `self` proves the features, and a node is 64 plain bytes.
			let above = unsafe {
				let [low, high]: Line = transmute(*node);
				_mm256_movemask_epi8(if width == WIDE {
					let key = _mm256_set1_epi64x(offset as i64);
					_mm256_packs_epi32(_mm256_cmpgt_epi64(low, key), _mm256_cmpgt_epi64(high, key))
				} else {
					// Compares are signed and sums pass 2^31, so ask `max`, which is unsigned.
					let key = _mm256_set1_epi32((offset + 1) as i32);
					let low = _mm256_cmpeq_epi32(_mm256_max_epu32(low, key), low);
					_mm256_packs_epi32(low, _mm256_cmpeq_epi32(_mm256_max_epu32(high, key), high))
				})
			};
			// Two bits a narrow lane. The `%` changes nothing, but spares a bounds check.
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
		fn decimals(self, text: &[u8; 32]) -> (usize, u64) {
			// SAFETY: `self` proves the features, and `text` is 32 plain bytes.
			let (count, halves) = unsafe {
				let text: __m256i = transmute(*text);
				let digits = _mm256_sub_epi8(text, _mm256_set1_epi8(b'0' as i8));
				// Adding 118 sets the top bit of whatever is above 9.
				let others = _mm256_movemask_epi8(_mm256_adds_epu8(digits, _mm256_set1_epi8(118)));
				let count = others.trailing_zeros();
				let places = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
				let kept = _mm_cmpgt_epi8(_mm_set1_epi8(count as i8), places);
				// Neighbours merge, the left one scaled, into runs of two, four and eight digits.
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

/// Names, one word each, so that printing one is a single load and a single store.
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
	use std::convert::TryInto;
	use std::fmt::Display;
	use std::io::{self, BufRead, BufReader, Read};
	use std::str;

	use crate::draw::Draw;
	use crate::lanes::Lanes;
	use crate::names::{self, Names};
	use crate::spelling::{self, Window, WINDOW};
	use crate::text::{is_blank, Text};
	use crate::{MAX_TOKEN, MAX_WEIGHT};

	pub fn refusal(message: String) -> io::Error {
		io::Error::new(io::ErrorKind::InvalidData, message)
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
		pub fn draws(
			&mut self,
			lanes: impl Lanes,
			draws: &mut [Draw],
			done: usize,
			count: usize,
		) -> io::Result<()> {
			let general = |input: &mut Self, number: usize| {
				input.item(
					format_args!("random number {} of {}", done + number, count),
					"a number from 0 to 1",
					spelling::any_draw,
				)
			};
			lanes.run(
				#[inline(always)]
				|| self.list(draws, |window| spelling::usual_draw(lanes, window), general),
			)
		}

		/// Fills `slots` by `usual` where it can, and by `general`, which counts from 1, elsewhere.
		#[inline(always)]
		fn list<T>(
			&mut self,
			slots: &mut [T],
			usual: impl Fn(&Window) -> Option<(T, usize)>,
			mut general: impl FnMut(&mut Self, usize) -> io::Result<T>,
		) -> io::Result<()> {
			let mut done = 0;
			while done < slots.len() {
				let (ready, mut at) = (self.text.buffer(), 0);
				// The last token is left to `general`, which keeps the line's end for `surplus`.
				while done < slots.len() - 1 && at + WINDOW <= ready.len() {
					match usual(ready[at..at + WINDOW].try_into().unwrap()) {
						Some((value, length)) => {
							slots[done] = value;
							done += 1;
							at += length + 1;
						}
						None if is_blank(ready[at]) => at += 1,
						None => break,
					}
				}
				self.text.consume(at);
				slots[done] = general(self, done + 1)?;
				done += 1;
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

/// How tokens are spelled. Each `usual_` function returns a value and its length if the window
/// begins with the common spelling and then a blank, and leaves the rest to the general case.
mod spelling {
	use std::convert::TryInto;
	use std::str;

	use crate::draw::{Draw, ONE};
	use crate::lanes::Lanes;
	use crate::names::{self, Name};
	use crate::text::is_blank;
	use crate::MAX_WEIGHT;

	/// Room for `0.`, 32 decimals, `e-05` and a blank.
	pub const WINDOW: usize = 39;
	pub type Window = [u8; WINDOW];

	/// Times a byte, it repeats that byte across a word.
	const EACH: u64 = u64::MAX / 0xff;

	fn first_word(window: &Window) -> u64 {
		u64::from_le_bytes(window[..8].try_into().unwrap())
	}

	/// One to seven bytes.
	pub fn usual_name(window: &Window) -> Option<(Name, usize)> {
		let word = first_word(window);
		// The first byte below 0x21 is the first to gain a top bit from the subtraction.
		let stops = word.wrapping_sub(EACH * 0x21) & !word & (EACH * 0x80);
		let length = stops.trailing_zeros() as usize / 8;
		((1..8).contains(&length) && is_blank(window[length]))
			.then(|| (names::name(length, word & ((1 << (8 * length)) - 1)), length))
	}

	/// One to seven digits, all converted at once.
	pub fn usual_weight(window: &Window) -> Option<(u32, usize)> {
		let digits = first_word(window) ^ (EACH * b'0' as u64);
		// Adding 118 sets the top bit of whatever is above 9.
		let stops = (digits.wrapping_add(EACH * 118) | digits) & (EACH * 0x80);
		let length = stops.trailing_zeros() as usize / 8;
		if !(1..8).contains(&length) || !is_blank(window[length]) {
			return None;
		}
		// Neighbours merge, the left one scaled, into runs of two, four and eight digits.
		let ones = digits << (64 - 8 * length);
		let twos = (ones.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
		let fours = (twos.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
		let value = (fours.wrapping_mul(1 + (10_000 << 32)) >> 32) as u32;
		(1..=MAX_WEIGHT).contains(&value).then(|| (value, length))
	}

	/// `0.25` or `2.5e-05`, with up to 32 decimals.
	#[inline(always)]
	pub fn usual_draw(lanes: impl Lanes, window: &Window) -> Option<(Draw, usize)> {
		let (count, decimals) = lanes.decimals(window[2..34].try_into().unwrap());
		let end = 2 + count;
		if window.starts_with(b"0.") && is_blank(window[end]) {
			return Some((Draw::new(decimals, 0), end));
		}
		match (&window[..2], &window[end..]) {
			(&[whole, b'.'], &[b'e', b'-', tens, ones, after, ..]) if is_blank(after) => {
				let units = digit(whole)? * ONE + decimals;
				let exponent = (digit(tens)? * 10 + digit(ones)?) as usize;
				(exponent > 0).then(|| (Draw::new(units, exponent), end + 4))
			}
			_ => None,
		}
	}

	/// Any decimal from 0 to 1: a plus sign, a point or a comma, and an exponent are optional.
	pub fn any_draw(token: &[u8]) -> Option<Draw> {
		let token = str::from_utf8(token.strip_prefix(b"+").unwrap_or(token)).ok()?;
		let (mantissa, exponent) = token.split_once(&['e', 'E'][..]).unwrap_or((token, "0"));
		let (whole, decimals) = mantissa.split_once(&['.', ','][..]).unwrap_or((mantissa, ""));
		let size = exponent.strip_prefix(&['+', '-'][..]).unwrap_or(exponent);
		if size.is_empty() || whole.len() + decimals.len() == 0 {
			return None;
		}
		// In a token this short, every exponent past 999 has the same effect.
		let size =
			size.bytes().try_fold(0, |size, byte| Some((size * 10 + digit(byte)?).min(999)))?;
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
			// Fetched in a loop of their own, the names' cache misses overlap.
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
