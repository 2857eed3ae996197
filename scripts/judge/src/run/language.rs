//! How judges build and run each language.

use std::path::Path;

/// Both commands run in a folder that holds only a copy of the source. They may name its `{file}`,
/// Java's main `{class}`, the workspace's build of `{proconio}` with its `{libraries}`, and the memory
/// limit in `{mebibytes}`. A word whose value is missing is left out.
pub struct Language {
	extensions: &'static [&'static str],
	pub naming: Naming,
	pub build: &'static str,
	pub run: &'static str,
	/// It is told the memory limit, which then holds for its heap and not for its process.
	pub limits_its_heap: bool,
}

/// What the copy of the source must be called.
pub enum Naming {
	Any,
	AfterItsClass,
}

const LANGUAGES: &[Language] = &[
	Language {
		extensions: &["c"],
		naming: Naming::Any,
		build: "gcc -O2 -std=gnu17 -DONLINE_JUDGE {file} -o main -lm",
		run: "./main",
		limits_its_heap: false,
	},
	Language {
		extensions: &["cpp", "cc", "cxx", "C"],
		naming: Naming::Any,
		build: "g++ -O2 -std=gnu++20 -DONLINE_JUDGE {file} -o main",
		run: "./main",
		limits_its_heap: false,
	},
	Language {
		extensions: &["rs"],
		naming: Naming::Any,
		build: "rustc -O --edition 2021 --cfg ONLINE_JUDGE --crate-name main {file} \
			--extern proconio={proconio} -L dependency={libraries}",
		run: "./main",
		limits_its_heap: false,
	},
	// Java and Node ignore the system's stack limit, so they are told of it. With reserved pages, which
	// Java 8 does not know, an overflow would take Java long enough for TLE.
	Language {
		extensions: &["java"],
		naming: Naming::AfterItsClass,
		build: "javac -encoding UTF-8 -d . {file}",
		run: "java -XX:+UseSerialGC -Xss128m -Xmx{mebibytes}m -DONLINE_JUDGE=true \
			-XX:+IgnoreUnrecognizedVMOptions -XX:StackReservedPages=0 -cp . {class}",
		limits_its_heap: true,
	},
	Language {
		extensions: &["js", "mjs", "cjs"],
		naming: Naming::Any,
		build: "node --check {file}",
		run: "node --stack-size=250000 {file}",
		limits_its_heap: false,
	},
	Language {
		extensions: &["py"],
		naming: Naming::Any,
		build: "python3 -I -m py_compile {file}",
		run: "python3 {file}",
		limits_its_heap: false,
	},
];

impl Language {
	pub fn of(file: &Path) -> Option<&'static Language> {
		let extension = file.extension()?.to_str()?;
		LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
	}
}
