//! A project that a test may change, in an awkward path, run from another directory.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs, thread};

use regex_lite::Regex;
use rustix::process::{self, Pid, Signal};
use serde_json::json;
use tempfile::TempDir;

pub use crate::has_tool::has_tool;

pub const CRATES: [&str; 3] = ["cola", "uno-cards", "monkeys"];
pub const INPUT: &str = "3 3 2\nWEW\n2 0 1\n";

pub fn repository() -> &'static Path {
	Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The workspace's target folder, with everything built. Sandboxes share it, to build nothing.
pub static TARGET: LazyLock<PathBuf> = LazyLock::new(|| {
	LazyLock::force(&RECORDINGS);
	target_folder().into()
});

/// What each subcommand of cargo prints for the whole workspace.
static RECORDINGS: LazyLock<[(&str, String); 3]> = LazyLock::new(|| {
	let cargo = |arguments: &str| printed_by("cargo", arguments);
	let metadata = cargo("metadata --no-deps --format-version 1");
	let examples = ["generate", "reference", "validate", "explain", "mistake"];
	let examples = examples.map(|role| format!("--example=*-{role}")).join(" ");
	let build = cargo(&format!("build --locked --release {examples} --message-format=json"));
	// The solvers are the judge's own builds, which any other would replace.
	printed_by(env!("CARGO_BIN_EXE_judge"), ". bash check.sh check --case sample --time-limit 600");
	let solvers = CRATES.map(|name| built(name, &target_folder().join("release").join(name)));
	let judge = built("judge", Path::new(env!("CARGO_BIN_EXE_judge")));
	[("metadata", metadata), ("build", build + &judge), ("rustc", solvers.concat())]
});

/// Cargo's message for a program that it has built.
fn built(name: &str, path: &Path) -> String {
	format!("{}\n", json!({ "target": { "name": name }, "executable": path }))
}

fn printed_by(program: &str, arguments: &str) -> String {
	let mut command = Command::new(program);
	command.args(arguments.split(' ')).current_dir(repository());
	let output = command.env("CARGO_TARGET_DIR", target_folder()).output().unwrap();
	assert!(output.status.success(), "{}", Ran::from(output).text);
	String::from_utf8(output.stdout).unwrap()
}

fn target_folder() -> &'static Path {
	let inside = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
	if inside.ends_with("judge") { inside.parent().unwrap() } else { inside }
}

pub fn example(name: &str) -> PathBuf {
	TARGET.join("release/examples").join(name)
}

pub fn quoted(path: impl AsRef<Path>) -> String {
	shlex::try_quote(path.as_ref().to_str().unwrap()).unwrap().into()
}

pub fn planted(name: &str, mistake: &str) -> String {
	format!("{} {mistake}", quoted(example(&format!("{name}-mistake"))))
}

#[track_caller]
pub fn assert_gone(pid: Pid) {
	// Except on Linux, it is for the system to collect what the judge has killed.
	let patience = if cfg!(target_os = "linux") { 0 } else { 1000 };
	thread::sleep(Duration::from_millis(patience));
	let is_alive = process::kill_process(pid, Signal::KILL).is_ok();
	assert!(!is_alive, "{pid:?} survived");
}

/// Waits for what another process is about to do.
#[track_caller]
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
	for _ in 0..60_000 {
		if is_so() {
			return;
		}
		thread::sleep(Duration::from_millis(2));
	}
	panic!("it never happened that {what}");
}

pub struct Sandbox {
	folder: TempDir,
	pub root: PathBuf,
}

impl Sandbox {
	/// With no cases.
	pub fn empty() -> Sandbox {
		let folder = TempDir::new().unwrap();
		let root = folder.path().canonicalize().unwrap().join("it's a copy");
		fs::create_dir_all(root.join("scripts/lib")).unwrap();
		let scripts = repository().join("scripts").read_dir().unwrap().map(|it| it.unwrap().path());
		for script in scripts.filter(|path| path.extension() == Some("sh".as_ref())) {
			fs::copy(&script, root.join("scripts").join(script.file_name().unwrap())).unwrap();
		}
		for file in ["Cargo.toml", "Cargo.lock", "scripts/lib/common.sh"] {
			fs::copy(repository().join(file), root.join(file)).unwrap();
		}
		for entry in CRATES.into_iter().chain(["scripts/judge", "scripts/support"]) {
			symlink(repository().join(entry), root.join(entry)).unwrap();
		}
		fs::create_dir(folder.path().join("tmp")).unwrap();
		let sandbox = Sandbox { folder, root };
		fs::create_dir(sandbox.recording("")).unwrap();
		for (subcommand, text) in &*RECORDINGS {
			fs::write(sandbox.recording(subcommand), text).unwrap();
		}
		sandbox
	}

	/// With one case for cola, whose answer is `2 2 3`.
	pub fn new() -> Sandbox {
		let sandbox = Sandbox::empty();
		sandbox.case("my case.in", INPUT).case("my case.out", "2 2 3\n");
		sandbox
	}

	/// As `new`, but a benchmark has 100 people, as the reference is quadratic.
	pub fn for_a_benchmark() -> Sandbox {
		let sandbox = Sandbox::new();
		sandbox.rewrite("metadata", r#""largest-size":1000,"#, r#""largest-size":100,"#);
		sandbox
	}

	/// With the project's own cases, which must not be changed.
	pub fn real() -> Sandbox {
		let sandbox = Sandbox::empty();
		symlink(repository().join("testdata"), sandbox.root.join("testdata")).unwrap();
		sandbox
	}

	/// Changes what the recorded cargo says, so that the judge takes another folder or program.
	pub fn redirect(&self, subcommand: &str, from: &Path, to: &Path) -> &Self {
		let [from, to] = [from, to].map(|path| serde_json::to_string(path).unwrap());
		self.rewrite(subcommand, &from, &to);
		self
	}

	pub fn rewrite(&self, subcommand: &str, from: &str, to: &str) {
		let file = self.recording(subcommand);
		let text = fs::read_to_string(&file).unwrap();
		assert!(text.contains(from), "{text}");
		fs::write(file, text.replace(from, to)).unwrap();
	}

	pub fn recording(&self, name: &str) -> PathBuf {
		self.path(".recordings").join(name)
	}

	/// With a user's own cases of 1, 1,000 and 1,001 monkeys.
	pub fn with_three_sizes() -> Sandbox {
		let sandbox = Sandbox::empty();
		for count in [1, 1000, 1001] {
			let line = |item, count| vec![item; count].join(" ") + "\n";
			let input = format!(
				"{count}\n{}{}{}",
				line("A", count),
				line("1", count),
				line("0", count - 1)
			);
			sandbox.pair(&format!("monkeys/of-{count}"), &input, &line("A", count));
		}
		sandbox
	}

	/// The process whose number a solver wrote to the file `pid`, once it has.
	pub fn noted(&self) -> Pid {
		let read = || fs::read_to_string(self.path("pid")).ok()?.trim().parse().ok();
		eventually("the solver started", || read().is_some());
		let pid = read().and_then(Pid::from_raw).unwrap();
		fs::remove_file(self.path("pid")).unwrap();
		pid
	}

	#[track_caller]
	pub fn assert_tidy(&self) {
		assert_eq!(self.path("tmp").read_dir().unwrap().count(), 0, "temporary files are left");
	}

	/// In the user's directory.
	pub fn path(&self, name: &str) -> PathBuf {
		self.folder.path().join(name)
	}

	/// For a crate other than cola.
	pub fn pair(&self, name: &str, input: &str, answer: &str) -> &Self {
		fs::create_dir_all(self.case_path("")).unwrap();
		self.case(&format!("../{name}.in"), input).case(&format!("../{name}.out"), answer)
	}

	pub fn case_path(&self, name: &str) -> PathBuf {
		self.root.join("testdata/cola").join(name)
	}

	pub fn case(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
		fs::create_dir_all(self.case_path(name).parent().unwrap()).unwrap();
		fs::write(self.case_path(name), bytes).unwrap();
		self
	}

	/// An executable file. A child writes it: one that another test forks could hold it open.
	pub fn program(&self, name: &str, text: &str) {
		self.shell(&format!("printf %s {} > {}", quoted(text), quoted(name))).status(0);
		fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
	}

	pub fn compile(&self, name: &str, source: &str) {
		fs::write(self.path(&format!("{name}.rs")), source).unwrap();
		self.shell(&format!("rustc {name}.rs")).status(0);
	}

	/// Makes `./a.out`.
	pub fn compile_c(&self, source: &str) {
		fs::write(self.path("a.c"), source).unwrap();
		self.shell("gcc -pthread a.c").status(0);
	}

	pub fn bash(&self) -> Command {
		self.starting("bash")
	}

	/// Cargo would take most of the time, so it is a recording.
	fn starting(&self, program: &str) -> Command {
		let mut command = Command::new(program);
		command.current_dir(self.folder.path()).stdin(Stdio::null());
		command.env("CARGO_TARGET_DIR", &*TARGET).env("TMPDIR", self.path("tmp"));
		// Cargo sets this for a test, and it slows the start of every program.
		command.env_remove("LD_LIBRARY_PATH");
		command.env("CARGO_RECORDINGS", self.recording(""));
		command.env("PATH", path_with(&repository().join("scripts/judge/tests/recorded-cargo")));
		command
	}

	pub fn shell(&self, text: &str) -> Ran {
		ran(self.bash().args(["-c", text]))
	}

	pub fn shell_with_cargo(&self, text: &str) -> Ran {
		ran(with_cargo(self.bash().args(["-c", text])))
	}

	/// The script itself.
	pub fn script(&self, name: &str, arguments: &[&str]) -> Command {
		let mut command = self.bash();
		command.arg(script_path(name)).args(arguments);
		command
	}

	/// The judge as that script starts it.
	pub fn without_options(&self, script: &str) -> Command {
		let mut command = self.starting(env!("CARGO_BIN_EXE_judge"));
		command.arg(&self.root).args(["bash", &script_path(script), script]);
		command
	}

	/// No test may fail because the machine is busy. A later option overrides this time limit.
	pub fn command(&self, script: &str, arguments: &[&str]) -> Command {
		let mut command = self.without_options(script);
		if ["check", "stress"].contains(&script) {
			command.args(["--time-limit", "600"]);
		}
		command.args(arguments);
		command
	}

	pub fn run(&self, script: &str, arguments: &[&str]) -> Ran {
		ran(&mut self.command(script, arguments))
	}

	/// `check.sh` on cola with this solver.
	pub fn judged(&self, solver: &str, options: &[&str]) -> Ran {
		self.run("check", &[&["cola", "--solver", solver], options].concat())
	}
}

/// With the real cargo in place of its recording.
pub fn with_cargo(command: &mut Command) -> &mut Command {
	command.env("PATH", env::var("PATH").unwrap())
}

fn script_path(name: &str) -> String {
	format!("it's a copy/scripts/{name}.sh")
}

/// The `PATH`, with this folder first.
pub fn path_with(folder: &Path) -> String {
	format!("{}:{}", folder.to_str().unwrap(), env::var("PATH").unwrap())
}

pub fn ran(command: &mut Command) -> Ran {
	Ran::from(command.output().unwrap())
}

/// A command that has ended, with what it printed on both streams.
pub struct Ran {
	status: Option<i32>,
	pub text: String,
}

impl From<Output> for Ran {
	fn from(output: Output) -> Ran {
		let text = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
		Ran { status: output.status.code(), text }
	}
}

/// Patterns are for one line, unless they name a line's end.
impl Ran {
	#[track_caller]
	pub fn status(&self, status: i32) -> &Self {
		assert_eq!(self.status, Some(status), "{}", self.text);
		self
	}

	pub fn count(&self, pattern: &str) -> usize {
		Regex::new(&format!("(?m){pattern}")).unwrap().find_iter(&self.text).count()
	}

	#[track_caller]
	pub fn has(&self, pattern: &str) -> &Self {
		assert!(self.count(pattern) > 0, "nothing like /{pattern}/ in:\n{}", self.text);
		self
	}

	#[track_caller]
	pub fn has_exactly(&self, times: usize, pattern: &str) -> &Self {
		assert_eq!(self.count(pattern), times, "/{pattern}/ in:\n{}", self.text);
		self
	}

	/// The pattern's first group.
	#[track_caller]
	pub fn find(&self, pattern: &str) -> String {
		self.has(pattern);
		Regex::new(&format!("(?m){pattern}")).unwrap().captures(&self.text).unwrap()[1].into()
	}
}
