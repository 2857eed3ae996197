//! The tree against a linear scan in exact arithmetic, and the parser against the ways a file can
//! look. Inputs go down both the portable path and the one that this processor gets.

use std::io::{self, Read};

#[path = "../../scripts/support/harness.rs"]
mod harness;
use harness::{answer, in_pieces, outcome, refusals_after_damage, respelled_number, saved, solved};
use harness::{Outcome, Rng};

mod text;
#[path = "../../scripts/support/tokens_tests.rs"]
mod tokens_tests;

use crate::grammar::{any_draw, usual_draw};
use crate::lanes::Portable;
use crate::solve_with;
use crate::tokens::Token;

/// Random numbers here are whole multiples of 10^-20, four places finer than the solver reads.
const PLACES: usize = 20;
const ONE: u128 = 10_u128.pow(PLACES as u32);
/// The solver's contract: a number less than 10^-15 above a tie may count as that tie.
const BAND: u128 = ONE / 10_u128.pow(15);

/// The statement's row of monkeys.
struct Row {
	weights: Vec<u64>,
	/// The scan passes over whole blocks, or the largest rows would take minutes.
	blocks: Vec<u64>,
	total: u64,
}

impl Row {
	const BLOCK: usize = 512;

	fn new(weights: &[u64]) -> Row {
		let blocks = weights.chunks(Row::BLOCK).map(|block| block.iter().sum()).collect();
		Row { weights: weights.to_vec(), blocks, total: weights.iter().sum() }
	}

	/// The first monkey left whose running sum is at least r x total, and that sum.
	fn scan(&self, r: u128) -> (usize, u64) {
		let target = (r * u128::from(self.total)).div_ceil(ONE).max(1) as u64;
		let (mut monkey, mut sum) = (0, 0);
		while sum + self.blocks[monkey / Row::BLOCK] < target {
			sum += self.blocks[monkey / Row::BLOCK];
			monkey += Row::BLOCK;
		}
		while sum + self.weights[monkey] < target {
			sum += self.weights[monkey];
			monkey += 1;
		}
		(monkey, sum + self.weights[monkey])
	}

	fn remove(&mut self, monkey: usize) {
		let weight = std::mem::take(&mut self.weights[monkey]);
		self.blocks[monkey / Row::BLOCK] -= weight;
		self.total -= weight;
	}
}

type Aim = fn(&mut Rng, &Row) -> u128;

fn anywhere(rng: &mut Rng, _: &Row) -> u128 {
	let r = u128::from(rng.between(0, (ONE / 100) as u64)) * 100;
	r / 10_u128.pow(rng.pick(&[0, 0, 0, 0, 1, 2, 4, 7, 12]))
}

/// With small weights, these are often exact ties.
fn round(rng: &mut Rng, _: &Row) -> u128 {
	let parts = rng.pick(&[2, 4, 10, 100]);
	ONE / u128::from(parts) * u128::from(rng.between(0, parts))
}

/// The last number that picks some monkey, or the first past the band that picks the next.
fn on_an_edge(rng: &mut Rng, row: &Row) -> u128 {
	let (_, sum) = row.scan(anywhere(rng, row));
	let edge = u128::from(sum) * ONE / u128::from(row.total);
	ONE.min(edge + rng.pick(&[0, BAND + 1]))
}

fn mixed(rng: &mut Rng, row: &Row) -> u128 {
	rng.pick::<Aim>(&[anywhere, anywhere, round, on_an_edge])(rng, row)
}

struct Case {
	names: Vec<String>,
	weights: Vec<u64>,
	draws: Vec<u128>,
	order: Vec<usize>,
}

impl Case {
	fn random(rng: &mut Rng, count: usize, (lightest, heaviest): (u64, u64), aim: Aim) -> Case {
		let weights: Vec<_> = (0..count).map(|_| rng.between(lightest, heaviest)).collect();
		let (mut row, mut draws, mut order) = (Row::new(&weights), Vec::new(), Vec::new());
		while order.len() < count {
			let r = aim(rng, &row);
			let (monkey, _) = row.scan(r);
			if row.scan(r.saturating_sub(BAND)).0 == monkey {
				row.remove(monkey);
				draws.push(r);
				order.push(monkey);
			}
		}
		draws.pop();
		Case {
			names: (0..count).map(|monkey| format!("m{monkey}")).collect(),
			weights,
			draws,
			order,
		}
	}

	fn expected(&self) -> Outcome {
		answer(self.order.iter().map(|&monkey| &self.names[monkey]), " ")
	}

	fn text(&self) -> String {
		let weights: Vec<_> = self.weights.iter().map(u64::to_string).collect();
		let draws: Vec<_> = self.draws.iter().map(|&r| decimal(r)).collect();
		let lines = [&self.names, &weights, &draws].map(|line| line.join(" "));
		format!("{}\n{}\n", self.names.len(), lines.join("\n"))
	}

	fn tokens(&self, rng: &mut Rng) -> Vec<String> {
		let mut tokens = vec![respelled_number(self.names.len(), rng)];
		tokens.extend_from_slice(&self.names);
		tokens.extend(self.weights.iter().map(|weight| respelled_number(weight, rng)));
		tokens.extend(self.draws.iter().map(|&r| respelled_draw(r, rng)));
		tokens
	}

	fn check(&self, label: impl std::fmt::Display) {
		let text = self.text();
		assert!(on_both_paths(|| text.as_bytes()) == self.expected(), "{label}");
	}
}

fn decimal(r: u128) -> String {
	format!("{}.{:0PLACES$}", r / ONE, r % ONE).trim_end_matches('0').to_string()
}

fn respelled_draw(r: u128, rng: &mut Rng) -> String {
	let digits = r.to_string();
	let exponent = digits.len() as i32 - 1 - PLACES as i32;
	let (first, rest) = digits.split_at(1);
	let rest = rest.trim_end_matches('0');
	match rng.below(12) {
		0 => decimal(r).replace('.', ","),
		1 => format!("+{}", decimal(r)),
		2 => format!("{}0", decimal(r).trim_start_matches('0')),
		3 => decimal(r).trim_end_matches('.').to_string(),
		4 => decimal(r) + &"0".repeat(rng.below(43)),
		5 => format!("{r}e-{PLACES}"),
		6 => format!("{first}.{rest}E{exponent}"),
		7 | 8 => format!("{first}.{rest}e{exponent:+03}"),
		9 => format!("0.0{r:0PLACES$}e+{}", 1 + usize::from(r == ONE)),
		_ => decimal(r),
	}
}

/// Up to 64 bytes, in any script.
fn any_name(rng: &mut Rng) -> String {
	let letters = ['a', 'Z', '7', '!', '~', '\u{eb}', '\u{44e}', '\u{609f}', '\u{1f412}'];
	let (letters, most) = rng.pick(&[(&letters[..5], 9), (&letters[..5], 64), (&letters, 16)]);
	(0..=rng.below(most)).map(|_| rng.pick(letters)).collect()
}

fn parsed<T>(text: &str, parse: impl FnOnce(Token) -> T) -> T {
	parse(Token { window: format!("{text:64}").as_bytes().try_into().unwrap(), length: text.len() })
}

fn on_both_paths<R: Read>(mut open: impl FnMut() -> R) -> Outcome {
	let portable = outcome(|printed| solve_with(Portable, open(), printed));
	assert!(solved(open()) == portable, "the vector and the portable path differ");
	portable
}

#[test]
fn ties_go_left() {
	for seed in 0..3000 {
		Case::random(&mut Rng(seed), 1 + seed as usize % 50, (1, 3), round).check(seed);
	}
}

#[test]
fn numbers_at_the_edges_of_the_contract_are_exact() {
	for seed in 0..300 {
		Case::random(&mut Rng(seed), 1 + seed as usize, (1, 1_000_000), on_an_edge).check(seed);
	}
}

#[test]
fn sizes_around_every_node_and_batch_match_the_scan() {
	for boundary in [15, 30, 240, 480, 3840, 4201, 7680, 30_720] {
		for count in boundary - 1..=boundary + 1 {
			for weights in [(1, 2), (1, 1_000_000), (1_000_000, 1_000_000)] {
				let case = Case::random(&mut Rng(count as u64), count, weights, mixed);
				case.check(format_args!("{count} of {weights:?}"));
			}
		}
	}
}

#[test]
fn the_heaviest_rows_around_a_taller_trunk_match_the_scan() {
	for count in [245_760, 245_761] {
		Case::random(&mut Rng(0), count, (1_000_000, 1_000_000), mixed).check(count);
	}
}

#[test]
fn the_largest_tree_finds_both_sides_of_every_level() {
	use crate::bed::Bed;

	fn check(lanes: impl crate::Lanes) {
		let mut left = 5_000_000;
		let mut bed = Bed::<_, 7>::new(lanes, &vec![1_000_000; left]);
		// From right to left, so that a monkey's place is also its rank among those left.
		for end in [5_000_000, 3_932_160, 1_966_080, 245_760, 30_720, 3840, 240, 15] {
			for monkey in [end, end - 1].into_iter().filter(|&monkey| monkey < 5_000_000) {
				let middle = (2 * monkey as u128 + 1) * ONE / (2 * left as u128);
				let draw = parsed(&decimal(middle), any_draw).unwrap();
				assert_eq!(bed.take(draw), monkey as u32);
				left -= 1;
			}
		}
	}
	check(Portable);
	#[cfg(target_arch = "x86_64")]
	if let Some(avx2) = crate::avx2::Avx2::detect() {
		check(avx2);
	}
}

#[test]
#[cfg(target_arch = "x86_64")]
fn avx2_is_found() {
	assert_eq!(
		crate::avx2::Avx2::detect().is_some(),
		is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2")
	);
}

#[test]
fn the_vector_and_the_portable_path_read_the_same_decimals() {
	let rng = &mut Rng(0);
	for (place, byte) in (0..32).flat_map(|place| (0..=u8::MAX).map(move |byte| (place, byte))) {
		let mut text = [0; 32].map(|_| rng.pick(b"0123456789"));
		text[place] = byte;
		assert_eq!(crate::decimals::read(&text), crate::decimals::portable(&text), "{text:?}");
	}
}

#[test]
fn respelled_inputs_keep_their_answer() {
	for seed in 0..1500 {
		let rng = &mut Rng(seed);
		let heaviest = rng.pick(&[3, 1000, 1_000_000]);
		let mut case = Case::random(rng, 1 + seed as usize % 60, (1, heaviest), mixed);
		case.names.iter_mut().for_each(|name| *name = any_name(rng));
		let file = saved(&case.tokens(rng), rng);
		assert_eq!(on_both_paths(|| in_pieces(&file, rng)), case.expected(), "seed {seed}");
	}
}

/// A fast case that always declined would change no answer, so the other tests would miss it.
#[test]
fn usual_spellings_take_the_fast_case() {
	let longest = format!("0.{}", "7".repeat(62));
	for draw in ["0", "1", "0.5", "0,5", &longest, "2.5e-05", "9.876543210987654E-12"] {
		assert!(parsed(draw, usual_draw).is_some(), "{draw}");
	}
}

#[test]
fn both_parsers_stay_strictly_below_a_number_and_within_the_band() {
	let rng = &mut Rng(0);
	for _ in 0..20_000 {
		// A total that makes the offset's unit 10^-19, so that any error shows.
		let (r, total) = (u128::from(rng.between(1, 10_u64.pow(19))), 10_u64.pow(19));
		let r = rng.pick(&[r, r, r.next_multiple_of(10_u128.pow(17)), r.div_ceil(1 << 40)]);
		let text = respelled_draw(r * 10, rng);
		let draws = [Some(parsed(&text, any_draw).unwrap()), parsed(&text, usual_draw)];
		for offset in draws.into_iter().flatten().map(|draw| u128::from(draw.offset(total))) {
			assert!(offset < r && (r - offset) * 10 < BAND, "{text}");
		}
	}
}

#[test]
fn the_longest_names_fit_the_output_buffer() {
	let mut case = Case::random(&mut Rng(0), 5000, (1, 9), anywhere);
	case.names.iter_mut().for_each(|name| *name = format!("{name:x<64}"));
	case.check("names of 64 bytes");
}

#[test]
fn damaged_inputs_never_panic() {
	for seed in 0..200 {
		let rng = &mut Rng(seed);
		let case = Case::random(rng, 40, (1, 1_000_000), mixed);
		let file = if rng.percent(50) { case.text().into() } else { saved(&case.tokens(rng), rng) };
		assert!(refusals_after_damage(&file, 50, rng) > 0, "seed {seed}");
	}
}

/// An input of 2,000 monkeys in which weight 1,500 and random number 1,500 are as given.
fn with_items(weight: &str, draw: &str) -> String {
	let weights = format!("{}{weight} {}", "1 ".repeat(1499), "1 ".repeat(500));
	let draws = format!("{}{draw} {}", "0.0 ".repeat(1499), "0.0 ".repeat(499));
	let names: String = (0..2000).map(|monkey| format!("{monkey} ")).collect();
	format!("2000\n{names}\n{weights}\n{draws}\n")
}

#[test]
fn a_bad_item_is_named_in_the_middle_of_a_line() {
	for bad in ["0", "0000000", "1000001", "9999999", "4294967297", "-1", "1.0", "1:", "/1", "+"] {
		let text = with_items(bad, "0.5");
		let message =
			format!("weight 1500 of 2000 is {bad:?}; expected a whole number from 1 to 1000000");
		assert_eq!(on_both_paths(|| text.as_bytes()), Err(message));
	}
	let malformed = ". , + e5 .e1 0.5e 0.5e- 0.5e+-1 0.5x 0.5: 0./ 0..5 0.5,1 nan inf 1/2 0x1 50% \
		x.5e-01 1.5e-x1 1.5e-0x 1.5e-01x 1:5e-01 ++1";
	let out_of_range = "-0 -0.0 -1e-999 infinity 100000000000000000001e-20 -0.5 1.5 2 10 1e1 11e-1 1.5e-00 0.2e+01 1e99999999999 \
		1.00000000000000000000000001";
	for bad in malformed.split(' ').chain(out_of_range.split(' ')) {
		let text = with_items("1", bad);
		let message =
			format!("random number 1500 of 1999 is {bad:?}; expected a number from 0 to 1");
		assert_eq!(on_both_paths(|| text.as_bytes()), Err(message));
	}
}

#[test]
fn a_long_random_number_is_checked_to_its_end() {
	for length in 3..=66 {
		let digits = format!("0.{}", "0".repeat(length - 2));
		let accepted = |draw: &str| solved(format!("2 A B 1 1 {draw}\n").as_bytes()).is_ok();
		assert_eq!(accepted(&digits), length <= 64, "{length} bytes");
		assert_eq!(accepted(&format!("{digits}e-01")), length + 4 <= 64, "{length} bytes");
		assert!(!accepted(&format!("{}x", &digits[..length - 1])), "{length} bytes");
	}
}

#[test]
fn extreme_spellings_of_zero_and_one_are_read() {
	let first = answer(0..2000, " ");
	let last = answer((0..1499).chain([1999]).chain(1499..1999), " ");
	for zero in ["0", "0e99999999999", "1e-99999999999", "9.9e-99", "4.9e-324", "0.0e-00"] {
		let text = with_items("1", zero);
		assert!(on_both_paths(|| text.as_bytes()) == first, "{zero}");
	}
	for one in ["1", "1.", "10e-1", "1.0e-00", "0.001E3", "9.99999999999999999999999e-01"] {
		let text = with_items("1", one);
		assert!(on_both_paths(|| text.as_bytes()) == last, "{one}");
	}
}

#[test]
fn names_that_are_no_unicode_are_printed_as_typed() {
	let expected = Ok((b"Ren\xe9 Zo\xeb\n".to_vec(), None));
	assert_eq!(solved(&b"2\nZo\xeb Ren\xe9\n1 1\n0.9\n"[..]), expected);
}

#[test]
fn an_extra_weight_is_not_dropped_in_silence() {
	let outcome = solved(&b"2\nA B\n4 2 1\n0.1\n"[..]);
	assert_eq!(outcome, Ok((b"B A\n".to_vec(), Some("0.1".into()))));
}

#[test]
fn endless_tokens_are_refused() {
	for (start, byte) in [("", 0), ("3 ", b'a'), ("3 a b c ", b'0'), ("3 a b c 1 1 1 0.", b'5')] {
		assert!(solved(start.as_bytes().chain(io::repeat(byte))).is_err(), "{start}");
	}
}
