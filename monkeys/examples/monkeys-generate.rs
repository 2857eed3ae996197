//! Seeded inputs. SIZE is the number of monkeys. The game is played along, so that a strict shape
//! can keep the statement's promise: no random number within 10^-13 of picking another monkey.

use std::cmp::Reverse;

#[path = "../../scripts/support/generator.rs"]
pub mod generator;
use generator::{line, Rng, Shape};

/// Random numbers are whole multiples of 10^-18.
const ONE: u64 = 1_000_000_000_000_000_000;
/// Twice what the statement promises.
const MARGIN: u64 = 200_000;
/// 1% more than it promises, which leaves room for the rounding of a double.
const TIGHT: u64 = 101_000;
const HEAVIEST: u64 = 1_000_000;
const LONGEST_NUMBER: usize = 64;

type Aim = fn(&mut Rng, &Row) -> u64;

struct Game {
	name: fn(&mut Rng) -> String,
	weight: fn(&mut Rng) -> u64,
	/// What is done to the row of weights once they are drawn.
	arrange: fn(&mut [u64]),
	aim: Aim,
	/// A number that fails this is replaced by a random one.
	is_fair: fn(&Row, u64) -> bool,
	spell: fn(&mut Rng, u64) -> String,
}

/// It keeps well away from a tie, and from 0 and 1.
const MILD: Game = Game {
	name: |rng| name(rng, 1),
	weight: |rng| rng.between(1, HEAVIEST),
	arrange: |_| {},
	aim: |rng, _| decimals(rng, 16),
	is_fair: |row, r| (MARGIN..=ONE - MARGIN).contains(&r) && row.is_clear(r, MARGIN),
	spell: |_, r| spelled(r),
};
/// It goes as far as the statement allows. The ten units let an aim of `TIGHT` pass, however rounded.
const HARSH: Game = Game { is_fair: |row, r| row.is_clear(r, TIGHT - 10), ..MILD };

pub const SHAPES: &[Shape] = &[
	Shape {
		name: "random",
		strict: true,
		about: "any weights, and 16 decimals",
		make: |rng, size| MILD.play(rng, size),
	},
	Shape {
		name: "short",
		strict: true,
		about: "any weights, and 6 decimals",
		make: |rng, size| Game { aim: |rng, _| decimals(rng, 6), ..MILD }.play(rng, size),
	},
	Shape {
		name: "light",
		strict: true,
		about: "weights up to 10, where being off by one shows",
		make: |rng, size| {
			Game { weight: |rng| rng.between(1, 10), aim: |rng, _| decimals(rng, 15), ..MILD }
				.play(rng, size)
		},
	},
	Shape {
		name: "heaviest",
		strict: true,
		about: "every weight is 1000000, for totals past 32 bits",
		// Picking one of one uses up a random number, which stored recipes depend on.
		make: |rng, size| Game { weight: |rng| rng.pick(&[HEAVIEST]), ..MILD }.play(rng, size),
	},
	Shape {
		name: "tiny",
		strict: true,
		about: "tiny random numbers, mostly with exponents",
		make: |rng, size| Game { aim: tiny, ..MILD }.play(rng, size),
	},
	Shape {
		name: "near-ties",
		strict: true,
		about: "3 x 10^-13 from a tie, for too little precision",
		make: |rng, size| Game { aim: near_a_tie, ..MILD }.play(rng, size),
	},
	Shape {
		name: "boundaries",
		strict: true,
		about: "the same, where one node of a tree ends and the next begins",
		make: |rng, size| Game { aim: at_a_boundary, ..MILD }.play(rng, size),
	},
	Shape {
		name: "ties",
		strict: false,
		about: "exact ties, 0 and 1",
		make: |rng, size| {
			Game { weight: |rng| rng.between(1, 3), aim: twentieths, is_fair: |_, _| true, ..MILD }
				.play(rng, size)
		},
	},
	Shape {
		name: "light-edges",
		strict: true,
		about: "weights of 1 and 2, and as near to a tie as is allowed: an epsilon shows",
		make: |rng, size| {
			Game { weight: |rng| rng.between(1, 2), aim: on_an_edge, ..HARSH }.play(rng, size)
		},
	},
	Shape {
		name: "skewed-edges",
		strict: true,
		about: "the same with weights of 1 and 1000000, and often r = 0 or 1",
		make: |rng, size| {
			Game { weight: |rng| rng.pick(&[1, HEAVIEST]), aim: edge_or_end, ..HARSH }
				.play(rng, size)
		},
	},
	Shape {
		name: "spellings",
		strict: true,
		about: "every way to write a number, and names that look like something else",
		make: |rng, size| {
			Game { name: odd_name, aim: round_or_edge, spell: respelled, ..HARSH }.play(rng, size)
		},
	},
	Shape {
		name: "longest",
		strict: true,
		about: "every name, weight and number is as long as can be",
		make: |rng, size| {
			Game {
				name: |rng| name(rng, 6),
				weight: |_| HEAVIEST,
				aim: edge_or_end,
				spell: longest,
				..HARSH
			}
			.play(rng, size)
		},
	},
	Shape {
		name: "zeros",
		strict: true,
		about: "always 0: the worst for erasing from an array, and for a scan from the right",
		make: |rng, size| Game { aim: |_, _| 0, ..HARSH }.play(rng, size),
	},
	Shape {
		name: "ones",
		strict: true,
		about: "always 1: the worst for a scan from the left",
		make: |rng, size| Game { aim: |_, _| ONE, ..HARSH }.play(rng, size),
	},
	Shape {
		name: "ends",
		strict: true,
		about: "0 and 1 by turns, and weights of 1: the worst for a scan from the last place",
		make: |rng, size| {
			Game { weight: |_| 1, aim: |_, row| row.gone % 2 * ONE, ..HARSH }.play(rng, size)
		},
	},
	Shape {
		name: "middle",
		strict: true,
		about: "always near 0.5: the worst for a scan from the nearer end",
		make: |rng, size| Game { aim: |_, _| ONE / 2 + MARGIN, ..HARSH }.play(rng, size),
	},
	Shape {
		name: "thirds",
		strict: true,
		about: "1/3 and 2/3 by turns: far from both ends and from the last place",
		make: |rng, size| {
			Game { aim: |_, row| (1 + row.gone % 2) * ONE / 3 + MARGIN, ..HARSH }.play(rng, size)
		},
	},
	Shape {
		name: "light-ends",
		strict: true,
		about: "as near to 0 and to 1 as a number can be without picking an end",
		make: |rng, size| {
			Game { weight: |_| HEAVIEST, arrange: lighten_ends, aim: just_inside, ..HARSH }
				.play(rng, size)
		},
	},
	Shape {
		name: "rising",
		strict: true,
		about:
			"sorted weights, a light half before a heavy one: the worst for a guess at the place",
		make: |rng, size| {
			let aim: Aim = |rng, _| decimals(rng, 16) / 4;
			Game { weight: light_or_heavy, arrange: <[u64]>::sort, aim, ..MILD }.play(rng, size)
		},
	},
	Shape {
		name: "falling",
		strict: true,
		about: "the same from right to left",
		make: |rng, size| {
			let aim: Aim = |rng, _| ONE - decimals(rng, 16) / 4;
			let arrange = |row: &mut [u64]| row.sort_by_key(|&weight| Reverse(weight));
			Game { weight: light_or_heavy, arrange, aim, ..MILD }.play(rng, size)
		},
	},
	Shape {
		name: "extremes",
		strict: true,
		about: "numbers just below 1, and the least that are not 0",
		make: |rng, size| {
			Game { aim: |rng, _| rng.pick(&[0, ONE]), spell: barely_inside, ..HARSH }
				.play(rng, size)
		},
	},
	Shape {
		name: "every-one",
		strict: true,
		about: "every spelling of 1, of which a home-made reader takes some for a little more",
		make: every_one,
	},
	Shape {
		name: "second",
		strict: true,
		about: "always the second monkey: the worst for a walk across the gap behind the first",
		make: |rng, size| Game { weight: |_| 1, aim: second, ..HARSH }.play(rng, size),
	},
	Shape {
		name: "second-last",
		strict: true,
		about: "the same from right to left",
		make: |rng, size| {
			Game { weight: |_| 1, aim: |rng, row| ONE - second(rng, row), ..HARSH }.play(rng, size)
		},
	},
];

fn main() {
	generator::run(SHAPES);
}

fn lighten_ends(weights: &mut [u64]) {
	weights[0] = 1;
	weights[weights.len() - 1] = 1;
}

fn light_or_heavy(rng: &mut Rng) -> u64 {
	let least = rng.pick(&[1, HEAVIEST - 999]);
	rng.between(least, least + 999)
}

fn decimals(rng: &mut Rng, places: u32) -> u64 {
	rng.between(0, 10_u64.pow(places)) * 10_u64.pow(18 - places)
}

fn tiny(rng: &mut Rng, _: &Row) -> u64 {
	decimals(rng, 18) / 10_u64.pow(rng.between(1, 11) as u32)
}

fn twentieths(rng: &mut Rng, _: &Row) -> u64 {
	ONE / 20 * rng.between(0, 20)
}

/// `distance` before or after the end of a random group of `group` places in the original row.
fn beside(rng: &mut Rng, row: &Row, group: usize, distance: u64) -> u64 {
	let sum = row.sum(rng.below(row.weights.len() / group + 1) * group);
	let tie = (u128::from(sum) * u128::from(ONE) / u128::from(row.total)) as u64;
	rng.pick(&[tie.saturating_sub(distance), tie + distance])
}

fn near_a_tie(rng: &mut Rng, row: &Row) -> u64 {
	beside(rng, row, 1, MARGIN * 3 / 2)
}

fn at_a_boundary(rng: &mut Rng, row: &Row) -> u64 {
	let group = rng.pick(&[2, 15, 16, 240, 256, 3840, 4096, 30_720]);
	beside(rng, row, group, MARGIN * 3 / 2)
}

fn on_an_edge(rng: &mut Rng, row: &Row) -> u64 {
	ONE.min(beside(rng, row, 1, TIGHT))
}

fn edge_or_end(rng: &mut Rng, row: &Row) -> u64 {
	let edge = on_an_edge(rng, row);
	rng.pick(&[edge, edge, edge, edge, 0, ONE])
}

/// Past a first monkey of weight 1, and short of a last one, by turns.
fn just_inside(_: &mut Rng, row: &Row) -> u64 {
	let distance = ONE / row.total + TIGHT;
	if row.gone % 2 == 0 {
		distance
	} else {
		ONE - distance
	}
}

/// A target of 1.5.
fn second(_: &mut Rng, row: &Row) -> u64 {
	ONE * 3 / 2 / row.total
}

fn round_or_edge(rng: &mut Rng, row: &Row) -> u64 {
	rng.pick::<Aim>(&[twentieths, tiny, edge_or_end, edge_or_end])(rng, row)
}

impl Game {
	fn play(&self, rng: &mut Rng, count: usize) -> String {
		let names = line((0..count).map(|_| (self.name)(rng)));
		let mut weights: Vec<_> = (0..count).map(|_| (self.weight)(rng)).collect();
		(self.arrange)(&mut weights);
		let mut row = Row::new(weights);
		let weights = line(&row.weights);
		let draws = (1..count).map(|_| {
			let mut r = (self.aim)(rng, &row);
			while !(self.is_fair)(&row, r) {
				r = decimals(rng, 16);
			}
			row.remove(row.pick(r));
			(self.spell)(rng, r)
		});
		line([count]) + &names + &weights + &line(draws)
	}
}

fn name(rng: &mut Rng, shortest: u64) -> String {
	let length = rng.between(shortest, 6);
	(0..length).map(|_| char::from(rng.pick(b"aA") + rng.below(26) as u8)).collect()
}

fn odd_name(rng: &mut Rng) -> String {
	rng.pick(&["e", "E", "nan", "NaN", "inf", "null", "None", "true", "EOF", "length"]).into()
}

/// As Python prints a number: with an exponent below 0.0001.
fn spelled(r: u64) -> String {
	let trimmed = |text: String| text.trim_end_matches('0').trim_end_matches('.').to_string();
	if r == 0 || r >= ONE / 10_000 {
		return trimmed(format!("{}.{:018}", r / ONE, r % ONE));
	}
	let digits = r.to_string();
	format!("{}e-{:02}", trimmed(format!("{}.{}", &digits[..1], &digits[1..])), 19 - digits.len())
}

/// With random digits after the eighteenth, which move r by less than one unit.
fn longest(rng: &mut Rng, r: u64) -> String {
	let mut text = format!("{}.{:018}", r / ONE, r % ONE);
	while text.len() < LONGEST_NUMBER {
		text.push(if r == ONE { '0' } else { char::from(rng.pick(b"0123456789")) });
	}
	text
}

/// For 0 or 1, a number so close that it picks the same monkey.
fn barely_inside(rng: &mut Rng, r: u64) -> String {
	// Every precision has its own last number below 1. With the exponent, each decimal counts too.
	let nines = "9".repeat(rng.between(13, 57) as usize);
	if r == ONE {
		return format!("0.{nines}");
	}
	let zeros = rng.below(57);
	match rng.below(3) {
		0 => "1e-300".into(),
		1 => format!("1.{nines}e-300"),
		_ => format!("0.{}1e-{}", "0".repeat(zeros), 299 - zeros),
	}
}

/// Never a number between 0 and 10^-300, as the statement promises.
fn respelled(rng: &mut Rng, r: u64) -> String {
	let (digits, e) = (r.to_string(), rng.pick(&['e', 'E']));
	let (first, rest) = (&digits[..1], digits[1..].trim_end_matches('0'));
	let (exponent, zeros) = (digits.len() as i32 - 19, rng.below(30));
	match rng.below(8) {
		0 if r == 0 => rng.pick(&["0e999", "0e-999", ".0", "0.", "9e-100", "9.9E-200"]).into(),
		0 if r == ONE => rng.pick(&["1.", "1.0", "1e0", "0.99999999999999999999"]).into(),
		0 => format!(".{r:018}").trim_end_matches('0').into(),
		1 => format!("{first}.{rest}{e}{exponent}"),
		2 => format!("{first}.{rest}0{e}{exponent:+05}"),
		3 => format!(".{first}{rest}{e}{}", exponent + 1),
		4 => format!("0.{}{first}{rest}{e}{:+}", "0".repeat(zeros), exponent + 1 + zeros as i32),
		5 => longest(rng, r),
		_ => spelled(r),
	}
}

/// Each number picks the last monkey. There are more spellings than set A has turns, so the seed says
/// where to begin.
fn every_one(rng: &mut Rng, count: usize) -> String {
	// A prime, so that all come in turn, and yet a small input has some of each kind.
	const STRIDE: usize = 577;
	let spellings = spellings_of_one();
	let first = rng.below(spellings.len());
	let draws = (1..count).map(|turn| &spellings[(first + turn * STRIDE) % spellings.len()]);
	let names = line((0..count).map(|_| (MILD.name)(rng)));
	let weights = line((0..count).map(|_| (MILD.weight)(rng)));
	line([count]) + &names + &weights + &line(draws)
}

/// With the runs of nines that are too close to 1 to pick another monkey.
pub fn spellings_of_one() -> Vec<String> {
	let zeros = |count| "0".repeat(count);
	let mut spellings = Vec::new();
	for places in 0..LONGEST_NUMBER {
		let moved = zeros(places);
		spellings.push(format!("1.{moved}"));
		for after in (0..=5).map(zeros) {
			spellings.push(format!("0.{moved}1{after}e{}", places + 1));
		}
		let exponent = if places == 0 { String::new() } else { format!("e{places}") };
		for length in 13..LONGEST_NUMBER {
			spellings.push(format!("0.{moved}{}{exponent}", "9".repeat(length)));
		}
	}
	spellings.retain(|text| text.len() <= LONGEST_NUMBER);
	spellings
}

/// The weights left, with a binary Fenwick tree over them.
struct Row {
	weights: Vec<u64>,
	tree: Vec<u64>,
	total: u64,
	gone: u64,
}

impl Row {
	fn new(weights: Vec<u64>) -> Row {
		let mut sums = vec![0];
		for weight in &weights {
			sums.push(sums[sums.len() - 1] + weight);
		}
		let tree =
			(0..weights.len()).map(|node| sums[node + 1] - sums[node & (node + 1)]).collect();
		Row { total: sums[weights.len()], weights, tree, gone: 0 }
	}

	fn sum(&self, mut end: usize) -> u64 {
		let mut sum = 0;
		while end > 0 {
			sum += self.tree[end - 1];
			end &= end - 1;
		}
		sum
	}

	fn pick(&self, r: u64) -> usize {
		let product = u128::from(r) * u128::from(self.total);
		let mut offset = (product.saturating_sub(1) / u128::from(ONE)) as u64;
		let (mut passed, mut step) = (0, self.tree.len().next_power_of_two());
		while step > 0 {
			if let Some(&sum) = self.tree.get(passed + step - 1).filter(|&&sum| sum <= offset) {
				offset -= sum;
				passed += step;
			}
			step /= 2;
		}
		passed
	}

	/// Whether every number from 0 to 1 within `margin` of r picks the same monkey.
	fn is_clear(&self, r: u64, margin: u64) -> bool {
		self.pick(r.saturating_sub(margin)) == self.pick(ONE.min(r + margin))
	}

	fn remove(&mut self, monkey: usize) {
		let mut node = monkey;
		while node < self.tree.len() {
			self.tree[node] -= self.weights[monkey];
			node |= node + 1;
		}
		self.total -= self.weights[monkey];
		self.gone += 1;
	}
}
