#!/usr/bin/env bash
# usage: scripts/stress.sh CRATE [--solver COMMAND] [--rounds N] [--max-size N] [--seed N]
#                                [--time-limit SECONDS]
#
# Runs a solver against the reference on generated inputs of growing size. Shows and saves the
# first one that fails, which is therefore a small one.
#
#   CRATE                 cola, uno-cards or monkeys
#   --solver COMMAND      test this shell command instead, on just the inputs that keep every
#                         promise of the statement
#   --rounds N            inputs of each shape and size (default: 3)
#   --max-size N          (default: the statement's largest)
#   --seed N              the first seed (default: a new one each time)
#   --time-limit SECONDS  for each input (default: 3)
#
# Status: 0 if every answer agreed, 1 if one did not, 2 if the test could not be run.

# shellcheck source=scripts/lib/judge.sh
. "$(dirname -- "$0")/lib/judge.sh"

# show TITLE FILE: as much of the file as fits a screen.
show() {
	printf '\n%s:\n' "$1"
	LC_ALL=C awk 'NR > 20 { print "..."; exit }
		{ print (length($0) > 300 ? substr($0, 1, 300) " ..." : $0) }' <"$2"
}

# fail SHAPE KIND
fail() {
	local name=$1-$size-$seed folder=$root/testdata/$crates saved
	[ "$2" = strict ] || folder=$folder/lenient
	saved=${generator%/*/*/*}/stress/$crates
	mkdir -p "$saved"
	cp "$scratch/in" "$saved/$name.in"
	cp "$scratch/reference" "$saved/$name.out"

	report "shape $1, size $size, seed $seed"
	show Input "$scratch/in"
	show "The reference's answer" "$scratch/reference"
	show "The solver's answer" "$scratch/out"
	printf '\nSaved. To keep it as a case:\n  cp %s.{in,out} %s\n' \
		"$(quoted "$saved/$name")" "$(quoted "$folder")"
	echo "$passed passed, 1 failed"
	exit 1
}

# Tries every shape once at $size.
try_shapes() {
	local shape kind
	while read -r shape kind _; do
		[[ $kind == strict || -z $solver ]] || continue
		"$generator" "$shape" "$size" "$seed" >"$scratch/in" || die "cannot generate size $size"
		"$reference" <"$scratch/in" >"$scratch/reference" ||
			die "the reference solver failed on shape $shape, size $size, seed $seed"
		run "$command" "$scratch/in"
		judge_answer "$scratch/reference"
		[ "$verdict" = AC ] || fail "$shape" "$kind"
		passed=$((passed + 1)) seed=$((seed + 1))
	done <"$scratch/shapes"
}

solver="" rounds=3 max_size="" seed=$((RANDOM * 32768 + RANDOM + 1))
while [ $# -gt 0 ]; do
	case $1 in
	--solver) need_value "$@" && solver=$2 && shift ;;
	--rounds) need_count "$@" && rounds=$2 && shift ;;
	--max-size) need_count "$@" && max_size=$2 && shift ;;
	--seed) need_count "$@" && seed=$2 && shift ;;
	--time-limit) set_time_limit "$@" && shift ;;
	*) other_argument "$1" ;;
	esac
	shift
done
need_one_crate "a stress test"
max_size=${max_size:-$(largest_size "$crates")}

build
generator=$(program "$crates-generate")
reference=$(program "$crates-reference")
command=${solver:-$(quoted "$(program "$crates")")}
"$generator" --shapes >"$scratch/shapes"

echo "$crates: sizes 1 to $max_size, seeds from $seed"
passed=0 size=0
while [ "$size" -lt "$max_size" ]; do
	# Every small size, where most mistakes show, and then doubling.
	size=$((size < 10 ? size + 1 : size * 2))
	size=$((size < max_size ? size : max_size))
	for ((round = 0; round < rounds; round++)); do
		try_shapes
	done
	echo "size $size: $passed inputs agree so far"
done
echo "$passed passed, 0 failed"
