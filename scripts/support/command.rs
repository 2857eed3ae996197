//! Each solver as a process: arguments, statuses, pipes. Every crate builds this file as a test.

// Only a `main.rs` has to suit an old compiler.
#![allow(clippy::incompatible_msrv)]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{mpsc, Mutex};
use std::thread;
use std::time::Duration;

const NAME: &str = env!("CARGO_PKG_NAME");

/// A child that is being started holds a copy of every open pipe, which would keep one from closing.
static STARTING: Mutex<()> = Mutex::new(());

/// Status, standard output, standard error.
type Ending = (i32, String, String);

fn testdata(path: &str) -> PathBuf {
	Path::new(env!("CARGO_MANIFEST_DIR")).join("../testdata").join(NAME).join(path)
}

fn sample() -> (String, String) {
	let read = |name| fs::read_to_string(testdata(name)).unwrap();
	(read("sample.in"), read("sample.out"))
}

fn solver() -> Command {
	let mut command = Command::new(env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))));
	command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
	command
}

fn start(command: &mut Command) -> Child {
	let _alone = STARTING.lock();
	command.spawn().unwrap()
}

/// Types `text` and leaves the input open, as a terminal does.
fn typing(mut child: Child, text: &str) -> Ending {
	let mut keyboard = child.stdin.take().unwrap();
	keyboard.write_all(text.as_bytes()).unwrap();
	ending(child)
}

fn ending(child: Child) -> Ending {
	let (sender, receiver) = mpsc::channel();
	thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
	let output = receiver.recv_timeout(Duration::from_secs(60)).expect("the solver hangs");
	let text = |bytes| String::from_utf8(bytes).unwrap();
	(output.status.code().expect("killed by a signal"), text(output.stdout), text(output.stderr))
}

#[test]
fn answers_once_the_last_line_is_entered() {
	let (input, answer) = sample();
	assert_eq!(typing(start(&mut solver()), &input), (0, answer, String::new()));
}

#[test]
fn warns_of_surplus_on_any_line_without_waiting_for_more() {
	let (input, answer) = sample();
	let last = input.trim_end();
	let warning = format!("{NAME}: warning: ignored \"7x\" after the end of the input\n");
	let surplus = [" \t7x 8\n", " \n7x\n", "\r7x\r", "\n\n7x"].map(|tail| (tail, &warning[..]));
	for (tail, expected) in surplus.into_iter().chain([(" ", ""), ("\n \n", "")]) {
		let ending = typing(start(&mut solver()), &format!("{last}{tail}"));
		assert_eq!(ending, (0, answer.clone(), expected.to_string()));
	}
}

#[test]
fn a_full_pipe_is_no_reason_to_wait() {
	let (input, answer) = sample();
	let padded = " ".repeat((1 << 16) - input.len()) + &input;
	assert_eq!(typing(start(&mut solver()), &padded), (0, answer, String::new()));
}

#[test]
fn help_is_printed_for_any_argument_without_reading() {
	let (status, help, errors) = typing(start(solver().arg("--help")), "");
	assert_eq!((status, &errors[..]), (0, ""));
	assert!(help.starts_with(&format!("usage: {NAME} < INPUT\n")), "{help}");
	for arguments in [&["input.txt"][..], &["-h"], &[""], &["--help", "more"]] {
		assert_eq!(typing(start(solver().args(arguments)), ""), (2, String::new(), help.clone()));
	}
}

#[test]
fn refuses_with_status_1_and_one_line() {
	let paths = fs::read_dir(testdata("refused")).unwrap().map(|entry| entry.unwrap().path());
	let inputs: Vec<_> = paths.filter(|path| path.extension() == Some("in".as_ref())).collect();
	assert!(!inputs.is_empty());
	for input in inputs {
		let (status, printed, message) =
			ending(start(solver().stdin(fs::File::open(&input).unwrap())));
		let expected = fs::read_to_string(input.with_extension("err")).unwrap();
		assert_eq!((status, &printed[..]), (1, ""), "{input:?}");
		assert_eq!(message, format!("{}\n", expected.trim_end()), "{input:?}");
	}
}

#[test]
fn refuses_a_long_token_or_a_huge_count_without_reading_on() {
	for (text, reason) in [("7".repeat(1000), "over 64 bytes"), ("5000001 ".into(), "to 5000000")] {
		let (status, printed, message) = typing(start(&mut solver()), &text);
		assert_eq!((status, &printed[..]), (1, ""));
		assert!(message.contains(reason), "{message}");
	}
}

#[test]
fn a_closed_output_ends_it_quietly() {
	let mut child = start(&mut solver());
	drop(child.stdout.take());
	assert_eq!(typing(child, &sample().0), (0, String::new(), String::new()));
}

#[test]
fn a_closed_standard_error_is_no_panic() {
	let mut child = start(&mut solver());
	drop(child.stderr.take());
	assert_eq!(typing(child, "x\n"), (1, String::new(), String::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
	let full = fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
	let (status, _, message) = typing(start(solver().stdout(full)), &sample().0);
	assert_eq!(status, 1);
	assert!(message.starts_with(&format!("{NAME}: cannot write the output: ")), "{message}");
}

#[test]
#[cfg(unix)]
fn an_unreadable_input_is_reported() {
	let folder = fs::File::open(testdata("")).unwrap();
	let (status, printed, message) = ending(start(solver().stdin(folder)));
	assert_eq!((status, &printed[..]), (1, ""));
	assert!(message.starts_with(&format!("{NAME}: cannot read the input: ")), "{message}");
}
