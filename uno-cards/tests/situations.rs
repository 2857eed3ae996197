//! A program with one rule wrong, in just one situation of a turn, must fail a readable case.

use std::collections::BTreeSet;

#[path = "../../scripts/support/situations.rs"]
mod support;
use support::{assert_each_fault_shows, numbers, spaced, Game, Rng};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Situation {
	card: char,
	is_clockwise: bool,
	is_last_card: bool,
	/// It counts the one who plays.
	players: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum WrongRule {
	PlayedAs(char),
	StaysSeated,
	DrawsBehind,
	DrawsAndPlays,
}
use WrongRule::{DrawsAndPlays, DrawsBehind, PlayedAs, StaysSeated};

const WRONG_RULES: [WrongRule; 7] = [
	PlayedAs('C'),
	PlayedAs('S'),
	PlayedAs('R'),
	PlayedAs('D'),
	StaysSeated,
	DrawsBehind,
	DrawsAndPlays,
];

type Fault = (Situation, WrongRule);

/// The final hands, and the situations on the way.
fn play(input: &str, fault: Option<Fault>) -> (Vec<i64>, BTreeSet<Situation>) {
	let lines: Vec<_> = input.lines().collect();
	let mut hands: Vec<_> = numbers(lines[1]).into_iter().map(|hand| hand as i64).collect();
	let seats = hands.len();
	let mut is_seated = vec![true; seats];
	let mut met = BTreeSet::new();
	let mut seat = 0;
	let mut is_clockwise = true;
	for card in lines[2].chars() {
		hands[seat] -= 1;
		let players = is_seated.iter().filter(|&&it| it).count();
		let situation = Situation { card, is_clockwise, is_last_card: hands[seat] == 0, players };
		met.insert(situation);
		let rule = fault.filter(|fault| fault.0 == situation).map(|(_, rule)| rule);
		let card = if let Some(PlayedAs(other)) = rule { other } else { card };

		if situation.is_last_card && players > 1 && rule != Some(StaysSeated) {
			is_seated[seat] = false;
		}
		is_clockwise ^= card == 'R';
		let after = |seat: usize, is_clockwise: bool| {
			let step = if is_clockwise { 1 } else { seats - 1 };
			(1..=seats).map(|far| (seat + far * step) % seats).find(|&it| is_seated[it]).unwrap()
		};
		if card == 'D' {
			hands[after(seat, is_clockwise != (rule == Some(DrawsBehind)))] += 2;
		}
		seat = after(seat, is_clockwise);
		if card == 'S' || (card == 'D' && rule != Some(DrawsAndPlays)) {
			seat = after(seat, is_clockwise);
		}
	}
	(hands, met)
}

fn exposed(Game { input, answer }: &Game) -> Vec<Fault> {
	let is_answer = |hands: Vec<i64>| spaced(hands) == spaced(numbers(answer));
	let (hands, met) = play(input, None);
	assert!(is_answer(hands), "{input}");
	let few = met.into_iter().filter(|situation| situation.players <= 4);
	let faults = few.flat_map(|situation| WRONG_RULES.map(|rule| (situation, rule)));
	faults.filter(|&fault| !is_answer(play(input, Some(fault)).0)).collect()
}

fn small_game(rng: &mut Rng) -> Option<Game> {
	let hands = spaced((0..4).map(|_| rng.between(1, 3)));
	let cards: String = (0..rng.between(2, 8)).map(|_| rng.pick(&['C', 'S', 'R', 'D'])).collect();
	let input = format!("4 {}\n{hands}\n{cards}\n", cards.len());
	let (finals, met) = play(&input, None);
	let is_won = met.iter().any(|turn| turn.is_last_card && turn.players == 2);
	(!is_won).then(|| Game { input, answer: spaced(finals) })
}

#[test]
fn each_situation_shows_in_an_answer() {
	let faults = assert_each_fault_shows(small_game, exposed);
	let situations: BTreeSet<_> = faults.iter().map(|(situation, _)| situation).collect();
	// Four cards and two directions, at a table of two, three or four. Nobody leaves a table of two.
	assert_eq!(situations.len(), 4 * 2 * (1 + 2 + 2));
	assert_eq!(faults.len(), 146);
}
