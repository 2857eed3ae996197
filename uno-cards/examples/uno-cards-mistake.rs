//! Solutions with one usual mistake each, named by the argument. The golden cases must catch every
//! one but `none`, which shows that nothing else is wrong here.

use proconio::{input_once, marker::Bytes};

const MISTAKES: [&str; 4] =
	["none", "last-card-is-normal", "leaver-draws", "reverse-skips-for-two"];

fn main() {
	let mistake = std::env::args().nth(1).unwrap_or_default();
	assert!(MISTAKES.contains(&&mistake[..]), "the mistakes are {MISTAKES:?}");
	input_once! {
		players: usize,
		_count: usize,
		mut hands: [i64; players],
		cards: Bytes,
	}
	let mut links: Vec<_> =
		(0..players).map(|seat| [(seat + 1) % players, (seat + players - 1) % players]).collect();
	let (mut seat, mut way, mut left) = (0, 0, players);
	for mut card in cards {
		hands[seat] -= 1;
		if hands[seat] == 0 {
			let [ahead, behind] = links[seat];
			links[behind][0] = ahead;
			links[ahead][1] = behind;
			left -= 1;
			if mistake == "last-card-is-normal" {
				card = b'C';
			}
		}
		if card == b'R' && left == 2 && mistake == "reverse-skips-for-two" {
			card = b'S';
		}
		way ^= usize::from(card == b'R');
		if card == b'D' {
			let next_seat = (seat + [1, players - 1][way]) % players;
			hands[if mistake == "leaver-draws" { next_seat } else { links[seat][way] }] += 2;
		}
		seat = links[seat][way];
		if card == b'D' || card == b'S' {
			seat = links[seat][way];
		}
	}
	print!("{}", hands.iter().map(|hand| hand.to_string() + "\n").collect::<String>());
}
