#!/bin/sh
# Every name in this folder links here, and runs that command from the environment of `make setup`.
root=$(dirname "$(readlink -f "$0")")/..
program=$root/.venv/bin/$(basename "$0")
[ -x "$program" ] || { echo "$(basename "$0"): not set up yet: run 'make setup' in $root" >&2; exit 127; }
exec "$program" "$@"
