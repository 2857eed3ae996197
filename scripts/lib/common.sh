# shellcheck shell=bash
# What every script starts with. None changes directory, so relative paths keep their meaning.

set -euo pipefail
trap 'exit 130' INT

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # For the scripts that stay shell.
all_crates="cola uno-cards monkeys"

# Status 2 means that nothing could be judged; 1 is for a failed case.
die() {
	printf '%s: %s\n' "${0##*/}" "$*" >&2
	exit 2
}

# The comment at the top of a script is its help.
show_help() {
	sed -n '2,/^$/s/^# \{0,1\}//p' "$0"
	exit 0
}

# json_path KEY PATTERN: prints the paths under that key of cargo's messages that match.
json_path() {
	sed -n 's|\\\\|/|g; s|.*"'"$1"'":"\('"$2"'\)".*|\1|p'
}

# The scripts build inside the workspace's target folder, which only cargo knows, as settings move it.
target_folder() {
	cargo metadata --manifest-path "$root/Cargo.toml" --no-deps --format-version 1 |
		json_path target_directory '[^"]*'
}

# cargo_for_judge TARGET SUBCOMMAND OPTION...
cargo_for_judge() {
	cargo "${@:2}" --manifest-path "$root/scripts/judge/Cargo.toml" --locked --target-dir "$1"
}

# build_judge TARGET: prints the judge's path.
build_judge() {
	# Cargo says "Finished" even when it had nothing to do. The filter takes no numbered descriptor,
	# as any may be make's jobserver. Its shell holds the pipe open until all is printed.
	cargo_for_judge "$1" build --message-format json-render-diagnostics 2> >(
		sed '/Finished.* target(s) in /d' >&2
		:
	) | json_path executable '[^"]*/judge\(\.exe\)\{0,1\}'
}

# run_judge COMMAND ARGUMENT...: builds the judge and becomes it. `cargo run` would hand its own
# environment on to the solvers, and end a failed build with another status.
run_judge() {
	local target judge
	# This takes about as long as the next step, so they run together.
	need_recent_rust &
	target=$(target_folder) || target=""
	wait $! || exit
	[ -n "$target" ] || die "the judge could not be built"
	judge=$(build_judge "$target/judge") || die "the judge could not be built"
	exec "$judge" "$root" "$BASH" "$0" "$@"
}

# On an older Rust, cargo would only complain of some crate's manifest.
need_recent_rust() {
	local needed tool found
	needed=$(sed -n 's/^rust-version = "1\.\(.*\)"$/\1/p' "$root/scripts/judge/Cargo.toml")
	for tool in cargo "${RUSTC:-rustc}"; do
		found=$("$tool" --version 2>/dev/null) || continue
		if [[ $found =~ \ (1\.([0-9]+)[.0-9]*) ]] && [ "${BASH_REMATCH[2]}" -lt "$needed" ]; then
			die "found Rust ${BASH_REMATCH[1]}, but the scripts need 1.$needed or later; rustup provides it"
		fi
	done
}

[ -d "${TMPDIR:-/tmp}" ] || die "TMPDIR is \"${TMPDIR:-/tmp}\", which is no folder"
command -v cargo >/dev/null || die "cargo is not on the PATH; install Rust first"
