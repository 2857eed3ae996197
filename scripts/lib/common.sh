# shellcheck shell=bash
# What every script starts with. None changes directory, so relative paths keep their meaning.

set -euo pipefail
trap 'exit 130' INT

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # For the scripts that stay shell.
all_crates="cola uno-cards monkeys"
judge_options=(--manifest-path "$root/scripts/judge/Cargo.toml" --locked
	--target-dir "${CARGO_TARGET_DIR:-$root/target}/judge")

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

# run_judge COMMAND ARGUMENT...: builds the judge and becomes it. `cargo run` would hand its own
# environment on to the solvers, and end a failed build with another status.
run_judge() {
	local judge
	judge=$(cargo build "${judge_options[@]}" --message-format json-render-diagnostics |
		sed -n 's|\\\\|/|g; s|.*"executable":"\([^"]*/judge\(\.exe\)\{0,1\}\)".*|\1|p') ||
		die "the judge could not be built"
	exec "$judge" "$root" "$BASH" "$0" "$@"
}

[ -d "${TMPDIR:-/tmp}" ] || die "TMPDIR is \"${TMPDIR:-/tmp}\", which is no folder"
command -v cargo >/dev/null || die "cargo is not on the PATH; install Rust first"
