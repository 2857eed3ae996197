//! The statement, step by step: a scan from the left, in O(n^2). It passes test set A and is too
//! slow for B. It trusts its input, and uses only std, as a contest system builds it alone.

use std::io::{self, Read};

fn main() {
	let mut text = String::new();
	io::stdin().read_to_string(&mut text).unwrap();
	let mut lines = text.lines().skip(1).map(str::split_whitespace);
	let (names, weights) = (lines.next().unwrap(), lines.next().unwrap());
	let mut row: Vec<(&str, f64)> = names.zip(weights.map(|it| it.parse().unwrap())).collect();
	let mut total: f64 = row.iter().map(|(_, weight)| weight).sum();
	for r in lines.flatten() {
		let target = r.parse::<f64>().unwrap() * total;
		let (mut place, mut sum) = (0, row[0].1);
		while sum < target {
			place += 1;
			sum += row[place].1;
		}
		let (name, weight) = row.remove(place);
		total -= weight;
		print!("{} ", name);
	}
	println!("{}", row[0].0);
}
