//! The floor of `bench.sh`: a Rust process that reads its input and solves nothing.

use std::io::{self, Read};

fn main() -> io::Result<()> {
	let mut input = io::stdin().lock();
	let mut buffer = [0; 1 << 16];
	while input.read(&mut buffer)? > 0 {}
	Ok(())
}
