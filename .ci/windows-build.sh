#!/usr/bin/env bash
# Builds komagumi.exe on Debian or Ubuntu, checks that it needs nothing but Windows, and prints its path.
#
# Usage: .ci/windows-build.sh [PROFILE]      (default: release)
# Needs rustup, and the package gcc-mingw-w64-x86-64-win32.
set -euo pipefail
cd "$(dirname "$0")/.."

profile=${1:-release}
target=x86_64-pc-windows-gnu
# The libraries that every Windows 10 has.
system='^(advapi32|api-ms-win-.*|bcrypt|bcryptprimitives|combase|gdi32|kernel32|msvcrt|ntdll|ole32|oleaut32|psapi|shell32|user32|userenv|ws2_32)\.dll$'

if ! command -v x86_64-w64-mingw32-gcc >/dev/null; then
    echo "There is no linker for Windows: apt-get install gcc-mingw-w64-x86-64-win32" >&2
    exit 1
fi
[[ -d $(rustc --print target-libdir --target $target) ]] || rustup target add $target >&2
cargo build --locked --target $target --profile "$profile"

exe=$(realpath "${CARGO_TARGET_DIR:-target}/$target/${profile/#dev/debug}/komagumi.exe")
libraries=$(x86_64-w64-mingw32-objdump --private-headers "$exe" | sed -n 's/^\tDLL Name: //p')
if grep --ignore-case --extended-regexp --invert-match "$system" <<<"$libraries" >&2; then
    echo "$exe needs those libraries, which Windows may lack" >&2
    exit 1
fi
echo "$exe"
