#!/bin/sh
# Lints and type-checks the analysis page's script. Given a built komagumi, it also checks that
# tsshogi opens the records that it writes and, if Chromium is installed, steps through the page.
#
# Usage: .ci/web.sh [KOMAGUMI]
set -eu

komagumi=${1:+$(cd "$(dirname "$1")" && pwd)/$(basename "$1")}
cd "$(dirname "$0")/.."

# The tools are installed beside copies of the scripts, out of the source tree.
work=${CARGO_TARGET_DIR:-target}/web
mkdir -p "$work"
cp .ci/web/* src/analysis/page/page.js "$work"
cd "$work"
npm install --no-audit --no-fund --ignore-scripts --loglevel=error

npx eslint --max-warnings 0 ./*.js
npx tsc
if [ -n "$komagumi" ]; then
    KOMAGUMI=$komagumi node --test ./*.test.js
fi
