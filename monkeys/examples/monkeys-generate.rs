//! Seeded inputs. SIZE is the number of monkeys. The game is played along, so that a strict shape
//! can keep the statement's promise: no random number within 10^-13 of picking another monkey.

#[path = "../../scripts/support/generator.rs"]
mod generator;
use generator::{line, Rng, Shape};

/// Random numbers are whole multiples of 10^-18.
const ONE: u64 = 1_000_000_000_000_000_000;
/// Twice what the statement promises.
const MARGIN: u64 = 200_000;
const ANY: (u64, u64) = (1, 1_000_000);

const SHAPES: [Shape; 8] = [
	Shape {
		name: "random",
		strict: true,
		about: "any weights, and 16 decimals",
		make: |rng, size| game(rng, size, ANY, MARGIN, |rng, _| decimals(rng, 16)),
	},
	Shape {
		name: "short",
		strict: true,
		about: "any weights, and 6 decimals",
		make: |rng, size| game(rng, size, ANY, MARGIN, |rng, _| decimals(rng, 6)),
	},
	Shape {
		name: "light",
		strict: true,
		about: "weights up to 10, where being off by one shows",
		make: |rng, size| game(rng, size, (1, 10), MARGIN, |rng, _| decimals(rng, 15)),
	},
	Shape {
		name: "heaviest",
		strict: true,
		about: "every weight is 1000000, for totals past 32 bits",
		make: |rng, size| game(rng, size, (ANY.1, ANY.1), MARGIN, |rng, _| decimals(rng, 16)),
	},
	Shape {
		name: "tiny",
		strict: true,
		about: "tiny random numbers, mostly with exponents",
		make: |rng, size| game(rng, size, ANY, MARGIN, tiny),
	},
	Shape {
		name: "near-ties",
		strict: true,
		about: "3 x 10^-13 from a tie, for too little precision",
		make: |rng, size| game(rng, size, ANY, MARGIN, |rng, row| beside(rng, row, 1)),
	},
	Shape {
		name: "boundaries",
		strict: true,
		about: "the same, where one node of a tree ends and the next begins",
		make: |rng, size| game(rng, size, ANY, MARGIN, at_a_boundary),
	},
	Shape {
		name: "ties",
		strict: false,
		about: "exact ties, 0 and 1",
		make: |rng, size| game(rng, size, (1, 3), 0, |rng, _| ONE / 20 * rng.between(0, 20)),
	},
];

fn main() {
	generator::run(&SHAPES);
}

fn decimals(rng: &mut Rng, places: u32) -> u64 {
	rng.between(0, 10_u64.pow(places)) * 10_u64.pow(18 - places)
}

fn tiny(rng: &mut Rng, _: &Row) -> u64 {
	decimals(rng, 18) / 10_u64.pow(rng.between(1, 11) as u32)
}

/// Just before or after the end of a random group of `group` places in the original row.
fn beside(rng: &mut Rng, row: &Row, group: usize) -> u64 {
	let sum = row.sum(rng.below(row.weights.len() / group + 1) * group);
	let tie = (u128::from(sum) * u128::from(ONE) / u128::from(row.total)) as u64;
	rng.pick(&[tie.saturating_sub(MARGIN * 3 / 2), tie + MARGIN * 3 / 2])
}

fn at_a_boundary(rng: &mut Rng, row: &Row) -> u64 {
	let group = rng.pick(&[2, 15, 16, 240, 256, 3840, 4096, 30_720]);
	beside(rng, row, group)
}

fn game(
	rng: &mut Rng,
	count: usize,
	(lightest, heaviest): (u64, u64),
	margin: u64,
	aim: fn(&mut Rng, &Row) -> u64,
) -> String {
	let names = line((0..count).map(|_| name(rng)));
	let mut row = Row::new((0..count).map(|_| rng.between(lightest, heaviest)).collect());
	let weights = line(&row.weights);
	let draws = (1..count).map(|_| {
		let mut r = aim(rng, &row);
		while r < margin || r + margin > ONE || row.pick(r - margin) != row.pick(r + margin) {
			r = decimals(rng, 16);
		}
		row.remove(row.pick(r));
		spelled(r)
	});
	line([count]) + &names + &weights + &line(draws)
}

fn name(rng: &mut Rng) -> String {
	let length = rng.between(1, 6);
	(0..length).map(|_| char::from(rng.pick(b"aA") + rng.below(26) as u8)).collect()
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

/// The weights left, with a binary Fenwick tree over them.
struct Row {
	weights: Vec<u64>,
	tree: Vec<u64>,
	total: u64,
}

impl Row {
	fn new(weights: Vec<u64>) -> Row {
		let mut sums = vec![0];
		for weight in &weights {
			sums.push(sums[sums.len() - 1] + weight);
		}
		let tree =
			(0..weights.len()).map(|node| sums[node + 1] - sums[node & (node + 1)]).collect();
		Row { total: sums[weights.len()], weights, tree }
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

	fn remove(&mut self, monkey: usize) {
		let mut node = monkey;
		while node < self.tree.len() {
			self.tree[node] -= self.weights[monkey];
			node |= node + 1;
		}
		self.total -= self.weights[monkey];
	}
}
