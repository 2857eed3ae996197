//! The plain solution: a doubly linked ring, and a branch for each card. O(n + m). It trusts its
//! input.

use std::io::{self, BufWriter, Write};

use proconio::{input_once, marker::Bytes};

fn main() -> io::Result<()> {
	input_once! {
		players: usize,
		_count: usize,
		mut hands: [u32; players],
		cards: Bytes,
	}
	let mut ahead: Vec<usize> = (1..players).chain([0]).collect();
	let mut behind: Vec<usize> = (players - 1..players).chain(0..players - 1).collect();
	let mut seat = 0;
	for card in cards {
		hands[seat] -= 1;
		if hands[seat] == 0 {
			ahead[behind[seat]] = ahead[seat];
			behind[ahead[seat]] = behind[seat];
		}
		if card == b'R' {
			std::mem::swap(&mut ahead, &mut behind);
		}
		seat = ahead[seat];
		if card == b'D' {
			hands[seat] += 2;
		}
		if card == b'D' || card == b'S' {
			seat = ahead[seat];
		}
	}
	let mut output = BufWriter::new(io::stdout().lock());
	for hand in hands {
		writeln!(output, "{hand}")?;
	}
	output.flush()
}
