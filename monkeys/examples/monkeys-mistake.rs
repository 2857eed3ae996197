//! Solutions in floating point with one usual mistake each, named by the argument.
//!
//! The strict cases must catch `32-bit-total` and `f32`. They must pass `none`, and also `nudge-up`
//! and `nudge-down`, which move every random number by the 10^-13 that the statement allows.
//! `strictly-greater` goes wrong only on a tie, so it is for the lenient cases to catch.

use proconio::input_once;

fn main() {
	let mistake = std::env::args().nth(1).unwrap_or_default();
	let target: fn(f64, i64) -> f64 = match &mistake[..] {
		"none" => |r, total| (r * total as f64).ceil(),
		"nudge-up" => |r, total| ((r + 1e-13) * total as f64).ceil(),
		"nudge-down" => |r, total| ((r - 1e-13) * total as f64).ceil(),
		"32-bit-total" => |r, total| (r * f64::from(total as u32)).ceil(),
		"f32" => |r, total| f64::from(r as f32 * total as f32).ceil(),
		"strictly-greater" => |r, total| (r * total as f64).floor() + 1.0,
		_ => panic!("no such mistake: see the top of {}", file!()),
	};
	input_once! {
		count: usize,
		names: [String; count],
		weights: [i64; count],
		draws: [f64; count - 1],
	}
	// A segment tree: node k has the children 2k and 2k + 1.
	let first_leaf = count.next_power_of_two();
	let mut sums = vec![0; 2 * first_leaf];
	sums[first_leaf..][..count].copy_from_slice(&weights);
	for node in (1..first_leaf).rev() {
		sums[node] = sums[2 * node] + sums[2 * node + 1];
	}
	let mut order = Vec::new();
	for r in draws.into_iter().chain([0.0]) {
		let (mut node, mut rest) = (1, (target(r, sums[1]) as i64).clamp(1, sums[1]));
		while node < first_leaf {
			node *= 2;
			if sums[node] < rest {
				rest -= sums[node];
				node += 1;
			}
		}
		let monkey = node - first_leaf;
		while node > 0 {
			sums[node] -= weights[monkey];
			node /= 2;
		}
		order.push(&names[monkey][..]);
	}
	println!("{}", order.join(" "));
}
