//! How judges build and run each language.

use std::path::Path;

use regex_lite::Regex;

/// Both commands run in a folder that holds only a copy of the source. They may name its `{file}`,
/// Java's main `{class}`, the workspace's build of `{proconio}` with its `{libraries}`, and the
/// memory limit in `{mebibytes}`. A word whose value is missing is left out.
pub struct Language {
	pub extensions: &'static [&'static str],
	pub build: &'static str,
	pub run: &'static str,
	/// What a runtime prints at the memory limit, if it holds its heap to the limit by itself.
	pub heap_is_full: Option<&'static str>,
}

const NATIVE: Language = Language { extensions: &[], build: "", run: "./main", heap_is_full: None };

/// Java and Node ignore the system's stack limit, so they are told of it.
const LANGUAGES: &[Language] = &[
	Language {
		extensions: &["c"],
		build: "gcc -O2 -std=gnu17 -DONLINE_JUDGE {file} -o main -lm",
		..NATIVE
	},
	Language {
		extensions: &["cpp", "cc", "cxx", "C"],
		build: "g++ -O2 -std=gnu++20 -DONLINE_JUDGE {file} -o main",
		..NATIVE
	},
	Language {
		extensions: &["rs"],
		build: "rustc -O --edition 2021 --cfg ONLINE_JUDGE --crate-name main {file} \
			--extern proconio={proconio} -L dependency={libraries}",
		..NATIVE
	},
	Language {
		extensions: &["java"],
		build: "javac -encoding UTF-8 -d . {file}",
		run: "java -XX:+UseSerialGC -XX:-UsePerfData -Xss256m -Xmx{mebibytes}m \
			-DONLINE_JUDGE=true -cp . {class}",
		heap_is_full: Some("OutOfMemoryError"),
	},
	Language {
		extensions: &["py"],
		build: "python3 -I -m py_compile {file}",
		run: "python3 {file}",
		..NATIVE
	},
	Language {
		extensions: &["js", "mjs", "cjs"],
		build: "node --check {file}",
		run: "node --stack-size=250000 {file}",
		..NATIVE
	},
];

impl Language {
	pub fn of(file: &Path) -> Option<&'static Language> {
		let extension = file.extension()?.to_str()?;
		LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
	}

	pub fn known() -> String {
		LANGUAGES.iter().map(|it| format!(".{}", it.extensions[0])).collect::<Vec<_>>().join(" ")
	}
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
