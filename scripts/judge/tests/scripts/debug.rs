//! `--debug`: from a failure to the faulty line, and no right program blamed.

use crate::sandbox::{Ran, Sandbox, has_tool, ran};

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

fn fills_locals() -> bool {
	let probe = "g++ -ftrivial-auto-var-init=pattern -E -x c /dev/null";
	Sandbox::empty().shell(probe).count("error") == 0
}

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
		(
			"vector<int> v(n); v.reserve(9); return *v.end(); /* TODO: try an operator new */",
			"AddressSanitizer: container-overflow",
		),
		("return *vector<int>(n).end()", "AddressSanitizer: heap-buffer-overflow"),
		("int *volatile block = new int; delete block; delete block", ".*attempting double-free"),
		("int *volatile nowhere = 0; return *nowhere", "AddressSanitizer: SEGV"),
		("raise(SIGTRAP); return 1", "AddressSanitizer: TRAP"),
		("int at; if (n > 5) at = 1; return table[at]", r"runtime error: index -\d+ out of bounds"),
		("int next[99]; next[n + 1] = 0; return table[next[n]]", r"runtime error: index -\d+ out"),
	];
	let sandbox = with_faults("my try.cpp", &faults.map(|(body, _)| body));
	let ran = debugged(&sandbox, "my try.cpp", &[]);
	// GCC 11 cannot fill a variable, which the last two need.
	let found = faults.len() - if fills_locals() { 0 } else { 2 };
	for (k, (_, fault)) in faults.iter().enumerate().take(found) {
		ran.has(&format!(r"^RE .*cola/{k}  my try\.cpp:{}(:\d+)?: {fault}", FIRST_LINE + k));
	}
	ran.status(1).has("again:\n.* --debug ").has_exactly(0, "and its line|found nothing\\.|heavy");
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
	let deaf = "signal(SIGABRT, SIG_IGN); for (sigset_t none = {}; n;) sigsuspend(&none)";
	// The loop is on line 11, between the thread's start and the `join`.
	let in_a_thread = format!("std::thread worker([n] {{\n{endless};\n}}); worker.join()");
	let sandbox = with_faults("a.cpp", &[endless, deaf, &in_a_thread]);
	let mut command =
		sandbox.command("check", &["cola", "a.cpp", "--debug", "--time-limit", "0.3"]);
	let ran = ran(command.env("CXX", "g++ -pthread -include thread"));
	ran.status(1).has(r"^TLE .*/0  stopped after 0\.3 s, at a\.cpp:8\b").has("^TLE .*/1  stopped");
	ran.has(r"^TLE .*/2  stopped after 0\.3 s, at a\.cpp:11\b");
	ran.has(r"^Where it was stopped.*\n +a\.cpp:8\b.* in main$");
	ran.has_exactly(0, "ABRT|had printed|found nothing\\.");

	let sandbox = Sandbox::new();
	sandbox.program("é.py", "def f(n):\n\twhile n: n = abs(n)\nf(1)");
	let ran = sandbox.run("check", &["cola", "é.py", "--time-limit", "0.3"]);
	let offer = ran.status(1).find("an endless loop, and its line:\n(.* --time-limit 0\\.3 .*)");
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
	ran.has("freopen").has("sync_with_stdio");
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
	sandbox.run("check", &["monkeys", "a.c"]).status(1).has("^score: 0").has("^MLE ");
	let ran = sandbox.run("check", &["monkeys", "a.c", "--debug"]);
	ran.status(0).has("^3 passed").has_exactly(0, "^(score|set |note)");
	ran.has_exactly(1, "^The checks found nothing. In C they cannot see:$");
}

#[test]
fn what_works_on_every_judge_passes() {
	if !has_tool("g++") {
		return;
	}
	let sandbox = Sandbox::new();
	let source = "#include <algorithm>\n#include <cstdio>\n#include <string>\n#include <vector>
		struct Table { static const int TOP = 8; };
		struct Person { std::string name; bool has_gone; };
		int main(int one, char **) {
			double none[one - 1];
			Person person; person.name = \"2 2 3\";
			std::vector<Person> all; all.push_back(person);
			if (std::min(one, Table::TOP)) puts(all[0].name.c_str()); }";
	sandbox.program("a.cpp", source);
	debugged(&sandbox, "a.cpp", &[]).status(0).has_exactly(0, "heavy");
}

#[test]
fn a_pool_passes_and_its_own_faults_are_named() {
	if !has_tool("g++") {
		return;
	}
	let sandbox = with_faults(
		"a.cpp",
		&[
			"delete[] new_array(n); puts(\"1\")",
			// The pool's next address is odd.
			"operator new(1); vector<int> v(n); v.push_back(1); printf(\"%d\", v[n])",
			"delete[] new_array(n); return n + 2147483647",
			"vector<long> v; while (n) v.push_back(n)",
			"int *volatile block = (int *)malloc(16); free(block + 1)",
			// To the sanitizer, the bytes before the second block say that it has been freed.
			"std::fill_n((char *)new_array(16), 64, 3); delete[] new_array(n); puts(\"1\")",
			// The sanitizer marks eight bytes at a time, so the vector's spare room covers the next block.
			"vector<int> v; v.reserve(3); v.push_back(n); printf(\"%d\", *new_array(1) + 1)",
		],
	);
	let pool = "#include <cstdlib>\nalignas(16) static char pool[1 << 12]; static std::size_t used;
		void *operator new(std::size_t size) { return pool + (used += size) - size; }
		void *operator new[](std::size_t size) { return operator new(size); }
		void operator delete(void *) noexcept {}
		int *(*volatile new_array)(int) = [](int n) { return new int[n]; };";
	sandbox.program("pool.h", pool);
	let mut command = sandbox.command("check", &["cola", "a.cpp", "--debug"]);
	let ran = ran(command.env("CXX", "g++ -include pool.h"));
	ran.has(r"^AC .*/0  the heavy checks were left out; with them: a\.cpp:8\b");
	ran.has(r"^AC .*/1\b").has(r"^AC .*/5\b").has(r"^AC .*/6\b");
	ran.has(r"^RE .*/2  a\.cpp:10:\d+: runtime error: signed integer overflow");
	ran.has(r"^RE .*/3  a\.cpp:11\b.*AddressSanitizer").has(r"^RE .*/4 .* a\.cpp:12\b");
	ran.has_exactly(1, r"^note: a run did without the heavy checks \(first in cola/0\)");
}

#[test]
fn a_large_local_array_is_no_fault_and_costs_no_later_case_its_checks() {
	if !has_tool("g++") {
		return;
	}
	// Filling the first array at each turn would write two terabytes.
	let slow = "for (int i = 0; i < 500000; i++) { char spare[1 << 22]; sprintf(spare, \"1\"); \
		if (i == 0) puts(spare); }";
	let large = "[] { char spare[200 << 20]; sprintf(spare, \"1\"); puts(spare); }()";
	let unset = "int at; if (n > 5) at = 1; return table[at]";
	let sandbox = with_faults("a.cpp", &[slow, large, unset]);
	sandbox.program("cc", "#!/bin/sh\necho \"$*\" >> builds; exec g++ \"$@\"");
	let options = ["cola", "a.cpp", "--debug", "--time-limit", "1.5", "--memory-limit", "128"];
	let ran = ran(sandbox.command("check", &options).env("CXX", "./cc"));
	ran.has(
		r"^AC .*/0  the heavy checks were left out; with them: stopped after 1\.5 s, at a\.cpp:8",
	);
	sandbox.shell("cat builds").has_exactly(2, r"/a\.cpp ");
	if !fills_locals() {
		return;
	}
	ran.has(r"^AC .*/1  the heavy checks were left out; with them: over 128 MiB, at a\.cpp:9");
	ran.has(r"^RE .*/2  a\.cpp:10:\d+: runtime error: index -\d+ out of bounds");
}

#[test]
fn a_second_run_has_the_limits_of_the_first() {
	if !has_tool("gcc") {
		return;
	}
	let sandbox = Sandbox::new();
	// The sanitizer objects at once. The nap is longer than the statement allows.
	let source = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>
		char pool[64], *volatile foreign = pool + 32; int main() {
		#ifdef __SANITIZE_ADDRESS__\nfree(foreign);\n#endif\nusleep(1100000); puts(\"2 2 3\"); }";
	sandbox.program("a.c", source);
	let ran = ran(sandbox.without_options("check").args(["cola", "a.c", "--debug"]));
	ran.status(0).has("^AC .*the heavy checks were left out");
}

#[test]
fn a_deep_recursion_passes_and_an_endless_one_gets_its_line() {
	if !has_tool("g++") {
		return;
	}
	// Each local variable gets a margin, which makes a call several times as large.
	let source = "#include <cstdio>\nvoid (*volatile use)(char *) = [](char *) {};
		#define LOCALS { char a, b, c, d; use(&a); use(&b); use(&c); use(&d); }
		int f(int n) { LOCALS LOCALS LOCALS LOCALS return n ? f(n - 1) ^ n : 0; }
		int main() { int n; scanf(\"%d\", &n); printf(\"%d\", f(n)); }";
	let sandbox = Sandbox::empty();
	sandbox.program("a.cpp", source);
	sandbox.pair("cola/deep", "1000000", "1000000").pair("cola/endless", "-1", "0");
	let ran = debugged(&sandbox, "a.cpp", &[]);
	ran.has("^AC .*/deep  the heavy checks were left out; with them: .*stack-overflow$");
	ran.has(r"^RE .*/endless  a\.cpp:4\b.*stack-overflow").has_exactly(0, "found nothing\\.");
}

#[test]
fn the_second_run_gives_the_verdict_and_the_line_tells_of_the_first() {
	if !has_tool("gcc") {
		return;
	}
	// Only the heavy checks object to the `free`. A small stack is full long before the limit, which
	// then comes in the middle of the report.
	let source =
		"#include <stdio.h>\n#include <stdlib.h>\n#include <sys/resource.h>\n#include <unistd.h>
		char pool[64], *volatile foreign = pool + 32, *volatile nowhere; int letter;
		void __asan_on_error(void) { if (letter == 'r') usleep(900000); }
		int f(volatile int n) { return f(n + 1) + n; }
		int main() { letter = getchar();
			if (letter == 'r') { setrlimit(RLIMIT_STACK, &(struct rlimit){1 << 20, 1 << 20}); return f(0); }
			#ifdef __SANITIZE_ADDRESS__\nfree(foreign);\n#endif
			return letter == 'c' ? *nowhere : pause(); }";
	let sandbox = Sandbox::empty();
	sandbox.program("a.c", source);
	for name in ["crash", "hang", "recursion"] {
		sandbox.pair(&format!("cola/{name}"), name, "1");
	}
	let ran = debugged(&sandbox, "a.c", &["--time-limit", "0.5"]);
	let first = "; the heavy checks were left out; with them:";
	ran.has(&format!(r"^RE .*/crash  status 139 \(SIGSEGV\){first} .*attempting free"));
	ran.has(&format!("^TLE .*/hang  stopped after .*{first} .*attempting free"));
	// A limit does not cut off a report that has begun. In an endless recursion on Monkeys, the stack is
	// full just as the memory limit is reached.
	let stopped = r"stopped after 0\.5 s, at a\.c:7\b";
	ran.has(&format!(r"^RE .*/recursion  status 139 \(SIGSEGV\){first} {stopped}"));
}

#[test]
fn it_has_a_longer_time_limit() {
	let sandbox = Sandbox::new();
	let nap = "std::thread::sleep(std::time::Duration::from_millis(1100))";
	sandbox.program("a.rs", &format!("fn main() {{ {nap}; print!(\"2 2 3\") }}"));
	ran(sandbox.without_options("check").args(["cola", "a.rs", "--debug"])).status(0);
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
}

#[test]
fn debug_without_a_source_file_says_what_to_give() {
	let sandbox = Sandbox::new();
	let command = sandbox.judged("echo 1", &["--debug"]);
	command.status(2).has("--debug needs a source file .* checks to a --solver command$");
	let no_crate = sandbox.run("check", &["--debug"]);
	no_crate.status(2).has(r"--debug needs a source file .* give its crate and its main\.rs$");
	let ours = sandbox.run("stress", &["cola", "--debug"]);
	ours.status(2).has(r"--debug needs a source file .* give .*/cola/src/main\.rs");
}

/// With a `gcc` that fails if it is given this flag.
fn without(flag: &str, source: &str) -> Ran {
	let sandbox = Sandbox::new();
	let script =
		format!("#!/bin/sh\ncase $* in *{flag}*) set -- \"$@\" -fno-such;; esac\nexec gcc \"$@\"");
	sandbox.program("cc", &script);
	sandbox.program("a.c", source);
	ran(sandbox.command("check", &["cola", "a.c", "--debug"]).env("CC", "./cc"))
}

#[test]
fn missing_sanitizers_are_no_fault_of_the_source() {
	if has_tool("gcc") {
		let ran = without("-fsanitize", "int main() {}");
		ran.status(2)
			.has("a build with the sanitizers of --debug failed: .*no-such")
			.has_exactly(0, "^CE ");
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
