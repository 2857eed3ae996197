//! What a Java source must be called, and which of its classes to start.

use regex_lite::Regex;

pub struct Names {
	pub file: String,
	/// The class to start, with its package.
	pub class: String,
}

/// A class that is not inside another.
struct Class<'a> {
	name: &'a str,
	is_public: bool,
	has_main: bool,
}

struct Outline<'a> {
	/// Such as `a.b.`, or empty.
	package_prefix: String,
	classes: Vec<Class<'a>>,
}

/// `typed` is the name of the user's file, without its extension.
pub fn names(source: &str, typed: &str) -> Names {
	let Outline { package_prefix, classes } = outline(source);
	let public = classes.iter().find(|class| class.is_public);
	let runnable = classes.iter().filter(|class| class.has_main);
	// The first of the least, and `false` is less than `true`.
	let main = runnable.min_by_key(|it| (!it.is_public, it.name != typed, it.name != "Main"));
	let main = main.or(public).or(classes.last()).map_or("Main", |class| class.name);
	let stem = public.map_or(main, |class| class.name);
	Names { file: format!("{stem}.java"), class: package_prefix + main }
}

fn outline(source: &str) -> Outline<'_> {
	let mut outline = Outline { package_prefix: String::new(), classes: Vec::new() };
	let mut depth = 0;
	let mut is_public = false;
	for pair in tokens(source).windows(2) {
		match (depth, pair[0], pair[1]) {
			(_, "{", _) => depth += 1,
			(_, "}", _) => depth -= 1,
			(0, "package", name) => outline.package_prefix = format!("{name}."),
			(0, "public", _) => is_public = true,
			(0, "class" | "interface" | "enum" | "record", name) => {
				outline.classes.push(Class { name, is_public, has_main: false });
				is_public = false;
			}
			(1, "void", "main") => {
				if let Some(class) = outline.classes.last_mut() {
					class.has_main = true;
				}
			}
			_ => {}
		}
	}
	outline
}

/// Comments are left out. A literal is a single token, so that nothing in it counts.
fn tokens(source: &str) -> Vec<&str> {
	let token = r#"(?s)//[^\r\n]*|/\*.*?\*/|"""(\\.|[^\\])*?"""|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[^\s{}();<"'/]+|[{};]"#;
	let token = Regex::new(token).expect("the pattern is valid");
	token.find_iter(source).map(|it| it.as_str()).filter(|it| !it.starts_with('/')).collect()
}

#[cfg(test)]
mod tests {
	use super::*;

	/// In a source, `MAIN` stands for the body of a class that can be started.
	#[test]
	fn the_file_and_the_class_are_those_that_are_meant() {
		for (source, file, class) in [
			("class Helper MAIN class Main MAIN", "Main", "Main"),
			("class Main MAIN class Mine MAIN", "Mine", "Mine"),
			("class Mine MAIN public class Other MAIN", "Other", "Other"),
			("class Main MAIN public final class Other<T> MAIN", "Other", "Other"),
			("class First MAIN class Second MAIN", "First", "First"),
			("public class Main {} class Other MAIN", "Main", "Other"),
			("class Outer { public class Inner MAIN } record Other() MAIN", "Other", "Other"),
			("package a.b; public interface Deep MAIN", "Deep", "a.b.Deep"),
			("/* public class No { */ class A MAIN // public class Nor", "A", "A"),
			("// public class No\rpublic class A MAIN\r", "A", "A"),
			("// public class No\r\npublic class A MAIN\r\n", "A", "A"),
			(r#"class B { char c = '{'; String s = "{\"{"; } class A MAIN"#, "A", "A"),
			("class B { String s = \"\"\"\n\\\"\"\"{\n\"\"\"; } class A MAIN", "A", "A"),
			("", "Main", "Main"),
		] {
			let text = source.replace("MAIN", "{ public static void main(String[] words) {} }");
			let found = names(&text, "Mine");
			assert_eq!((found.file, &found.class[..]), (format!("{file}.java"), class), "{source}");
		}
	}
}
