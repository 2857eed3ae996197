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
//! Each step of a descent waits for the one before. So six draws descend side by side, on the
//! tree as it stands, and each then checks that its leaf is still right (`mod abreast`).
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

const NAME: &str = "monkeys";
const HELP: &str = "\
usage: monkeys < INPUT
Prints the names in the order in which the monkeys leave the bed. The input is:
  n                     the number of monkeys, 1 to 5000000
  n names               up to 64 bytes each
  n weights             1 to 1000000
  n - 1 random numbers  0 to 1, such as 0.25 or 5e-05
";

/// Answers one input. Returns the token that follows it, if there is one.
fn solve(reader: impl Read, writer: impl Write) -> Result<Option<String>, Failure> {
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
) -> Result<Option<String>, Failure> {
	let mut input = Input::new(reader);
	let count = input.number("the number of monkeys", 1, MAX_MONKEYS)?;
	let names = input.names(count)?;
	let weight = |monkey| format!("weight {} of {}", monkey, count);
	let weights = input.numbers(count, weight, 1, MAX_WEIGHT)?;

	// With a constant height, the loops over the levels unroll.
	let order = lanes.run(
		#[inline(always)]
		|| match count {
			0..=bed::FIVE_LEVELS => fall(Bed::<_, 5>::new(lanes, &weights), &mut input, weights),
			_ => fall(Bed::<_, 7>::new(lanes, &weights), &mut input, weights),
		},
	)?;

	output::print(writer, &names, &order).map_err(Failure::Write)?;
	input.surplus()
}

/// Lists the monkeys as they go, over the spent weights in `order`: new memory would cost more.
#[inline(always)]
fn fall<const HEIGHT: usize>(
	mut bed: Bed<impl Lanes, HEIGHT>,
	input: &mut Input<impl Read>,
	mut order: Vec<u32>,
) -> Result<Vec<u32>, Failure> {
	// Parsing and descending take turns, so that both loops stay tight.
	const BATCH: usize = 700 * abreast::ABREAST;
	let (mut draws, turns) = ([Draw::ZERO; BATCH], order.len() - 1);
	for (batch, fallen) in order[..turns].chunks_mut(BATCH).enumerate() {
		let draws = &mut draws[..fallen.len()];
		input.draws(draws, batch * BATCH, turns)?;
		bed.take_all(draws, fallen);
	}
	// Any number picks the last monkey left.
	order[turns] = bed.take(Draw::ZERO);
	Ok(order)
}

/// The wide Fenwick tree. For 200,000 monkeys:
///
/// ```text
/// level         nodes   children    monkeys below
/// 4  trunk          1    8 wide     245,760   (larger inputs get two more levels)
/// 3  trunk          7    8 wide      30,720
/// 2  branches      53   16 narrow     3,840   at 10^6 each, nearly all that 32 bits hold
/// 1  twigs        834   16 narrow       240
/// 0  leaves    13,334   15 narrow        15   the spare lane holds the leaf's total
/// ```
mod bed {
	use crate::draw::Draw;
	use crate::lanes::{Lanes, Node, NARROW, WIDE};

	pub const LEAVES: usize = 0;
	pub const TWIGS: usize = 1;
	pub const BRANCHES: usize = 2;
	const TRUNK: usize = 3;
	/// How many monkeys five levels hold.
	pub const FIVE_LEVELS: usize = 245_760;

	pub const fn width(level: usize) -> usize {
		if level < TRUNK {
			NARROW
		} else {
			WIDE
		}
	}

	pub const fn children(level: usize) -> usize {
		Node::lanes(width(level)) - (level == LEAVES) as usize
	}

	pub struct Bed<L, const HEIGHT: usize> {
		pub lanes: L,
		/// Level after level, from the root. Those above the leaves have room for a full tree.
		pub nodes: Vec<Node>,
		pub total: u64,
	}

	/// A point of the row: a node of some level, and how much of that node's weight lies before it.
	#[derive(Clone, Copy)]
	pub struct Point {
		pub node: usize,
		pub offset: u64,
	}

	impl<L: Lanes, const HEIGHT: usize> Bed<L, HEIGHT> {
		/// Removes the monkey that `draw` picks, and returns its original place. O(log n).
		#[inline(always)]
		pub fn take(&mut self, draw: Draw) -> u32 {
			let [in_leaf] = self.find([Point { node: 0, offset: draw.offset(self.total) }]);
			self.remove(in_leaf)
		}

		/// Follows points from the root down to their leaves.
		#[inline(always)]
		pub fn find<const N: usize>(&self, mut points: [Point; N]) -> [Point; N] {
			for level in (TRUNK..HEIGHT).rev() {
				self.step_down(level, &mut points);
			}
			self.step_down(BRANCHES, &mut points);
			self.step_down(TWIGS, &mut points);
			points
		}

		#[inline(always)]
		fn step_down(&self, level: usize, points: &mut [Point]) {
			for point in points {
				let sums = &self.nodes[Self::index(level, point.node)];
				let child = self.lanes.find(sums, width(level), point.offset);
				point.offset -= sums.sum(width(level), child);
				point.node = point.node * children(level) + child;
			}
		}

		/// Removes the monkey at a point of a leaf, from that leaf up to the root.
		#[inline(always)]
		pub fn remove(&mut self, Point { node: leaf, offset }: Point) -> u32 {
			let sums = &mut self.nodes[Self::index(LEAVES, leaf)];
			let monkey = self.lanes.find(sums, NARROW, offset);
			let weight = sums.sum(NARROW, monkey + 1) - sums.sum(NARROW, monkey);
			self.lanes.subtract(sums, NARROW, monkey, weight);

			let mut node = leaf;
			for level in TWIGS..HEIGHT {
				let child = node % children(level);
				node /= children(level);
				let sums = &mut self.nodes[Self::index(level, node)];
				self.lanes.subtract(sums, width(level), child, weight);
			}
			self.total -= weight;
			(leaf * children(LEAVES) + monkey) as u32
		}

		/// Takes as many weights as `HEIGHT` levels hold, each 1 to `MAX_WEIGHT`. O(n).
		pub fn new(lanes: L, weights: &[u32]) -> Self {
			let leaves = weights.chunks(children(LEAVES)).len();
			let mut nodes = vec![Node([0; 16]); Self::FIRST[LEAVES] + leaves];
			let mut totals = fill(LEAVES, weights, &mut nodes[Self::FIRST[LEAVES]..]);
			for level in TWIGS..HEIGHT {
				totals = fill(level, &totals, &mut nodes[Self::FIRST[level]..]);
			}
			Bed { lanes, nodes, total: totals[0] }
		}

		/// Where each level begins in `nodes`.
		pub const FIRST: [usize; HEIGHT] = {
			let (mut first, mut level, mut room) = ([0; HEIGHT], HEIGHT - 1, 1);
			while level > LEAVES {
				first[level - 1] = first[level] + room;
				room *= children(level);
				level -= 1;
			}
			first
		};

		/// The mask changes nothing, but lets one bounds check serve for all the upper levels.
		#[inline(always)]
		pub fn index(level: usize, node: usize) -> usize {
			let first = Self::FIRST[level];
			first + if level == LEAVES { node } else { node & (Self::FIRST[level - 1] - first - 1) }
		}
	}

	/// Groups children, given by weight, into the nodes of a level. Returns the nodes' weights.
	#[inline(always)]
	fn fill<T: Copy + Into<u64>>(level: usize, weights: &[T], nodes: &mut [Node]) -> Vec<u64> {
		let groups = weights.chunks(children(level));
		let mut totals = vec![0; groups.len()];
		for ((node, total), group) in nodes.iter_mut().zip(&mut totals).zip(groups) {
			for lane in 0..Node::lanes(width(level)) {
				node.set(width(level), lane, *total);
				*total += group.get(lane).map_or(0, |&weight| weight.into());
			}
		}
		totals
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

		/// For an r that was rounded to `nearest`, by at most 2^-54. Twice that is taken off.
		pub fn near(nearest: f64) -> Draw {
			Draw(((nearest * 2_f64.powi(64)) as u64).saturating_sub(1 << (64 - 53)))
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

/// Draws side by side. One removal moves a later draw by about a monkey, seldom out of its leaf
/// and hardly ever out of its twig. So a leaf found a few turns early is a good guess.
mod abreast {
	use crate::bed::{children, width, Bed, Point, BRANCHES, LEAVES, TWIGS};
	use crate::draw::Draw;
	use crate::lanes::{Lanes, NARROW};

	/// Enough to fill the processor. More would go stale too often.
	pub const ABREAST: usize = 6;

	impl<L: Lanes, const HEIGHT: usize> Bed<L, HEIGHT> {
		/// The same as `take` for each draw in turn. There must be that many monkeys left.
		#[inline(always)]
		pub fn take_all(&mut self, draws: &[Draw], fallen: &mut [u32]) {
			// Once this holds, `index` needs no check above the leaves.
			assert!(self.nodes.len() > Self::FIRST[LEAVES]);
			let groups = draws.chunks_exact(ABREAST).zip(fallen.chunks_exact_mut(ABREAST));
			for (draws, fallen) in groups {
				self.take_abreast(draws, fallen);
			}
			for turn in draws.len() / ABREAST * ABREAST..draws.len() {
				fallen[turn] = self.take(draws[turn]);
			}
		}

		#[inline(always)]
		fn take_abreast(&mut self, draws: &[Draw], fallen: &mut [u32]) {
			let mut points = [Point { node: 0, offset: 0 }; ABREAST];
			for (point, draw) in points.iter_mut().zip(draws) {
				point.offset = draw.offset(self.total);
			}
			let guesses = self.find(points);
			for guess in &guesses {
				self.lanes.prefetch(&self.nodes[Self::index(LEAVES, guess.node)]);
			}
			// Nothing has moved since the first was found.
			fallen[0] = self.remove(guesses[0]);
			for turn in 1..ABREAST {
				let draw = draws[turn];
				fallen[turn] = match self.confirm(guesses[turn].node, draw.offset(self.total)) {
					Some(in_leaf) => self.remove(in_leaf),
					None => self.take(draw),
				};
			}
		}

		/// What `find` would give for `offset`, provided that it is the leaf `guess` or a sibling.
		#[inline(always)]
		fn confirm(&self, guess: usize, offset: u64) -> Option<Point> {
			let twig = guess / children(TWIGS);
			// An offset too far left wraps, and so is too far right.
			let in_twig = offset.wrapping_sub(self.weight_before(twig));
			let sums = &self.nodes[Self::index(TWIGS, twig)];
			let within = |leaf: usize| {
				let offset = in_twig.wrapping_sub(sums.sum(NARROW, leaf % children(TWIGS)));
				let node = self.nodes.get(Self::index(LEAVES, leaf))?;
				(offset < node.sum(NARROW, children(LEAVES))).then(|| Point { node: leaf, offset })
			};
			match within(guess) {
				None => within(twig * children(TWIGS) + self.lanes.find(sums, NARROW, in_twig)),
				right => right,
			}
		}

		/// Unlike a descent's, these loads do not wait for each other.
		#[inline(always)]
		fn weight_before(&self, twig: usize) -> u64 {
			let (mut node, mut before) = (twig, 0);
			for level in BRANCHES..HEIGHT {
				let child = node % children(level);
				node /= children(level);
				before += self.nodes[Self::index(level, node)].sum(width(level), child);
			}
			before
		}
	}
}

/// A node, and the portable form of its operations.
mod lanes {
	/// The widths of a lane, in `u32`s. A node is 16 of those.
	pub const NARROW: usize = 1;
	pub const WIDE: usize = 2;

	/// A cache line of ascending sums, in sixteen narrow lanes or eight wide ones.
	#[derive(Clone, Copy)]
	#[repr(align(64))]
	pub struct Node(pub [u32; 16]);

	impl Node {
		pub const fn lanes(width: usize) -> usize {
			16 / width
		}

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

	/// `AFTER[lane]` is a mask of the narrow lanes after that one.
	static AFTER: [Node; 16] = {
		let (mut masks, mut cell) = ([Node([0; 16]); 16], 0);
		while cell < 16 * 16 {
			masks[cell / 16].0[cell % 16] = if cell % 16 > cell / 16 { u32::MAX } else { 0 };
			cell += 1;
		}
		masks
	};

	#[inline(always)]
	pub fn lanes_after(width: usize, child: usize) -> Node {
		AFTER[width * (child + 1) - 1]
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
			// A binary search of the lanes, without a branch.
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

		/// For a leaf and the two beside it, in case the guess is off. Leaves outgrow the near caches.
		fn prefetch(self, _: &Node) {}
	}

	#[derive(Clone, Copy)]
	pub struct Portable;

	impl Lanes for Portable {}
}

/// The same operations in AVX2.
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
			let passed = unsafe {
				let [low, high]: Line = transmute(*node);
				if width == WIDE {
					let key = _mm256_set1_epi64x(offset as i64);
					let (low, high) = (_mm256_cmpgt_epi64(low, key), _mm256_cmpgt_epi64(high, key));
					!_mm256_movemask_epi8(_mm256_packs_epi32(low, high))
				} else {
					// Compares are signed and sums pass 2^31, so ask `max`, which is unsigned.
					let key = _mm256_set1_epi32(offset as i32);
					let low = _mm256_cmpeq_epi32(_mm256_max_epu32(low, key), key);
					let high = _mm256_cmpeq_epi32(_mm256_max_epu32(high, key), key);
					_mm256_movemask_epi8(_mm256_packs_epi32(low, high))
				}
			};
			// Two bits a narrow lane. The first lane is 0 and always passed, so it is not counted.
			(passed as u32 >> (2 * width)).count_ones() as usize / (2 * width)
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
			for line in [0, -1, 1].map(|beside| (node as *const Node).wrapping_offset(beside)) {
				// SAFETY: a hint, which may name any address.
				unsafe { _mm_prefetch(line.cast(), _MM_HINT_T0) }
			}
		}
	}
}

/// Names, one word each, so that printing one is a load and a store.
mod names {
	use crate::tokens::{word, Token};

	/// The top byte is the length. Below it are the bytes of a name shorter than 8, or else
	/// where the name starts in `Names::long`.
	pub type Name = u64;

	pub struct Names {
		pub all: Vec<Name>,
		pub long: Vec<u8>,
	}

	#[inline(always)]
	pub fn pack(Token { window, length }: Token, long: &mut Vec<u8>) -> Option<Name> {
		let rest = if length < 8 {
			// What follows the name may stay, as the output overwrites it.
			word(window) << 8 >> 8
		} else {
			long.extend_from_slice(window.get(..length)?);
			(long.len() - length) as u64
		};
		Some((length as u64) << 56 | rest)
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

/// How names and random numbers are spelled.
mod grammar {
	use std::convert::TryInto;
	use std::io::Read;
	use std::str;

	use crate::draw::{Draw, ONE};
	use crate::input::{Input, MAX_TOKEN};
	use crate::names::{self, Names};
	use crate::tokens::Token;
	use crate::{decimals, Failure};

	impl<R: Read> Input<R> {
		pub fn names(&mut self, count: usize) -> Result<Names, Failure> {
			let (mut all, mut long) = (vec![0; count], Vec::new());
			let item = |monkey| format!("name {} of {}", monkey, count);
			self.list(&mut all, item, "a name", |token| names::pack(token, &mut long))?;
			Ok(Names { all, long })
		}

		/// Fills `draws` with the random numbers that follow the first `done` of `all`.
		pub fn draws(
			&mut self,
			draws: &mut [Draw],
			done: usize,
			all: usize,
		) -> Result<(), Failure> {
			let item = |turn| format!("random number {} of {}", done + turn, all);
			let parse = |token: Token| usual_draw(token).or_else(|| any_draw(token));
			self.list(draws, item, "a number from 0 to 1", parse)
		}
	}

	/// `0`, `1`, or like `0.25`, `0,25` or `2.5e-05`.
	#[inline(always)]
	pub fn usual_draw(Token { window, length }: Token) -> Option<Draw> {
		let (mut count, decimals) = decimals::read(window[2..34].try_into().unwrap());
		if count == 32 {
			// The digits may go on. Thirty of them stand before the second half of the window.
			count = 30 + decimals::read(window[32..].try_into().unwrap()).0;
		}
		match (window[0], window[1], &window[2 + count..]) {
			// First, so that a mix of 0 and 1 meets no branch that tells them apart.
			(r, ..) if length == 1 => Some(Draw::new(digit(r).filter(|&r| r <= 1)? * ONE, 0)),
			(b'0', b'.' | b',', _) if length == 2 + count => Some(Draw::new(decimals, 0)),
			(whole, b'.', &[b'e' | b'E', b'-', tens, ones, ..]) if length == 2 + count + 4 => {
				let exponent = (digit(tens)? * 10 + digit(ones)?) as usize;
				let units = digit(whole)? * ONE + decimals;
				(exponent > 0).then(|| Draw::new(units, exponent))
			}
			_ => None,
		}
	}

	fn digit(byte: u8) -> Option<u64> {
		char::from(byte).to_digit(10).map(u64::from)
	}

	/// Any other decimal from 0 to 1. Out of line, so that the loop around it keeps its registers.
	#[cold]
	#[inline(never)]
	pub fn any_draw(token: Token) -> Option<Draw> {
		// `str::parse` knows no decimal comma.
		let mut pointed = [0; MAX_TOKEN];
		for (slot, &byte) in pointed.iter_mut().zip(token.window) {
			*slot = if byte == b',' { b'.' } else { byte };
		}
		let text = str::from_utf8(pointed.get(..token.length)?).ok()?;
		let r: f64 = text.parse().ok()?;
		let in_range = r.is_sign_positive() && (r < 1.0 || r == 1.0 && !is_above_one(text));
		in_range.then(|| Draw::near(r))
	}

	/// For a decimal that rounds to 1, and so has the digits 1, 1000...d or 999...d.
	fn is_above_one(text: &str) -> bool {
		let mut digits = text.bytes().take_while(|&byte| byte <= b'9').filter(|&byte| byte > b'0');
		digits.next() == Some(b'1') && digits.next().is_some()
	}
}

/// How many digits a text begins with, and the first 16 of them, padded with zeros.
mod decimals {
	#[cfg(any(test, not(target_arch = "x86_64")))]
	pub fn portable(text: &[u8; 32]) -> (usize, u64) {
		let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
		let digit = |place: usize| if place < count { text[place] - b'0' } else { 0 };
		(count, (0..16).fold(0, |units, place| units * 10 + u64::from(digit(place))))
	}

	#[cfg(not(target_arch = "x86_64"))]
	pub use self::portable as read;

	#[cfg(target_arch = "x86_64")]
	#[allow(unsafe_code)]
	#[inline(always)]
	pub fn read(text: &[u8; 32]) -> (usize, u64) {
		use std::arch::x86_64::*;

		// SAFETY: every x86-64 processor has SSE2, and any 16 bytes are a vector.
		let (count, halves) = unsafe {
			let [first, second]: [__m128i; 2] = std::mem::transmute(*text);
			let digits = |text| _mm_sub_epi8(text, _mm_set1_epi8(b'0' as i8));
			// Adding 118 sets the top bit of whatever is above 9.
			let others = |text| _mm_movemask_epi8(_mm_adds_epu8(digits(text), _mm_set1_epi8(118)));
			let count = (others(first) | others(second) << 16).trailing_zeros();
			let places = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
			let kept = _mm_cmpgt_epi8(_mm_set1_epi8(count as i8), places);
			// Digits merge as in `whole_number`.
			let ones = _mm_and_si128(digits(first), kept);
			let twos = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(1 + (10 << 8))), 8);
			let fours = _mm_madd_epi16(twos, _mm_set1_epi32(100 + (1 << 16)));
			let fours = _mm_packs_epi32(fours, fours);
			let eights = _mm_madd_epi16(fours, _mm_set1_epi32(10_000 + (1 << 16)));
			(count, _mm_cvtsi128_si64(eights) as u64)
		};
		(count as usize, (halves & 0xffff_ffff) * 100_000_000 + (halves >> 32))
	}
}

/// The answer.
mod output {
	use std::io::{self, Write};

	use crate::input::MAX_TOKEN;
	use crate::names::{self, Names};

	/// Few system calls, and few pages to touch.
	const CHUNK: usize = 1 << 16;
	/// Names are fetched this many at a time, in a loop of their own, so that cache misses overlap.
	const FETCH: usize = 256;

	pub fn print(mut writer: impl Write, names: &Names, order: &[u32]) -> io::Result<()> {
		let mut buffer = vec![0; CHUNK + FETCH * (MAX_TOKEN + 1)];
		let (mut end, mut fetched) = (0, [0; FETCH]);
		for monkeys in order.chunks(FETCH) {
			if end >= CHUNK {
				writer.write_all(&buffer[..end])?;
				end = 0;
			}
			for (name, &monkey) in fetched.iter_mut().zip(monkeys) {
				*name = names.all[monkey as usize];
			}
			for &name in &fetched[..monkeys.len()] {
				let room = &mut buffer[end..end + MAX_TOKEN + 1];
				let length = names::unpack(name, &names.long, room);
				room[length] = b' ';
				end += length + 1;
			}
		}
		buffer[end - 1] = b'\n';
		writer.write_all(&buffer[..end])?;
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
