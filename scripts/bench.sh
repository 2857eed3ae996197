#!/usr/bin/env bash
# usage: scripts/bench.sh [CRATE...] [--rival COMMAND]... [--scale N] [--rounds N]
#
# Checks the answers on the largest inputs, then prints a Markdown table of each solver's time
# beside its proconio reference and beside merely reading the input. Needs hyperfine.
#
#   CRATE            cola, uno-cards or monkeys (default: all three)
#   --rival COMMAND  time this shell command too, for one CRATE; may be repeated
#   --scale N        inputs of N times the statement's largest size (default: 1)
#   --rounds N       how often the programs take turns, for up to 10 runs each (default: 9)
#
# Status: 0 if the table was printed, 1 if an answer was wrong, 2 if nothing could be timed.

# shellcheck source=scripts/lib/judge.sh
. "$(dirname -- "$0")/lib/judge.sh"

time_limit=60

shapes() {
	case $1 in
	cola) echo mixed ;;
	uno-cards) echo random exits duel ;;
	monkeys) echo random tiny ;;
	esac
}

machine() {
	local processor
	processor=$(sed -n 's/^model name[^:]*: //p' /proc/cpuinfo 2>/dev/null | sed -n 1p) ||
		processor=$(sysctl -n machdep.cpu.brand_string 2>/dev/null) || true
	echo "${processor:+$processor, }$(uname -sm), $(rustc --version | cut -d ' ' -f 1,2)," \
		"$(hyperfine --version)"
}

# peak_memory COMMAND: from GNU time or BSD time, where there is one.
peak_memory() {
	local log=$scratch/memory
	if /usr/bin/time -f %M sh -c "$1" <"$scratch/in" >/dev/null 2>"$log"; then
		awk '{ kib = $1 } END { printf "%.1f MiB", kib / 1024 }' "$log"
	elif /usr/bin/time -l sh -c "$1" <"$scratch/in" >/dev/null 2>"$log"; then
		awk '/maximum resident/ { printf "%.1f MiB", $1 / 1048576 }' "$log"
	else
		printf unknown
	fi
}

# check_answers INPUT_NAME: every command but the last, which only reads, against the reference.
check_answers() {
	local place
	run "${commands[1]}" "$scratch/in"
	judge_ending
	[ "$verdict" = AC ] || die "the reference cannot answer $1 at this scale: $detail"
	mv "$scratch/out" "$scratch/reference"
	for ((place = 0; place < ${#commands[@]} - 1; place++)); do
		[ "$place" -ne 1 ] || continue
		run "${commands[place]}" "$scratch/in"
		judge_answer "$scratch/reference"
		[ "$verdict" = AC ] || { report "$1: ${labels[place]}" >&2 && exit 1; }
	done
}

# Times the commands in turn, so that a machine's slow moments hit them all. Leaves in "times" a
# line for each command and round: the command's place, and its median in seconds.
time_commands() {
	local command timed=() options=(--shell none --input "$scratch/in") round
	# A shell's start blurs a millisecond, so one is used only where it must be.
	if [[ $(hyperfine --help) == *--input* && ${rivals[*]:-} != *[\|\&\;\<\>\$~*=\(]* ]]; then
		timed=("${commands[@]}")
	else
		options=(--shell sh)
		for command in "${commands[@]}"; do
			timed+=("exec <$(quoted "$scratch/in"); $command")
		done
	fi
	for ((round = 0; round < rounds; round++)); do
		hyperfine "${options[@]}" --style none --min-runs 2 --max-runs 10 \
			--export-csv "$scratch/round.csv" -- "${timed[@]}" >"$scratch/log" 2>&1 ||
			die "hyperfine failed: $(cat "$scratch/log")"
		awk -F , 'NR > 1 { printf "%d %.6f\n", NR - 2, $(NF - 4) }' "$scratch/round.csv"
	done >"$scratch/times"
}

# median PLACE
median() {
	awk -v place="$1" '$1 == place { print $2 }' "$scratch/times" | sort -n |
		sed -n "$(((rounds + 1) / 2))p"
}

# print_rows INPUT_NAME
print_rows() {
	local place name=$1 figures
	for ((place = 0; place < ${#commands[@]}; place++)); do
		figures=$(awk -v own="$(median "$place")" -v base="$(median 0)" 'BEGIN {
			printf "%.2f ms | %s", own * 1000, (base > 0 ? sprintf("%.2f", own / base) : "unknown")
		}')
		echo "| $name | ${labels[place]} | $figures | $(peak_memory "${commands[place]}") |"
		name=""
	done
}

rivals=() scale=1 rounds=9
while [ $# -gt 0 ]; do
	case $1 in
	--rival) need_value "$@" && rivals+=("$2") && shift ;;
	--scale) need_count "$@" && scale=$2 && shift ;;
	--rounds) need_count "$@" && rounds=$2 && shift ;;
	*) other_argument "$1" ;;
	esac
	shift
done
[ ${#rivals[@]} -eq 0 ] || need_one_crate --rival
crates=${crates:-$all_crates}
for crate in $crates; do
	most=$((5000000 / $(largest_size "$crate")))
	[ "$scale" -le "$most" ] || die "--scale is $scale; expected at most $most for $crate"
done
command -v hyperfine >/dev/null ||
	die "hyperfine is missing; get it with \"cargo install --locked hyperfine\", apt or brew"

# For awk's and sort's decimal point.
export LC_NUMERIC=C
build
rustc -O --edition 2021 "$root/scripts/read-input.rs" -o "$scratch/read-input"

for crate in $crates; do
	labels=("\`$crate\`" reference)
	commands=("$(quoted "$(program "$crate")")" "$(quoted "$(program "$crate-reference")")")
	for rival in ${rivals[@]+"${rivals[@]}"}; do
		labels+=("\`${rival//|/\\|}\`") commands+=("$rival")
	done
	labels+=("reading only") commands+=("$(quoted "$scratch/read-input")")
	size=$(($(largest_size "$crate") * scale))
	for shape in $(shapes "$crate"); do
		echo "Timing $crate on $shape $size" >&2
		"$(program "$crate-generate")" "$shape" "$size" 1 >"$scratch/in"
		check_answers "$shape $size"
		time_commands
		print_rows "$shape $size" >>"$scratch/rows"
	done
done

echo "| input | program | time | ratio | peak memory |"
echo "|---|---|--:|--:|--:|"
cat "$scratch/rows"
echo
echo "$(machine). Rounds: $rounds. A time is their median, and a ratio is to the solver's time."
