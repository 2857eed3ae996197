//! What the three solutions with planted mistakes share.
//!
//! Each has a table of its mistakes: a name, where it shows, and what goes wrong. The tests hold the
//! cases to the second column:
//!
//! - `small`: a stored case that can be read at a glance must catch it, and so must a large case.
//! - `medium`: it needs more room, but a case of size 1,000 or less must catch it, and a large one.
//! - `rare`: only a few exact tokens show it, and a case of size 1,000 or less must have one.
//! - `between`: only some sizes between those show it, and a case must have one.
//! - `large`: a large case must catch it.
//! - `single`: it shows only at the least size, so a stored case must catch it.
//! - `never`: every strict case must pass it.

#![allow(dead_code)] // No one solution needs all of this.

use std::{env, process};

/// The mistake that the argument names. `--list` prints the table instead.
pub fn chosen(table: &str) -> String {
	let name = env::args().nth(1).unwrap_or_default();
	if name == "--list" {
		print!("{table}");
		process::exit(0);
	} else if !table.lines().any(|row| row.split(' ').next() == Some(&name)) {
		eprint!("usage: {} MISTAKE < INPUT\nMISTAKE is one of:\n{table}", env!("CARGO_BIN_NAME"));
		process::exit(2);
	}
	name
}

/// A slow method is planted as a count of its steps, so that no test depends on a clock.
pub struct Budget(pub u64);

impl Budget {
	pub fn spend(&mut self, steps: usize) {
		self.0 = self.0.checked_sub(steps as u64).unwrap_or_else(|| {
			eprintln!("too slow: this method has used up its steps");
			process::exit(1)
		});
	}
}

/// Fails if the mistake is a recursive segment tree that has too few nodes for this many leaves.
pub fn build_segment_tree(mistake: &str, leaves: usize) {
	let tenths = match mistake {
		"3n-nodes" => 30,
		"3.9n-nodes" => 39,
		_ => return,
	};
	assert!(last_node(1, leaves) < leaves * tenths / 10, "the tree has too few nodes");
}

/// Node k has the children 2k and 2k + 1. The left one takes an odd leaf, as with `(l + r) / 2` and
/// both ends included. The other way round, any size just past a power of two needs nearly 4n.
fn last_node(node: usize, leaves: usize) -> usize {
	if leaves == 1 {
		return node;
	}
	last_node(2 * node, leaves - leaves / 2).max(last_node(2 * node + 1, leaves / 2))
}

/// Where each place of a row would stand, if those that are removed were erased. A Fenwick tree.
pub struct Ranks(Vec<usize>);

impl Ranks {
	pub fn new(places: usize) -> Ranks {
		Ranks(vec![0; places])
	}

	/// Returns how many remain before it.
	pub fn remove(&mut self, place: usize) -> usize {
		let (mut rank, mut end, mut node) = (place, place, place);
		while end > 0 {
			rank -= self.0[end - 1];
			end &= end - 1;
		}
		while node < self.0.len() {
			self.0[node] += 1;
			node |= node + 1;
		}
		rank
	}
}
