//! How judges build and run each language.

use std::path::Path;

use regex_lite::Regex;

/// A language's extensions, the command that builds it, and the command that runs it.
///
/// Both run in a folder that holds only a copy of the source. They may name its `{file}`, Java's main
/// `{class}`, the workspace's build of `{proconio}` with its `{libraries}`, and the memory limit in
/// `{mebibytes}`. A word whose value is missing is left out. Java and Node ignore the system's stack
/// limit, so they are told of it. With reserved pages, which Java 8 does not know, an overflow would
/// take Java long enough for TLE.
const LANGUAGES: &[[&str; 3]] = &[
	["c", "gcc -O2 -std=gnu17 -DONLINE_JUDGE {file} -o main -lm", "./main"],
	["cpp cc cxx C", "g++ -O2 -std=gnu++20 -DONLINE_JUDGE {file} -o main", "./main"],
	[
		"rs",
		"rustc -O --edition 2021 --cfg ONLINE_JUDGE --crate-name main {file} \
		--extern proconio={proconio} -L dependency={libraries}",
		"./main",
	],
	[
		"java",
		"javac -encoding UTF-8 -d . {file}",
		"java -XX:+UseSerialGC -Xss128m -Xmx{mebibytes}m -DONLINE_JUDGE=true \
		-XX:+IgnoreUnrecognizedVMOptions -XX:StackReservedPages=0 -cp . {class}",
	],
	["py", "python3 -I -m py_compile {file}", "python3 {file}"],
	["js mjs cjs", "node --check {file}", "node --stack-size=250000 {file}"],
];

/// To build the file, and to run it.
pub fn commands(file: &Path) -> Option<[&'static str; 2]> {
	let extension = file.extension()?;
	let row = LANGUAGES.iter().find(|[known, ..]| known.split(' ').any(|it| it == extension));
	row.map(|&[_, build, run]| [build, run])
}

/// The name that a Java file must have, and the class to start, with its package.
pub fn java_names(source: &str) -> (String, String) {
	// Comments and literals are single tokens, so that nothing in them counts.
	let token =
		r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[^\s{}();<"'/]+|[{};]"#;
	let token = Regex::new(token).expect("the pattern is valid");
	let words: Vec<_> =
		token.find_iter(source).map(|it| it.as_str()).filter(|it| !it.starts_with('/')).collect();
	let (mut package, mut class, mut public, mut main) = (String::new(), "Main", None, None);
	let (mut depth, mut is_public) = (0, false);
	for pair in words.windows(2) {
		match (depth, pair[0], pair[1]) {
			(_, "{", _) => depth += 1,
			(_, "}", _) => depth -= 1,
			(0, "package", name) => package = format!("{name}."),
			(0, "public", _) => is_public = true,
			(0, "class" | "interface" | "enum" | "record", name) => {
				class = name;
				public = public.or(is_public.then_some(name));
			}
			(1, "void", "main") if main.is_none() || public == Some(class) => main = Some(class),
			_ => {}
		}
	}
	let main = main.or(public).unwrap_or(class);
	(format!("{}.java", public.unwrap_or(main)), package + main)
}
