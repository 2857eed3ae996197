//! A solution on a linked ring with one usual mistake, named by the argument.

use proconio::{input_once, marker::Bytes};

#[path = "../../scripts/support/planted.rs"]
mod planted;
use planted::{Budget, Ranks};

/// What ends a name, by the way of play.
const DIRECTIONS: [&str; 2] = ["-cw", "-ccw"];

const MISTAKES: &str = "\
none                   never  nothing is wrong
last-card-is-normal    small  gives a player's last card no effect
leaver-draws           small  gives Draw Two to the adjacent seat, even an empty one
leaver-is-skipped      small  lets an empty seat be the one that is skipped
reverse-skips-for-two  small  takes Reverse for Skip with two players left
no-reverse-for-two     small  ignores Reverse with two players left, even if its player has just gone
reverse-returns        small  gives the turn after Reverse to whoever played before
draws-clockwise        small  gives Draw Two to the clockwise neighbour, whatever the direction
draws-late             small  hands over two cards only when the next card is played
one-way-unlink         small  mends only the link in the direction of play
first-stays-linked     small  never takes player 1 out of the ring
hand-capped            small  lets no hand grow past 200,000
16-bit-hands           small  keeps a hand in 16 bits
at-most-n-cards        small  plays no more than n cards
first-m-players        small  prints no more than m hands
19-bit-hands           large  assumes that a hand stays below 524,288
short-output           large  has room for 1,399,999 bytes of output
3n-nodes               between gives a recursive segment tree 3n nodes
3.9n-nodes             between gives it 3.9n
";

/// Each is also planted with `-cw` and `-ccw`, for a method that is slow in that direction alone.
const SLOW_METHODS: &str = "\
walk                   large  walks past the empty seats
trimmed-walk           large  the same, but not past the row's ends, nor once half have left
cached-walk            large  the same as walk, but remembers the last gap
uncompressed           large  finds the next player by a union-find without path compression
erase                  large  erases a player from an array
erase-backwards        large  erases from an array that is stored back to front
erase-from-deque       large  erases by moving the shorter side
turn-round             large  reverses an array for Reverse
";

fn main() {
	let mistake = &planted::chosen(&table())[..];
	input_once! {
		players: usize,
		count: usize,
		mut hands: [i64; players],
		mut cards: Bytes,
	}
	planted::build_segment_tree(mistake, players);
	if mistake == "at-most-n-cards" {
		cards.truncate(players);
	}
	play(mistake, &mut hands, &cards);
	if mistake == "first-m-players" {
		hands.truncate(count);
	}
	let shown = |&hand: &i64| match mistake {
		"hand-capped" => hand.min(200_000),
		"16-bit-hands" => hand % (1 << 16),
		"19-bit-hands" => hand % (1 << 19),
		_ => hand,
	};
	let mut answer: String = hands.iter().map(|hand| format!("{}\n", shown(hand))).collect();
	if mistake == "short-output" {
		answer.truncate(1_399_998);
	}
	print!("{answer}");
}

fn table() -> String {
	let mut table = MISTAKES.to_string();
	for row in SLOW_METHODS.lines() {
		let method = row.split(' ').next().unwrap();
		table += &format!("{row}\n");
		for (ending, direction) in DIRECTIONS.iter().zip(["clockwise", "counter-clockwise"]) {
			table +=
				&format!("{:22} large  the same, only {direction}\n", method.to_string() + ending);
		}
	}
	table
}

/// The seats beside one, clockwise first.
fn adjacent(seat: usize, seats: usize) -> [usize; 2] {
	[(seat + 1) % seats, (seat + seats - 1) % seats]
}

fn play(mistake: &str, hands: &mut [i64], cards: &[u8]) {
	let players = hands.len();
	let adjacent = |seat: usize| adjacent(seat, players);
	let mut links: Vec<_> = (0..players).map(adjacent).collect();
	let mut cost = Cost::new(mistake, players);
	let mut seat = 0;
	// Which of a seat's two links to follow: 0 is clockwise.
	let mut way = 0;
	let mut previous = None;
	for (turn, mut card) in (1..).zip(cards.iter().copied()) {
		hands[seat] -= 1;
		if hands[seat] == 0 && !(seat == 0 && mistake == "first-stays-linked") {
			let (ahead, behind) = (links[seat][way], links[seat][1 - way]);
			links[behind][way] = ahead;
			if mistake != "one-way-unlink" {
				links[ahead][1 - way] = behind;
			}
			cost.leave(seat, links[seat], way);
			if mistake == "last-card-is-normal" {
				card = b'C';
			}
		}
		if card == b'R' && cost.left == 2 && mistake == "reverse-skips-for-two" {
			card = b'S';
		}
		if card == b'R' && !(cost.left == 2 && mistake == "no-reverse-for-two") {
			way = 1 - way;
			cost.reverse(way);
		}
		let next = match (mistake, card) {
			("leaver-is-skipped", b'S') => adjacent(seat)[way],
			("reverse-returns", b'R') => previous.unwrap_or(links[seat][way]),
			_ => links[seat][way],
		};
		if card == b'D' {
			match mistake {
				"draws-late" if turn == cards.len() => {}
				"leaver-draws" => hands[adjacent(seat)[way]] += 2,
				"draws-clockwise" => hands[links[seat][0]] += 2,
				_ => hands[next] += 2,
			}
		}
		cost.step(seat, next, way);
		previous = Some(seat);
		seat = next;
		if card == b'D' || card == b'S' {
			seat = links[next][way];
			cost.step(next, seat, way);
		}
	}
}

/// What a slow method would pay for the same game.
struct Cost<'a> {
	method: &'a str,
	/// The only way of play in which it pays, if there is one.
	slow_way: Option<usize>,
	budget: Budget,
	ranks: Ranks,
	chains: [Chains; 2],
	seats: usize,
	left: usize,
	last_gap: [usize; 2],
}

impl Cost<'_> {
	fn new(mistake: &str, seats: usize) -> Cost<'_> {
		let slow_way = DIRECTIONS.iter().position(|ending| mistake.ends_with(ending));
		let method = mistake.trim_end_matches(slow_way.map_or("", |way| DIRECTIONS[way]));
		Cost {
			method,
			slow_way,
			budget: Budget(steps_allowed(method, slow_way)),
			ranks: Ranks::new(seats),
			chains: [Chains::new(seats), Chains::new(seats)],
			seats,
			left: seats,
			last_gap: [0; 2],
		}
	}

	fn pay(&mut self, way: usize, steps: usize) {
		if self.slow_way.unwrap_or(way) == way {
			self.budget.spend(steps);
		}
	}

	fn leave(&mut self, seat: usize, neighbours: [usize; 2], way: usize) {
		self.left = self.left.saturating_sub(1);
		self.chains[0].link(seat, neighbours[0]);
		self.chains[1].link(seat, neighbours[1]);
		let before = self.ranks.remove(seat);
		let steps = match self.method {
			"erase" => self.left - before,
			"erase-backwards" => before,
			"erase-from-deque" => before.min(self.left - before),
			_ => 0,
		};
		self.pay(way, steps);
	}

	fn reverse(&mut self, way: usize) {
		self.pay(way, if self.method == "turn-round" { self.left } else { 0 });
	}

	fn step(&mut self, from: usize, to: usize, way: usize) {
		let gap @ [start, end] = if way == 0 { [from, to] } else { [to, from] };
		let length = (end + self.seats - start) % self.seats;
		let steps = match self.method {
			"walk" => length,
			"trimmed-walk" if start < end && 2 * self.left > self.seats => length,
			"cached-walk" if length > 1 && std::mem::replace(&mut self.last_gap, gap) != gap => {
				length
			}
			"uncompressed" => self.chains[way].length(adjacent(from, self.seats)[way]),
			_ => 0,
		};
		self.pay(way, steps);
	}
}

/// Nine tenths of what the worst input that we have makes the method take.
fn steps_allowed(method: &str, slow_way: Option<usize>) -> u64 {
	let millions = match (method, slow_way) {
		("walk" | "cached-walk", _) | ("trimmed-walk", None) => 9_000,
		("trimmed-walk" | "uncompressed", _) => 4_500,
		("erase", None | Some(0)) | ("erase-backwards", None | Some(1)) => 18_000,
		("erase-from-deque", None) => 8_400,
		("turn-round", None) => 36_000,
		("turn-round", Some(_)) => 18_000,
		// Play that runs towards an array's cheap end costs most from the middle.
		_ => 4_200,
	};
	millions * 1_000_000
}

/// A union-find in which an empty seat points to whoever was its neighbour when it left. This one
/// halves its paths, and remembers how many links each shortcut stands for.
struct Chains {
	target: Vec<usize>,
	links: Vec<usize>,
}

impl Chains {
	fn new(seats: usize) -> Chains {
		Chains { target: (0..seats).collect(), links: vec![0; seats] }
	}

	fn link(&mut self, seat: usize, neighbour: usize) {
		self.target[seat] = neighbour;
		self.links[seat] = 1;
	}

	/// The links from this seat to a player.
	fn length(&mut self, mut seat: usize) -> usize {
		let mut length = 0;
		while self.target[seat] != seat {
			let next = self.target[seat];
			self.links[seat] += self.links[next];
			self.target[seat] = self.target[next];
			length += self.links[seat];
			seat = self.target[seat];
		}
		length
	}
}
