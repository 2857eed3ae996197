//! How judges build and run each language.

use std::path::Path;

/// Both commands run in a folder that holds only a copy of the source. They may name its `{file}`,
/// Java's main `{class}`, the workspace's build of `{proconio}` with its `{libraries}`, the memory
/// limit in `{mebibytes}`, and the `{stack}` in KiB. A word whose value is missing is left out.
/// `{checks}` is where those words go, for `--debug`.
pub struct Language {
	extensions: &'static [&'static str],
	pub naming: Naming,
	/// The environment variable that replaces the first word of `build`.
	pub compiler_variable: Option<&'static str>,
	pub build: &'static str,
	pub run: &'static str,
	pub checks: &'static str,
	/// Whether an overflow or a bad index can pass unseen without them.
	pub needs_checks: bool,
	/// A source that any working compiler builds.
	pub smallest: &'static str,
	/// It is told the memory limit, which then holds for its heap and not for its process.
	pub limits_its_heap: bool,
}

/// What the copy of the source must be called.
pub enum Naming {
	Any,
	WithLowerCaseExtension,
	AfterItsClass,
}

const LANGUAGES: &[Language] = &[
	Language {
		extensions: &["c"],
		naming: Naming::Any,
		compiler_variable: Some("CC"),
		build: "gcc -O2 -std=gnu17 -Wall -Wno-unused -DONLINE_JUDGE {checks} {file} -o main -lm",
		run: "./main",
		checks: "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all",
		needs_checks: true,
		smallest: "int main(void) {}",
		limits_its_heap: false,
	},
	Language {
		extensions: &["cpp", "cc", "cxx", "c++", "C"],
		naming: Naming::Any,
		compiler_variable: Some("CXX"),
		build: "g++ -O2 -std=gnu++20 -Wall -Wno-unused -Wno-sign-compare -DONLINE_JUDGE {checks} \
			-x c++ {file} -o main",
		run: "./main",
		// Not `_GLIBCXX_DEBUG`, with which a binary search takes linear time.
		checks: "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS \
			-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
		needs_checks: true,
		smallest: "int main() {}",
		limits_its_heap: false,
	},
	Language {
		extensions: &["rs"],
		naming: Naming::Any,
		compiler_variable: None,
		build: "rustc -O --edition 2021 --cfg ONLINE_JUDGE --crate-name main {checks} {file} \
			--extern proconio={proconio} -L dependency={libraries}",
		run: "./main",
		checks: "-g -C overflow-checks -C debug-assertions",
		needs_checks: true,
		smallest: "fn main() {}",
		limits_its_heap: false,
	},
	// Java and Node ignore the system's stack limit, so they are told of it. With reserved pages, which
	// Java 8 does not know, an overflow would take Java long enough for TLE. Its performance data is a
	// file in /tmp, which stays there if Java is killed.
	Language {
		extensions: &["java"],
		naming: Naming::AfterItsClass,
		compiler_variable: None,
		build: "javac -J-XX:-UsePerfData -encoding UTF-8 -d . {file}",
		run: "java -XX:+UseSerialGC -XX:-UsePerfData -Xss128m -Xmx{mebibytes}m -DONLINE_JUDGE=true \
			-XX:+IgnoreUnrecognizedVMOptions -XX:StackReservedPages=0 {checks} -cp . {class}",
		checks: "-ea",
		needs_checks: false,
		smallest: "class Main {}",
		limits_its_heap: true,
	},
	Language {
		extensions: &["js", "mjs", "cjs"],
		naming: Naming::WithLowerCaseExtension,
		compiler_variable: None,
		build: "node --check {file}",
		run: "node --stack-size={stack} {file}",
		checks: "",
		needs_checks: false,
		smallest: "",
		limits_its_heap: false,
	},
	Language {
		extensions: &["py", "py3"],
		naming: Naming::Any,
		compiler_variable: None,
		build: "python3 -I -m py_compile {file}",
		run: "python3 {file}",
		checks: "",
		needs_checks: false,
		smallest: "",
		limits_its_heap: false,
	},
];

impl Language {
	/// Letter case matters only where the table says so, as between `.c` and `.C`.
	pub fn of(file: &Path) -> Option<&'static Language> {
		let with = |extension: &str| LANGUAGES.iter().find(|it| it.extensions.contains(&extension));
		let extension = file.extension()?.to_str()?;
		with(extension).or_else(|| with(&extension.to_lowercase()))
	}
}
