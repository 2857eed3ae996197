//! The ring against a walk over a plain array, and the parser against the ways a file can look.

use std::io::{self, Read};

#[path = "../../scripts/support/harness.rs"]
mod harness;
#[path = "../../scripts/support/tokens_tests.rs"]
mod tokens_tests;
use harness::{answer, in_pieces, refusals_after_damage, respelled_number, saved, solved};
use harness::{Outcome, Rng};

struct Game {
	hands: Vec<u32>,
	cards: Vec<u8>,
}

impl Game {
	fn random(rng: &mut Rng, players: usize, most_cards: usize, hand: fn(&mut Rng) -> u64) -> Game {
		let deck = rng.pick(&["CSRD", "CCCCCSRD", "CCCCCCCCCCCCSD", "CS", "CR", "SD"]).as_bytes();
		Game {
			hands: (0..players).map(|_| hand(rng) as u32).collect(),
			cards: (0..=rng.below(most_cards)).map(|_| rng.pick(deck)).collect(),
		}
	}

	/// The statement, step by step. Returns the hands, and how many cards were played until the end.
	fn walk(&self) -> (Vec<u32>, usize) {
		let (mut hands, seats) = (self.hands.clone(), self.hands.len());
		let (mut seat, mut step, mut left) = (0, 1, seats);
		for (played, &card) in self.cards.iter().enumerate() {
			if left == 1 {
				return (hands, played);
			}
			hands[seat] -= 1;
			left -= usize::from(hands[seat] == 0);
			if card == b'R' {
				step = seats - step;
			}
			let after = |seat: usize, hands: &[u32]| {
				(1..).map(|steps| (seat + steps * step) % seats).find(|&seat| hands[seat] > 0)
			};
			seat = after(seat, &hands).unwrap();
			if card == b'D' {
				hands[seat] += 2;
			}
			if card == b'D' || card == b'S' {
				seat = after(seat, &hands).unwrap();
			}
		}
		(hands, self.cards.len())
	}

	fn expected(&self) -> Outcome {
		match self.walk() {
			(hands, played) if played == self.cards.len() => answer(hands, "\n"),
			(_, played) => Err(format!(
				"card {} of {} is played after the game has ended; \
				expected no card once a single player is left",
				played + 1,
				self.cards.len()
			)),
		}
	}

	fn text(&self) -> Vec<u8> {
		let hands: Vec<_> = self.hands.iter().map(u32::to_string).collect();
		let start = format!("{} {}\n{}\n", self.hands.len(), self.cards.len(), hands.join(" "));
		[start.as_bytes(), &self.cards, b"\n"].concat()
	}

	fn tokens(&self, rng: &mut Rng) -> Vec<String> {
		let header = [self.hands.len() as u32, self.cards.len() as u32];
		let mut tokens: Vec<_> =
			header.iter().chain(&self.hands).map(|number| respelled_number(number, rng)).collect();
		let spaced = rng.pick(&[0, 10, 100]);
		for (place, &card) in self.cards.iter().enumerate() {
			if place == 0 || rng.percent(spaced) {
				tokens.push(String::new());
			}
			tokens.last_mut().unwrap().push(rng.pick(&[card, card.to_ascii_lowercase()]).into());
		}
		tokens
	}
}

/// Holds a game to the walk, both as it is and stopped at the card that ends it.
fn check(mut game: Game, seed: u64) {
	assert!(solved(&game.text()[..]) == game.expected(), "seed {seed}");
	game.cards.truncate(game.walk().1);
	assert!(solved(&game.text()[..]) == game.expected(), "seed {seed}, stopped at its end");
}

fn hand_of_any_length(rng: &mut Rng) -> u64 {
	let power = 10_u64.pow(rng.below(10) as u32);
	let any = rng.between(1, power);
	rng.pick(&[any, any, any, power, power.max(2) - 1])
}

#[test]
fn small_games_with_many_exits_match_the_walk() {
	for seed in 0..10_000 {
		let (rng, players) = (&mut Rng(seed), 2 + seed as usize % 9);
		check(Game::random(rng, players, 25, |rng| rng.between(1, 3)), seed);
	}
}

#[test]
fn two_players_match_the_walk() {
	for seed in 0..2000 {
		check(Game::random(&mut Rng(seed), 2, 300, |rng| rng.between(1, 100)), seed);
	}
}

#[test]
fn long_games_match_the_walk_with_and_without_gaps() {
	let hands: [fn(&mut Rng) -> u64; 3] =
		[|rng| rng.between(1, 2), |rng| rng.between(1, 300), hand_of_any_length];
	for seed in 0..150 {
		let rng = &mut Rng(seed);
		let players = rng.pick(&[3, 40, 500, 3000, 20_000]);
		check(Game::random(rng, players, 20_000, hands[seed as usize % 3]), seed);
	}
}

#[test]
fn any_card_may_win_at_any_place_of_a_stretch_and_at_the_end_of_a_batch() {
	// With two players, each Skip gives the turn back to the first.
	let places = (0..300).chain(crate::BATCH - 2..crate::BATCH + 2);
	for (skips, last) in places.flat_map(|skips| b"CSRD".map(|last| (skips, last))) {
		let cards = [vec![b'S'; skips], vec![last, b'D']].concat();
		check(Game { hands: vec![skips as u32 + 1, 5], cards }, skips as u64);
	}
}

#[test]
fn the_densest_hands_may_end_anywhere_in_a_block() {
	for players in 2..200 {
		check(Game { hands: vec![9; players], cards: vec![b'C'; 100] }, players as u64);
	}
}

#[test]
fn the_largest_hand_survives_the_most_draws() {
	let text = format!("2 5000000\n1000000000 1000000000\n{}", "D".repeat(5_000_000));
	assert_eq!(solved(text.as_bytes()), answer([995_000_000, 1_010_000_000], "\n"));
}

#[test]
fn only_digits_make_a_hand_at_any_place_of_a_word() {
	for (place, byte) in (1..8).flat_map(|place| (b'!'..=u8::MAX).map(move |byte| (place, byte))) {
		let mut text = *b"2 1 7 87654321 C";
		text[6 + place] = byte;
		let hand = String::from_utf8_lossy(&text[6..14]).parse::<u32>().ok();
		assert_eq!(solved(&text[..]).ok(), hand.and_then(|hand| answer([6, hand], "\n").ok()));
	}
}

#[test]
fn respelled_inputs_keep_their_answer() {
	for seed in 0..2000 {
		let (rng, players) = (&mut Rng(seed), 2 + seed as usize % 150);
		let game = Game::random(rng, players, 200, hand_of_any_length);
		let file = saved(&game.tokens(rng), rng);
		assert_eq!(solved(in_pieces(&file, rng)), game.expected(), "seed {seed}");
	}
}

#[test]
fn damaged_inputs_never_panic() {
	for seed in 0..200 {
		let rng = &mut Rng(seed);
		let mut game = Game::random(rng, 120, 100, hand_of_any_length);
		game.cards.truncate(game.walk().1);
		let file = if rng.percent(50) { game.text() } else { saved(&game.tokens(rng), rng) };
		assert!(refusals_after_damage(&file, 50, rng) > 0, "seed {seed}");
	}
}

#[test]
fn a_bad_hand_is_named_wherever_it_stands() {
	for bad in
		["0", "00000000", "1000000001", "4294967297", "-1", "1.0", "1:", "/1", "+", "00000000+5"]
	{
		for place in 0..100 {
			let text = format!("100 1\n{}{bad} {}C", "12 ".repeat(place), "3 ".repeat(99 - place));
			let expected = "expected a whole number from 1 to 1000000000";
			let message = format!("hand {} of 100 is {bad:?}; {expected}", place + 1);
			assert_eq!(solved(text.as_bytes()), Err(message));
		}
	}
}

#[test]
fn a_bad_card_is_named_in_a_later_batch() {
	let text = format!("2 9000\n9000 9000\n{}X", "C ".repeat(8500));
	let message = "card 8501 of 9000 is \"X\"; expected C, S, R or D";
	assert_eq!(solved(text.as_bytes()), Err(message.into()));
}

#[test]
fn only_the_four_letters_are_cards() {
	for byte in 0..=u8::MAX {
		let accepted = solved(&[b"2 1 5 5 ", &[byte][..]].concat()[..]).is_ok();
		assert_eq!(accepted, b"CSRDcsrd".contains(&byte), "{byte}");
	}
}

#[test]
fn cards_on_a_later_line_are_not_dropped_in_silence() {
	let outcome = solved(&b"3 3\n3 2 3\nSRD\nCCD\n"[..]);
	assert_eq!(outcome, Ok((b"4\n1\n2\n".to_vec(), Some("CCD".into()))));
}

#[test]
fn endless_tokens_are_refused() {
	for (start, byte) in [("", 0), ("99 2 ", b'0'), ("99 2 5 ", b'1'), ("2 2 5 5 ", b'C')] {
		assert!(solved(start.as_bytes().chain(io::repeat(byte))).is_err(), "{start}");
	}
}
