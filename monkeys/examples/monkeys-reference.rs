//! The plain solution: a binary Fenwick tree, with random numbers in decimal fixed point so that
//! ties are exact. O(n log n). It trusts its input.

use proconio::input_once;

/// With a total of 5 x 10^12, the product still fits `u128`.
const PLACES: u32 = 24;
const ONE: u128 = 10_u128.pow(PLACES);

fn main() {
	input_once! {
		count: usize,
		names: [String; count],
		weights: [i64; count],
		draws: [String; count - 1],
	}
	let mut tree = vec![0; count + 1];
	for (monkey, &weight) in weights.iter().enumerate() {
		add(&mut tree, monkey, weight);
	}
	let mut total: i64 = weights.iter().sum();
	let mut order = Vec::new();
	for r in draws.iter().map(|draw| fixed_point(draw)).chain([0]) {
		let target = (r * total as u128).saturating_sub(1) / ONE + 1;
		let monkey = first_reaching(&tree, target as i64);
		add(&mut tree, monkey, -weights[monkey]);
		total -= weights[monkey];
		order.push(&names[monkey][..]);
	}
	println!("{}", order.join(" "));
}

fn add(tree: &mut [i64], monkey: usize, weight: i64) {
	let mut node = monkey + 1;
	while node < tree.len() {
		tree[node] += weight;
		node += node & node.wrapping_neg();
	}
}

fn first_reaching(tree: &[i64], mut target: i64) -> usize {
	let (mut passed, mut step) = (0, tree.len().next_power_of_two());
	while step > 0 {
		if passed + step < tree.len() && tree[passed + step] < target {
			passed += step;
			target -= tree[passed];
		}
		step /= 2;
	}
	passed
}

/// `0.25` or `2.5e-1`, times `ONE`.
fn fixed_point(text: &str) -> u128 {
	let (mantissa, exponent) = text.split_once(&['e', 'E'][..]).unwrap_or((text, "0"));
	let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
	let length = whole.len() as i32 + exponent.parse::<i32>().unwrap() + PLACES as i32;
	let digits = whole.bytes().chain(decimals.bytes()).chain(std::iter::repeat(b'0'));
	digits.take(length.max(0) as usize).fold(0, |r, digit| r * 10 + u128::from(digit - b'0'))
}
