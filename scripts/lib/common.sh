# shellcheck shell=bash
# What every script starts with: the project's place, arguments, a scratch folder, and the build.
# The scripts never change directory, so that the user's relative paths keep their meaning.

set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
all_crates="cola uno-cards monkeys"
# The crates named by the arguments.
crates=""

scratch=$(mktemp -d "${TMPDIR:-/tmp}/judge.XXXXXX")
# Process groups that must not outlive the script.
groups=""

stop_groups() {
	local group
	for group in $groups; do
		kill -KILL -- "-$group" || true
		wait "$group" || true
	done 2>/dev/null
	groups=""
}

trap 'stop_groups; rm -rf "$scratch"' EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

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

# An argument that is none of the script's own options: --help or a crate.
other_argument() {
	local crate
	case $1 in
	-h | --help) show_help ;;
	-*) die "unknown option $1; see --help" ;;
	esac
	for crate in $all_crates; do
		if [ "$crate" = "${1%/}" ]; then
			[[ " $crates " == *" $crate "* ]] || crates="${crates:+$crates }$crate"
			return
		fi
	done
	die "unknown crate \"$1\"; expected one of: $all_crates"
}

# need_one_crate WHAT
need_one_crate() {
	[[ -n $crates && $crates != *" "* ]] || die "$1 needs exactly one of: $all_crates"
}

# need_value OPTION [VALUE...]
need_value() {
	[ -n "${2:-}" ] || die "$1 needs a value"
}

# need_count OPTION [VALUE...]
need_count() {
	local count='^[1-9][0-9]{0,14}$'
	[[ ${2:-} =~ $count ]] || die "$1 is \"${2:-}\"; expected a whole number from 1"
}

# The statement's largest SIZE for a crate's generator.
largest_size() {
	if [ "$1" = cola ]; then echo 1000; else echo 200000; fi
}

# Builds the solvers and examples of $crates.
build() {
	local crate packages=()
	command -v cargo >/dev/null || die "cargo is not on the PATH; install Rust first"
	for crate in $crates; do
		packages+=(--package "$crate")
	done
	cargo build --manifest-path "$root/Cargo.toml" --locked --release --bins --examples \
		"${packages[@]}" --message-format json-render-diagnostics >"$scratch/built" ||
		die "the build failed"
}

# The path of a built program. Only cargo knows it, as settings move the target folder.
program() {
	sed -n 's|\\\\|/|g; s|.*"executable":"\([^"]*/'"$1"'\(\.exe\)\{0,1\}\)".*|\1|p' "$scratch/built"
}

# A path as one word of a shell command.
quoted() {
	local apostrophe="'\\''"
	printf "'%s'" "${1//\'/$apostrophe}"
}
