//! How judges build and run each language.

use std::path::Path;

use super::checks::{self, Checks};

/// A language's two commands. `build` runs in the user's directory, and `run` in the run folder, which
/// holds all that was built. They may have these placeholders:
///
/// - `{compiler}`, the user's `{flags}` for it, and the `{runtime}`: see `tools.rs`;
/// - the `{folder}` that holds only a copy of the source, and the name of that `{file}`;
/// - Java's main `{class}` and its `{classpath}`;
/// - the workspace's build of `{proconio}`, and the folders of its `{libraries}`;
/// - the memory limit in `{mebibytes}`, and the `{stack}` in KiB;
/// - the `{standard}`, and the `{checks}` of `--debug`.
pub struct Language {
	pub name: &'static str,
	pub extensions: &'static [&'static str],
	pub naming: Naming,
	pub compiler: Option<Compiler>,
	pub runtime: Option<Runtime>,
	/// The first that builds a file is used. A language without a choice has `NO_CHOICE`.
	pub standards: &'static [Standard],
	pub build: &'static str,
	pub run: &'static str,
	pub checks: Checks,
	/// A source that any working compiler builds.
	pub smallest: &'static str,
	/// It is told the memory limit, which then holds for its heap and not for its process.
	pub limits_its_heap: bool,
}

#[derive(Clone, Copy)]
pub struct Standard {
	/// What the compiler calls it.
	pub value: &'static str,
	/// What a person calls it.
	pub name: &'static str,
}

const NO_CHOICE: &[Standard] = &[Standard { value: "", name: "" }];

pub struct Compiler {
	pub usual: &'static str,
	/// The environment variable that chooses another.
	pub variable: &'static str,
}

/// How to ask a runtime where it is.
pub struct Runtime {
	/// A command that prints lines of `NAME = VALUE`, its environment among them if it can.
	pub question: &'static [&'static str],
	/// The value of this name, followed by `path_below`, is the runtime's path.
	pub path_name: &'static str,
	pub path_below: &'static str,
}

/// What the copy of the source must be called.
pub enum Naming {
	Any,
	WithLowerCaseExtension,
	AfterItsClass,
}

const LANGUAGES: &[Language] = &[
	Language {
		name: "C",
		extensions: &["c"],
		naming: Naming::Any,
		compiler: Some(Compiler { usual: "gcc", variable: "CC" }),
		runtime: None,
		standards: &[Standard { value: "gnu17", name: "C17" }],
		build: "{compiler} -O2 -std={standard} -Wall -Wno-unused -DONLINE_JUDGE {checks} {flags} \
			{folder}/{file} -o {folder}/main -lm",
		run: "./main",
		checks: checks::C,
		smallest: "int main(void) {}",
		limits_its_heap: false,
	},
	Language {
		name: "C++",
		extensions: &["cpp", "cc", "cxx", "c++", "C"],
		naming: Naming::Any,
		compiler: Some(Compiler { usual: "g++", variable: "CXX" }),
		runtime: None,
		standards: &[
			Standard { value: "gnu++20", name: "C++20" },
			Standard { value: "gnu++17", name: "C++17" },
		],
		build: "{compiler} -O2 -std={standard} -Wall -Wno-unused -Wno-sign-compare -DONLINE_JUDGE \
			{checks} {flags} -x c++ {folder}/{file} -o {folder}/main",
		run: "./main",
		checks: checks::CPP,
		smallest: "int main() {}",
		limits_its_heap: false,
	},
	Language {
		name: "Rust",
		extensions: &["rs"],
		naming: Naming::Any,
		// Cargo obeys the same variable, and proconio suits only the compiler that built it.
		compiler: Some(Compiler { usual: "rustc", variable: "RUSTC" }),
		runtime: None,
		standards: &[
			Standard { value: "2021", name: "Rust edition 2021" },
			Standard { value: "2024", name: "Rust edition 2024" },
		],
		build: "{compiler} -O --edition {standard} --cfg ONLINE_JUDGE --crate-name main {checks} \
			{folder}/{file} --out-dir {folder} --extern proconio={proconio} -Ldependency={libraries}",
		run: "./main",
		checks: checks::RUST,
		smallest: "fn main() {}",
		limits_its_heap: false,
	},
	// Java and Node ignore the system's stack limit, so they are told of it. With reserved pages, which
	// Java 8 does not know, an overflow would take Java long enough for TLE. Its performance data is a
	// file in /tmp, which stays there if Java is killed. With `NewRatio`, a program's data can count on five
	// sixths of the heap, and not just two thirds. At 15, programs that allocate much get 10 to 45% slower.
	// A run of javac is too short to gain from the optimising compiler.
	Language {
		name: "Java",
		extensions: &["java"],
		naming: Naming::AfterItsClass,
		compiler: None,
		runtime: Some(Runtime {
			question: &["java", "-XX:-UsePerfData", "-XshowSettings:properties", "-version"],
			path_name: "java.home",
			path_below: "/bin/java",
		}),
		standards: NO_CHOICE,
		build: "javac -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -cp {classpath} \
			-d {folder} {folder}/{file}",
		run: "{runtime} -XX:+UseSerialGC -XX:-UsePerfData -Xss128m -Xmx{mebibytes}m -XX:NewRatio=5 \
			-DONLINE_JUDGE=true -XX:+IgnoreUnrecognizedVMOptions -XX:StackReservedPages=0 {checks} \
			-cp {classpath} {class}",
		checks: checks::JAVA,
		smallest: "class Main {}",
		limits_its_heap: true,
	},
	Language {
		name: "JavaScript",
		extensions: &["js", "mjs", "cjs"],
		naming: Naming::WithLowerCaseExtension,
		compiler: None,
		runtime: Some(Runtime {
			question: &[
				"node",
				"-p",
				"Object.entries({ ...process.env, executable: process.execPath })
					.map(pair => pair.join(' = ')).join('\\n')",
			],
			path_name: "executable",
			path_below: "",
		}),
		standards: NO_CHOICE,
		build: "{runtime} --check {folder}/{file}",
		// Node 24 would size its young generation by the machine's memory. This is the size before that.
		run: "{runtime} --stack-size={stack} --max-semi-space-size=16 -- {file}",
		checks: checks::JAVASCRIPT,
		smallest: "",
		limits_its_heap: false,
	},
	Language {
		name: "Python",
		extensions: &["py", "py3"],
		naming: Naming::Any,
		compiler: None,
		runtime: Some(Runtime {
			question: &[
				"python3",
				"-c",
				"import os, sys\n\
				for pair in dict(os.environ, executable=sys.executable).items(): print('%s = %s' % pair)",
			],
			path_name: "executable",
			path_below: "",
		}),
		standards: NO_CHOICE,
		build: "{runtime} -I -m py_compile {folder}/{file}",
		run: "{runtime} {checks} -- {file}",
		checks: checks::PYTHON,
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
