//! The command line that the three generators share.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::{env, process};

#[path = "rng.rs"]
mod rng;
pub use rng::Rng;

/// The solvers' limit on every count.
const MAX_SIZE: usize = 5_000_000;

pub struct Shape {
	pub name: &'static str,
	/// Whether it keeps every promise of the statement, up to the statement's largest size.
	pub strict: bool,
	pub about: &'static str,
	pub make: fn(&mut Rng, usize) -> String,
}

pub fn run(shapes: &[Shape]) {
	let arguments: Vec<_> =
		env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
	let text = match &arguments[..] {
		[flag] if flag == "--help" => Some(usage(shapes)),
		[flag] if flag == "--shapes" => Some(list(shapes)),
		[name, size, seed] => generate(shapes, name, size, seed),
		_ => None,
	};
	let text = text.unwrap_or_else(|| {
		eprint!("{}", usage(shapes));
		process::exit(2)
	});
	match io::stdout().write_all(text.as_bytes()) {
		Err(error) if error.kind() != ErrorKind::BrokenPipe => {
			eprintln!("cannot write the output: {error}");
			process::exit(1)
		}
		_ => {}
	}
}

fn generate(shapes: &[Shape], name: &str, size: &str, seed: &str) -> Option<String> {
	let shape = shapes.iter().find(|shape| shape.name == name)?;
	let size = size.parse().ok().filter(|size| (1..=MAX_SIZE).contains(size))?;
	Some((shape.make)(&mut Rng(seed.parse().ok()?), size))
}

fn usage(shapes: &[Shape]) -> String {
	let program = concat!(env!("CARGO_PKG_NAME"), "-generate");
	format!(
		"usage: {program} SHAPE SIZE SEED\n       {program} --shapes\n\
		Prints one input. SIZE is 1 to {MAX_SIZE}, SEED a whole number, and SHAPE one of:\n{}",
		list(shapes)
	)
}

fn list(shapes: &[Shape]) -> String {
	let row = |shape: &Shape| {
		let kind = if shape.strict { "strict" } else { "lenient" };
		format!("  {:14} {kind:8} {}\n", shape.name, shape.about)
	};
	shapes.iter().map(row).collect()
}

pub fn line(items: impl IntoIterator<Item = impl Display>) -> String {
	items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}
