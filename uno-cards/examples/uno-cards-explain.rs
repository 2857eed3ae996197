//! A row for each card: who plays it, what it does, and the hands. The next player is found by a
//! walk around the table.

#[path = "../../scripts/support/explainer.rs"]
pub mod explainer;
use explainer::{words, Explanation, Input};

fn main() {
	explainer::run(explain);
}

pub fn explain(input: &mut Input) -> Result<Explanation, String> {
	let players = input.count("the number of players", 2, 30)?;
	let count = input.count("the number of cards", 1, 100)?;
	let hand = |player| input.number(&format!("hand {player}"), 1, 1_000_000_000);
	let mut hands = (1..=players).map(hand).collect::<Result<Vec<_>, _>>()?;
	let cards = input.letters("the cards", count, "CSRD")?;

	let mut rows = vec![words(["turn", "player", "card", "hands after", "what happens"])];
	let (mut seat, mut step) = (0, 1);
	for (turn, card) in (1..).zip(cards) {
		if hands.iter().filter(|&&hand| hand > 0).count() == 1 {
			return Err(format!("card {turn} is played after the game has ended"));
		}
		let (player, mut events) = (seat + 1, Vec::new());
		hands[seat] -= 1;
		if hands[seat] == 0 {
			events.push(format!("{player} leaves"));
		}
		if card == 'R' {
			step = players - step;
			events.push("the direction changes".into());
		}
		seat = next(seat, step, &hands);
		if card == 'D' {
			hands[seat] += 2;
			events.push(format!("{} draws two", seat + 1));
		}
		if card == 'D' || card == 'S' {
			events.push(format!("{} is skipped", seat + 1));
			seat = next(seat, step, &hands);
		}
		let (turn, player) = (turn.to_string(), player.to_string());
		rows.push(vec![turn, player, card.into(), words(&hands).join(" "), events.join(", ")]);
	}
	Ok(Explanation { rows, answer: words(hands) })
}

fn next(mut seat: usize, step: usize, hands: &[usize]) -> usize {
	loop {
		seat = (seat + step) % hands.len();
		if hands[seat] > 0 {
			return seat;
		}
	}
}
