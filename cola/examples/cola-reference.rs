//! The plain solution: try each bottle in turn, and replay the rest of the queue to see whether
//! the final amounts can still be reached. O(N^2 log M). It trusts its input.

use std::collections::BTreeSet;

use proconio::{input_once, marker::Bytes};

fn main() {
	input_once! {
		_people: usize,
		bottles: usize,
		full: u32,
		queue: Bytes,
		finals: [u32; bottles],
	}
	let mut amounts = vec![full; bottles];
	let mut sips = Vec::new();
	for (served, &person) in queue.iter().enumerate() {
		let filled = amounts.iter().copied().filter(|&amount| amount > 0);
		let level = if person == b'W' { filled.max() } else { filled.min() };
		// Tied bottles with the same final amount are interchangeable, so one try speaks for all.
		let mut tried = BTreeSet::new();
		for bottle in 0..bottles {
			if Some(amounts[bottle]) == level && tried.insert(finals[bottle]) {
				amounts[bottle] -= 1;
				if reachable(&queue[served + 1..], &amounts, &finals) {
					sips.push((bottle + 1).to_string());
					break;
				}
				amounts[bottle] += 1;
			}
		}
	}
	println!("{}", sips.join(" "));
}

/// Replays `queue`, breaking every tie towards the bottle that must end lowest.
fn reachable(queue: &[u8], amounts: &[u32], finals: &[u32]) -> bool {
	let mut bottles: BTreeSet<_> =
		(0..amounts.len()).map(|bottle| (amounts[bottle], finals[bottle], bottle)).collect();
	for &person in queue {
		let least = if person == b'W' { bottles.iter().next_back().unwrap().0 } else { 1 };
		let (amount, at_end, bottle) = *bottles.range((least, 0, 0)..).next().unwrap();
		bottles.remove(&(amount, at_end, bottle));
		bottles.insert((amount - 1, at_end, bottle));
	}
	bottles.iter().all(|(amount, at_end, _)| amount == at_end)
}
