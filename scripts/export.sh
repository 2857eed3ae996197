#!/usr/bin/env bash
# Writes the cases, or a problem package, for another judge. See --help.

# shellcheck source=scripts/lib/common.sh
. "$(dirname -- "$(readlink -f -- "$0")")/lib/common.sh"
run_judge export "$@"
