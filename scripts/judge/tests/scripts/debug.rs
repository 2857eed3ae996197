//! `--debug`: from a failure to the faulty line, and no right program blamed.

use crate::sandbox::{INPUT, Ran, Sandbox, has_tool, ran};

/// One build serves many faults. Case `k` has the input `k`, and makes the program run `bodies[k]`,
/// which stands on line `FIRST_LINE + k`. By then `n` is 3.
fn with_faults(name: &str, bodies: &[&str]) -> Sandbox {
	let sandbox = Sandbox::empty();
	let mut source =
		"#include <algorithm>\n#include <csignal>\n#include <cstdio>\n#include <numeric>
		#include <vector>\nusing std::vector; int table[3];
		int main(int n, char **) { int k; scanf(\"%d\", &k); n += 2;\n"
			.to_string();
	for (k, body) in bodies.iter().enumerate() {
		source += &format!("if (k == {k}) {{ {body}; }}\n");
		sandbox.case(&format!("{k}.in"), k.to_string()).case(&format!("{k}.out"), "1");
	}
	sandbox.program(name, &(source + "}"));
	sandbox
}

const FIRST_LINE: usize = 8;

fn debugged(sandbox: &Sandbox, file: &str, options: &[&str]) -> Ran {
	sandbox.run("check", &[&["cola", file, "--debug"], options].concat())
}

#[test]
fn it_names_the_line_in_c_and_cpp() {
	if !has_tool("gcc") || !has_tool("g++") {
		return;
	}
	let overflow = "runtime error: signed integer overflow";
	let faults = [
		(
			"int *volatile start = table; return start[n]",
			"AddressSanitizer: global-buffer-overflow",
		),
		("return n + 2147483647", overflow),
		("return table[n]", "runtime error: index 3 out of bounds"),
		("int local[3] = {}; return local[n]", "runtime error: index 3 out of bounds"),
		("vector<int> v(n); v.reserve(9); return v[n]", "index out of bounds$"),
		("return vector<int>(n).at(n)", "(what|uncaught exception)"),
		("return 1 / (n - 3)", "runtime error: division by zero"),
		("vector<int> v(n, 1 << 30); return std::accumulate(v.begin(), v.end(), 0)", overflow),
		(
			"vector<int> v(n); v.reserve(9); return *std::lower_bound(v.begin(), v.end(), 1)",
			"AddressSanitizer: container-overflow, past the end of a vector$",
		),
		("raise(SIGTRAP); return 1", "AddressSanitizer: TRAP"),
		("int at; if (n > 5) at = 1; return table[at]", r"runtime error: index -\d+ out of bounds"),
		("int next[99]; next[n + 1] = 0; return table[next[n]]", r"runtime error: index -\d+ out"),
	];
	let sandbox = with_faults("my try.cpp", &faults.map(|(body, _)| body));
	let ran = debugged(&sandbox, "my try.cpp", &[]);
	// GCC 11 cannot fill a variable, which the last two need.
	let is_filled =
		sandbox.shell("g++ -ftrivial-auto-var-init=pattern -E -x c /dev/null").count("error") == 0;
	for (k, (_, fault)) in
		faults.iter().enumerate().take(faults.len() - 2 * usize::from(!is_filled))
	{
		ran.has(&format!(r"^RE .*cola/{k}  my try\.cpp:{}(:\d+)?: {fault}", FIRST_LINE + k));
	}
	ran.status(1).has("again:\n.* --debug ").has_exactly(0, "and its line|found nothing\\.");
	ran.has("0 bytes (to the right of|after) global variable 'table'").has_exactly(0, "redzone");

	sandbox.program("a.c", "int main(int count, char **words) {\nreturn count + 2147483647; }");
	let stress = sandbox.run("stress", &["cola", "a.c", "--debug"]);
	stress.status(1).has(r"^RE .*  a\.c:2:\d+: runtime error: signed integer overflow");
}

#[test]
fn it_names_the_line_in_rust_and_java() {
	let sandbox = Sandbox::empty();
	// The second fails inside the library, which has a file of the same name.
	let source = "fn main() { proconio::input!(n: u32); match n {
		0 => print!(\"{}\", n - 4),
		1 => print!(\"{}\", [n, u32::MAX].iter().sum::<u32>()),
		_ => debug_assert!(n > 3) } }";
	sandbox.program("accum.rs", source);
	for n in ["0", "1", "2"] {
		sandbox.case(&format!("{n}.in"), n).case(&format!("{n}.out"), "1");
	}
	let ran = debugged(&sandbox, "accum.rs", &[]);
	ran.status(1).has(r"^RE .*/0  accum\.rs:2:\d+: attempt to subtract with overflow");
	ran.has(r"^RE .*/1  accum\.rs:3:\d+: attempt to add with overflow");
	ran.has(r"^RE .*/2  accum\.rs:4:\d+: assertion failed");

	if has_tool("javac") {
		let sandbox = Sandbox::new();
		let source = "class Main { public static void main(String[] words) {
			assert false; System.out.print(\"2 2 3\"); } }";
		sandbox.program("a.java", source);
		sandbox.run("check", &["cola", "a.java"]).status(0);
		let ran = debugged(&sandbox, "a.java", &[]);
		ran.status(1).has(r"^RE .*  a\.java:2: java.lang.AssertionError$");
	}
}

/// Each program reaches its loop within milliseconds.
#[test]
fn it_names_the_line_of_an_endless_loop() {
	if !has_tool("g++") || !has_tool("python3") {
		return;
	}
	let endless = "volatile int low = 0; while (low < n) low = (low + n) / 2";
	let deaf = format!("signal(SIGABRT, SIG_IGN); {endless}");
	let sandbox = with_faults("a.cpp", &[endless, &deaf]);
	let ran = debugged(&sandbox, "a.cpp", &["--time-limit", "0.5"]);
	ran.status(1).has(r"^TLE .*/0  stopped after 0\.5 s, at a\.cpp:8\b").has("^TLE .*/1  stopped");
	ran.has(r"^Where it was stopped.*\n +a\.cpp:8\b.* in main$");
	ran.has_exactly(0, "ABRT|had printed|found nothing\\.");

	let sandbox = Sandbox::new();
	sandbox.program("é.py", "def f(n):\n\twhile n: n = abs(n)\nf(1)");
	let ran = sandbox.run("check", &["cola", "é.py", "--time-limit", "1"]);
	let offer = ran.status(1).find("an endless loop, and its line:\n(.* --time-limit 1 .*)");
	sandbox.shell(&offer).status(1).has(r"^TLE .* s, at é\.py:2\b").has("line 3 in <module>");
}

#[test]
fn it_shows_conversions_and_says_what_it_cannot_see() {
	if !has_tool("g++") {
		return;
	}
	let lengths = "vector<int> v(n); int length = v.size(); return length - n";
	let narrowing = "long long sum = n; sum <<= 32; int total = sum; printf(\"%d\", total)";
	let sandbox = with_faults("a.cpp", &[lengths, narrowing]);
	let mut command = sandbox.command("check", &["cola", "a.cpp", "--debug", "--case", "1"]);
	let ran = ran(command.env("CXX", "g++ -Werror -Wno-unused-result"));
	ran.status(1).has(r"^Conversions .*\n +a\.cpp:9:\d+: .*long long.*int.*\n\n");
	ran.has(r"^The checks found nothing\. In C\+\+ they cannot see:\n(.*\n)*.* erase$");
}

#[test]
fn a_pass_gets_no_score_or_note_and_a_leak_is_no_fault() {
	if !has_tool("gcc") {
		return;
	}
	let sandbox = Sandbox::with_three_sizes();
	let source = "#include <stdio.h>\n#include <stdlib.h>\nint main() { int n; scanf(\"%d\", &n);
		volatile char *leak = malloc(260 << 20);
		for (int at = 0; n == 1 && at < 260 << 20; at += 4096) leak[at] = 1;
		while (n--) printf(\"A \"); }";
	sandbox.program("a.c", source);
	sandbox.run("check", &["monkeys", "a.c"]).status(0).has("^score: 100").has("memory limit");
	let ran = sandbox.run("check", &["monkeys", "a.c", "--debug"]);
	ran.status(0).has("^3 passed").has_exactly(0, "^(score|set |note)");
	ran.has_exactly(1, "^The checks found nothing. In C they cannot see:$");
}

#[test]
fn a_program_with_its_own_pool_passes() {
	if !has_tool("g++") {
		return;
	}
	let sandbox = Sandbox::new();
	sandbox.case("next.in", "4").case("next.out", "2 2 3");
	// Its addresses are odd, and it has only some forms of the operators.
	let pool = "#include <cstddef>\nstatic char pool[1 << 20]; static std::size_t used = 1;
		void *operator new(std::size_t size) { return pool + (used += size) - size; }
		void *operator new[](std::size_t size) { return operator new(size); }
		void operator delete(void *) noexcept {}";
	let source = "#include <cstdio>\n#include <vector>\n#include <my pool.h>
		int main() { int n; scanf(\"%d\", &n); std::vector<int> v(1); v.push_back(n); v.push_back(2);
		int *volatile array = new int[n]; if (n == 4) delete[] array;
		printf(\"2 %d 3\", v[2]); }";
	sandbox.program("my pool.h", pool);
	sandbox.program("a.cpp", source);
	let mut command = sandbox.command("check", &["cola", "a.cpp", "--debug"]);
	ran(command.env("CPATH", ".")).status(0).has("^2 passed").has("your own operator new");
}

#[test]
fn a_large_local_array_makes_no_program_too_slow() {
	if !has_tool("gcc") {
		return;
	}
	let sandbox = Sandbox::new();
	sandbox.case("my case.in", INPUT.to_string() + &" ".repeat(999));
	// Filling it at each call would write two terabytes.
	let source = "#include <stdio.h>
		int f(int n) { volatile int spare[1 << 20]; spare[n] = n; return spare[n]; }
		int (*volatile call)(int) = f;
		int main() { for (int n = 0; n < 500000; n++) call(n); puts(\"2 2 3\"); }";
	sandbox.program("a.c", source);
	let ran = debugged(&sandbox, "a.c", &["--time-limit", "1.5"]);
	ran.status(0).has("even an unset variable");
}

#[test]
fn it_has_a_longer_time_limit() {
	let sandbox = Sandbox::new();
	let nap = "std::thread::sleep(std::time::Duration::from_millis(3100))";
	sandbox.program("a.rs", &format!("fn main() {{ {nap}; print!(\"2 2 3\") }}"));
	ran(&mut sandbox.script("check", &["cola", "a.rs", "--debug"])).status(0);
	debugged(&sandbox, "a.rs", &["--time-limit", "0.1"])
		.status(1)
		.has("^TLE ")
		.has("endless loop$");
}

#[test]
fn a_failure_offers_it_where_it_can_help() {
	let sandbox = Sandbox::new();
	sandbox.program("a.rs", "fn main() { print!(\"{}\", std::env::args().count() - 2) }");
	for script in ["check", "stress"] {
		let ran = sandbox.run(script, &["cola", "a.rs", "--memory-limit", "20"]);
		let offer = ran.status(1).has("^WA ").find("and its line:\n(.*)");
		sandbox.shell(&offer).status(1).has(r"^RE .*  a\.rs:1:\d+: attempt to subtract");
	}
	sandbox.judged("echo 1", &[]).status(1).has_exactly(0, "--debug");
	sandbox.judged("echo 1", &["--debug"]).status(2).has("--debug needs a source file");
	sandbox.run("stress", &["cola", "--debug"]).status(2).has("--debug needs a source file");
}

/// With a `gcc` that fails if it is given this flag.
fn without(flag: &str, source: &str) -> Ran {
	let sandbox = Sandbox::new();
	let script =
		format!("#!/bin/sh\ncase $* in *{flag}*) set -- \"$@\" -lno-such;; esac\nexec gcc \"$@\"");
	sandbox.program("cc", &script);
	sandbox.program("a.c", source);
	ran(sandbox.command("check", &["cola", "a.c", "--debug"]).env("CC", "./cc"))
}

#[test]
fn missing_sanitizers_are_no_fault_of_the_source() {
	if has_tool("gcc") {
		let ran = without("-fsanitize", "int main() {}");
		ran.status(2).has("sanitizers, which are not installed: .*no-such").has_exactly(0, "^CE ");
	}
}

#[test]
#[cfg(target_os = "linux")]
fn a_flag_that_the_compiler_refuses_is_left_out_and_no_other() {
	// Only with `-no-pie` does a global variable have a small address.
	let source = "#include <stdio.h>\nint global;
		int main() { if ((size_t)&global < 1u << 31) puts(\"2 2 3\"); }";
	if has_tool("gcc") {
		without("-ftrivial-auto-var-init", source).status(0).has("even an unset variable");
	}
}

#[test]
#[cfg(target_os = "linux")]
fn sanitizers_that_cannot_start_are_no_fault_of_the_source() {
	if !has_tool("gcc") {
		return;
	}
	let sandbox = Sandbox::new();
	sandbox.program("a.c", "int main() {}");
	let ran = sandbox.shell("ulimit -v 16000000; it*/scripts/check.sh cola a.c --debug");
	ran.status(2).has("sanitizers .* cannot start .*ulimit -v").has_exactly(0, "^RE ");
}
