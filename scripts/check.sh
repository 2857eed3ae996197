#!/usr/bin/env bash
# usage: scripts/check.sh [CRATE...] [--solver COMMAND [--all]] [--time-limit SECONDS]
#
# Builds the solvers and judges them on the cases in testdata/, a line a case.
#
#   CRATE                 cola, uno-cards or monkeys (default: all three)
#   --solver COMMAND      judge this shell command instead, for one CRATE, on just the cases
#                         that keep every promise of the statement
#   --all                 give COMMAND the lenient and the refused cases too
#   --time-limit SECONDS  for each case (default: 3)
#
# Status: 0 if every case passed, 1 if one failed, 2 if the cases could not be judged.

# shellcheck source=scripts/lib/judge.sh
. "$(dirname -- "$0")/lib/judge.sh"
# shellcheck source=scripts/lib/tally.sh
. "$root/scripts/lib/tally.sh"
shopt -s nullglob

count() {
	report "$1"
	if [ "$verdict" = AC ]; then passed=$((passed + 1)); else failed=$((failed + 1)); fi
}

# The folders of a crate's cases that this run uses.
folders() {
	if [[ -n $solver && -z $all ]]; then echo "$1"; else echo "$1 $1/lenient $1/refused"; fi
}

# The extension of the expected result in a folder.
extension() {
	if [[ $1 == */refused ]]; then echo err; else echo out; fi
}

# The cases in a folder's file "generated".
recipes() {
	local list=$root/testdata/$1/generated
	[ ! -e "$list" ] || golden_text "$list" | awk '{ sub(/\r$/, "") } NF && $1 !~ /^#/'
}

# Half a case, or a crate without any, must not pass in silence.
inspect() {
	local folder result file cases=""
	for folder in $(folders "$1"); do
		result=$(extension "$folder")
		for file in "$root/testdata/$folder"/*.{in,"$result"}; do
			[ -f "${file%.*}.in" ] || die "$file has no .in beside it"
			[ -f "${file%.*}.$result" ] || die "$file has no .$result beside it"
			cases=found
		done
		cases=$cases$(recipes "$folder")
	done
	[ -n "$cases" ] || die "no cases in $root/testdata/$1"
}

# judge_files COMMAND FOLDER
judge_files() {
	local input name result
	result=$(extension "$2")
	for input in "$root/testdata/$2"/*.in; do
		name=${input%.in}
		run "$1" "$input"
		if [ "$result" = err ]; then judge_refusal "$name.err"; else judge_answer "$name.out"; fi
		count "$2/${name##*/}"
	done
}

checksum() {
	tokens <"$1" | cksum | awk '{ print $1 "-" $2 }'
}

# judge_generated COMMAND FOLDER
judge_generated() {
	local crate=${2%%/*} shape size seed sum recipe right
	recipes "$2" >"$scratch/recipes"
	while read -r shape size seed sum; do
		recipe="\"$shape $size $seed\" in testdata/$2/generated"
		"$(program "$crate-generate")" "$shape" "$size" "$seed" >"$scratch/in" ||
			die "cannot generate $recipe"
		run "$1" "$scratch/in"
		judge_ending
		if [ "$verdict" = AC ] && [ "$(checksum "$scratch/out")" != "$sum" ]; then
			"$(program "$crate-reference")" <"$scratch/in" >"$scratch/reference" ||
				die "the reference solver failed on $recipe"
			right=$(checksum "$scratch/reference")
			[ "$right" = "$sum" ] || die "the checksum of $recipe is \"$sum\"; the reference gives $right"
			judge_answer "$scratch/reference"
		fi
		count "$2/$shape-$size-$seed"
	done <"$scratch/recipes"
}

solver="" all=""
while [ $# -gt 0 ]; do
	case $1 in
	--solver) need_value "$@" && solver=$2 && shift ;;
	--time-limit) set_time_limit "$@" && shift ;;
	--all) all=yes ;;
	*) other_argument "$1" ;;
	esac
	shift
done
[ -z "$solver" ] || need_one_crate --solver
crates=${crates:-$all_crates}

for crate in $crates; do
	inspect "$crate"
done
build
for crate in $crates; do
	command=${solver:-$(quoted "$(program "$crate")")}
	for folder in $(folders "$crate"); do
		judge_files "$command" "$folder"
		judge_generated "$command" "$folder"
	done
done
close_tally ""
