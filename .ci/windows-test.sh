#!/usr/bin/env bash
# Under Wine, has komagumi.exe play a game against the native build, and runs the tests.
#
# Usage: .ci/windows-test.sh KOMAGUMI [ARGUMENTS OF cargo test]
# Needs what windows-build.sh needs, and the packages wine, wine64 and wine64-preloader. Without the last,
# about one launch in 7,000 fails with "Internal error", when the heap has taken an address that Wine needs.
#
#   EXE   the executable that plays (default: a development build of this checkout)
set -euo pipefail

native=$(realpath "${1:?usage: .ci/windows-test.sh KOMAGUMI [ARGUMENTS OF cargo test]}")
shift
exe=${EXE:-$("$(dirname "$0")/windows-build.sh" dev)}
exe=$(realpath "$exe")
cd "$(dirname "$0")/.."

work=$(mktemp -d)
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
unset DISPLAY
# Both calls reach only the server of this prefix.
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$work"' EXIT
mkdir "$WINEPREFIX"
# A server that a test started would hold that test's pipes open.
wineserver --persistent
wine wineboot --init >"$work/boot.log" 2>&1 || { cat "$work/boot.log"; exit 1; }

# Rust's library takes its random numbers from a DLL that Wine 8 lacks. This one forwards the call.
shim=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [[ ! -e $shim ]]; then
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/shim.def"
    x86_64-w64-mingw32-gcc -shared -o "$shim" "$work/shim.def"
fi

# Nodes and not clocks, so that a stalling machine loses no game.
"$native" match --variant fuseki --games 1 --nodes 2000 --option USI_Hash=4 --ponder --timeout 2m \
    --player1 name=windows "engine=wine '$exe'" --player2 name=native | tee "$work/match.log"
grep --quiet '^Faults: none$' "$work/match.log"

CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine cargo test --locked --target x86_64-pc-windows-gnu "$@"
