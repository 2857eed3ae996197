//! A solution in doubles, on a segment tree, with one usual mistake, named by the argument.

use std::io::{self, Read};

#[path = "../../scripts/support/planted.rs"]
mod planted;
use planted::{Budget, Ranks};

const MISTAKES: &str = "\
none                never   nothing is wrong
nudge-up            never   adds to r the 10^-13 that the statement allows
nudge-down          never   takes it off
strictly-greater    never   sends a tie to the right, which only a lenient case can show
too-far-up          small   adds 1.02 x 10^-13 to r
too-far-down        small   takes as much off
zero-picks-gone     small   lets r = 0 pick a monkey that has gone
one-runs-off        small   has > for >=, so r = 1 runs off the end
rounds-to-one       small   rounds r to 15 decimals and has >, with a guard only for r = 1
target-rounded-down small   cuts the target to a whole number
epsilon-off         small   takes 10^-9 off the target
epsilon-on          small   adds 10^-9 to the target
relative-epsilon    small   takes one part in 10^12 off the target
f32                 small   computes in single precision
12-decimals         small   reads only 12 decimals
64-bit-digits       small   keeps a number's digits in 64 bits
64-bit-product      small   multiplies r, in units of 10^-15, by the total in 64 bits
32-characters       small   reads only 32 characters of a number
no-exponent         small   ignores an exponent
lower-case-e        small   knows e but not E
negative-exponent   small   takes every exponent for negative
8-bit-exponent      small   keeps an exponent in 8 bits
powers-to-308       small   divides the digits by a power of ten from a table that ends at 10^308
leading-digit       small   expects a digit before the point
weight-by-name      small   looks a weight up by the monkey's name
lower-case-names    small   prints the names in lower case
five-letters        small   has room for five letters
needs-a-number      single  reads a first random number even if n = 1
power-of-two        small   drops the last monkey when n is one past a power of two
above-1-by-tenths   rare    reads a short number as digits x 0.1 x 0.1..., and trusts it to be at most 1
above-1-by-powers   rare    divides 19 digits by one power of ten, multiplies by another, and trusts that
24-bit-sums         medium  keeps the sums in single precision
snaps-to-ends       medium  takes r within 1.01 x 10^-9 of 0 or 1 for that end
31-bits-to-3000     between keeps a brute force with signed 32-bit sums for up to 3,000 monkeys
32-bits-to-5000     between keeps one with unsigned sums for up to 5,000
3n-nodes            large   gives a recursive segment tree 3n nodes
3.9n-nodes          large   gives it 3.9n
snaps-to-0          large   takes r below 5.102 x 10^-12 for 0, where 5.100 would be no mistake
snaps-to-1          large   does the same near 1
32-bit-total        large   keeps the total in 32 bits
short-input         large   has room for 15 MiB of input
short-output        large   has room for 1,399,999 bytes of output
scan-from-left      large   takes O(n) a turn
scan-from-right     large   takes O(n) a turn, as erasing from an array does
scan-from-nearer    large   scans from the nearer end, as erasing from a deque does
scan-from-last      large   scans from where the last monkey stood
scan-from-nearest   large   scans from there or from an end, whichever is nearest
walk-for-zero       large   answers r = 0 by a walk past the monkeys that have gone
walk-for-one        large   does the same for r = 1
guess-walk-right    large   guesses the place r x count, and walks if the monkey is to its right
guess-walk-left     large   does the same to the left
gap-from-left       large   cuts the target's fraction off, then walks right past those who have gone
gap-from-right      large   does the same from right to left
";

/// Nine tenths of n^2 / 2 steps.
const QUADRATIC: u64 = 18_000_000_000;

fn main() {
	let mistake = &planted::chosen(MISTAKES)[..];
	let mut text = String::new();
	io::stdin().read_to_string(&mut text).unwrap();
	if mistake == "short-input" {
		text.truncate(15 << 20);
	}
	if mistake == "lower-case-names" {
		text.make_ascii_lowercase();
	}
	let tokens: Vec<_> = text.split_ascii_whitespace().collect();
	let count: usize = tokens[0].parse().unwrap();
	let mut names = tokens[1..][..count].to_vec();
	let weights = tokens[1 + count..][..count].iter().map(|weight| weight.parse().unwrap());
	let mut weights: Vec<i64> = weights.collect();
	let draws = &tokens[1 + 2 * count..][..count - 1];
	planted::build_segment_tree(mistake, count);
	match mistake {
		"needs-a-number" => assert!(!draws.is_empty()),
		"power-of-two" if count > 2 && (count - 1).is_power_of_two() => weights[count - 1] = 0,
		"five-letters" => names.iter_mut().for_each(|name| *name = &name[..name.len().min(5)]),
		"weight-by-name" => {
			let by_name: std::collections::HashMap<_, _> = names.iter().zip(weights).collect();
			weights = names.iter().map(|name| by_name[name]).collect();
		}
		_ => {}
	}
	let draws: Vec<_> = draws.iter().map(|draw| number(mistake, draw)).collect();
	let order = match mistake {
		"31-bits-to-3000" if count <= 3000 => {
			brute_force(&weights, &draws, |sum| (sum as i32).into())
		}
		"32-bits-to-5000" if count <= 5000 => {
			brute_force(&weights, &draws, |sum| (sum as u32).into())
		}
		_ => fall(mistake, &weights, &draws),
	};
	if mistake.contains("scan") || mistake.contains("walk") {
		count_steps(mistake, &order, &draws);
	}
	let mut answer = order.iter().map(|&monkey| names[monkey]).collect::<Vec<_>>().join(" ");
	if mistake == "short-output" {
		answer.truncate(1_399_998);
	}
	println!("{answer}");
}

fn number(mistake: &str, text: &str) -> f64 {
	let text = if mistake == "32-characters" { &text[..text.len().min(32)] } else { text };
	let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
	let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
	let (plain, exponent): (f64, i32) = (digits.parse().unwrap(), exponent.parse().unwrap());
	let scaled = |digits: f64, exponent: i32| digits * 10_f64.powi(exponent.min(300));
	match mistake {
		"no-exponent" => plain,
		"lower-case-e" if text.contains('E') => plain,
		"negative-exponent" => scaled(plain, -exponent.abs()),
		"8-bit-exponent" => scaled(plain, i32::from(exponent as i8)),
		"leading-digit" if whole.is_empty() => 0.0,
		"powers-to-308" if plain > 0.0 && decimals.len() as i32 - exponent > 308 => {
			panic!("the table is too small")
		}
		"12-decimals" => (scaled(plain, exponent) * 1e12).floor() / 1e12,
		"64-bit-digits" => {
			let append =
				|all: u64, digit| all.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
			let all = whole.bytes().chain(decimals.bytes()).fold(0, append);
			scaled(all as f64, exponent - decimals.len() as i32)
		}
		"above-1-by-tenths" if text == digits && decimals.len() <= 8 => {
			let all: f64 = format!("{whole}{decimals}").parse().unwrap();
			all * decimals.bytes().fold(1.0, |scale, _| scale * 0.1)
		}
		"above-1-by-powers" if plain > 0.0 => {
			let all = format!("{whole}{decimals}");
			let all = all.trim_start_matches('0');
			let kept = &all[..all.len().min(19)];
			let places = decimals.len() - (all.len() - kept.len());
			kept.parse::<f64>().unwrap() / power_of_ten(places as i32) * power_of_ten(exponent)
		}
		_ => text.parse().unwrap(),
	}
}

/// As from a table. The rounding of `powi` may differ between machines.
fn power_of_ten(exponent: i32) -> f64 {
	format!("1e{exponent}").parse().unwrap()
}

/// The least running sum that r picks.
fn target(mistake: &str, r: f64, total: i64) -> i64 {
	let product = r * total as f64;
	let target = match mistake {
		"zero-picks-gone" => return product.ceil() as i64,
		"one-runs-off" => return product as i64 + 1,
		"rounds-to-one" if r < 1.0 => return ((r * 1e15).round() / 1e15 * total as f64) as i64 + 1,
		"above-1-by-tenths" | "above-1-by-powers" => return (product.ceil() as i64).max(1),
		"nudge-up" => (r + 1e-13) * total as f64,
		"nudge-down" => (r - 1e-13) * total as f64,
		"too-far-up" => (r + 1.02e-13) * total as f64,
		"too-far-down" => (r - 1.02e-13) * total as f64,
		"snaps-to-ends" if r.min(1.0 - r) < 1.01e-9 => r.round() * total as f64,
		"snaps-to-0" if r < 5.102e-12 => 0.0,
		"snaps-to-1" if r > 1.0 - 5.102e-12 => total as f64,
		"strictly-greater" => product.floor() + 1.0,
		"target-rounded-down" => product.floor(),
		"epsilon-off" => product - 1e-9,
		"epsilon-on" => product + 1e-9,
		"relative-epsilon" => product * (1.0 - 1e-12),
		"f32" => f64::from(r as f32 * total as f32),
		"24-bit-sums" => r * f64::from(total as f32),
		"32-bit-total" => r * f64::from(total as u32),
		"64-bit-product" => ((r * 1e15) as u64).wrapping_mul(total as u64) as f64 / 1e15,
		_ => product,
	};
	(target.ceil() as i64).min(total).max(1)
}

fn fall(mistake: &str, weights: &[i64], draws: &[f64]) -> Vec<usize> {
	// Node k has the children 2k and 2k + 1.
	let first_leaf = weights.len().next_power_of_two();
	let mut sums = vec![0; 2 * first_leaf];
	sums[first_leaf..][..weights.len()].copy_from_slice(weights);
	for node in (1..first_leaf).rev() {
		sums[node] = sums[2 * node] + sums[2 * node + 1];
	}
	let mut order = Vec::new();
	let mut budget = Budget(QUADRATIC);
	for &r in draws.iter().chain(&[0.5]) {
		let mut node = leaf_reaching(&sums, target(mistake, r, sums[1]));
		let product = r * sums[1] as f64;
		let leaf_at = |start: f64| leaf_reaching(&sums, (start as i64).clamp(1, sums[1]));
		match mistake {
			"gap-from-left" => budget.spend(node - leaf_at(product.floor())),
			"gap-from-right" => budget.spend(leaf_at(product.ceil() + 1.0) - node),
			_ => {}
		}
		order.push(node - first_leaf);
		let weight = sums[node];
		while node > 0 {
			sums[node] -= weight;
			node /= 2;
		}
	}
	order
}

fn leaf_reaching(sums: &[i64], mut target: i64) -> usize {
	let mut node = 1;
	while node < sums.len() / 2 {
		node *= 2;
		if sums[node] < target {
			target -= sums[node];
			node += 1;
		}
	}
	node
}

/// Only its running sum is narrow, which shows later than a narrow total would.
fn brute_force(weights: &[i64], draws: &[f64], narrowed: fn(i64) -> i64) -> Vec<usize> {
	let mut row: Vec<_> = (0..weights.len()).collect();
	let mut order = Vec::new();
	for &r in draws.iter().chain(&[0.5]) {
		let target = target("none", r, row.iter().map(|&monkey| weights[monkey]).sum());
		let mut sum = 0;
		let place = row.iter().position(|&monkey| {
			sum = narrowed(sum + weights[monkey]);
			sum >= target
		});
		order.push(row.remove(place.unwrap_or(row.len() - 1)));
	}
	order
}

fn count_steps(mistake: &str, order: &[usize], draws: &[f64]) {
	// Nine tenths of the most that any input can make the method take, such as n^2 / 4 or n^2 / 6.
	let mut budget = Budget(match mistake {
		"scan-from-nearer" => 9_000_000_000,
		"scan-from-nearest" => 6_000_000_000,
		// No bound is known for a guess, so this is nine tenths of the worst input that we have.
		"guess-walk-right" | "guess-walk-left" => 7_800_000_000,
		_ => QUADRATIC,
	});
	let (mut ranks, mut last) = (Ranks::new(order.len()), 0);
	for (turn, (&monkey, &r)) in order.iter().zip(draws).enumerate() {
		let left = ranks.remove(monkey);
		let right = order.len() - turn - 1 - left;
		let from_last = left.max(last) - left.min(last);
		last = left;
		let guess = (r * (order.len() - turn) as f64) as usize;
		budget.spend(match mistake {
			"scan-from-left" => left,
			"scan-from-right" => right,
			"scan-from-last" => from_last,
			"scan-from-nearer" => left.min(right),
			"scan-from-nearest" => left.min(right).min(from_last),
			"guess-walk-right" => left.saturating_sub(guess),
			"guess-walk-left" => guess.saturating_sub(left),
			"walk-for-zero" if r == 0.0 => monkey,
			"walk-for-one" if r == 1.0 => order.len() - monkey,
			_ => 0,
		});
	}
}
