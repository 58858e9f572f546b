#!/bin/sh
# Lints and type-checks the board's page. Given a built komagumi, it also plays and studies on the board
# in Chromium, and checks that tsshogi opens the records that the program writes.
#
# Usage: .ci/web.sh [KOMAGUMI]
#        .ci/web.sh --format    lays out the page's code and these tests as the check wants them
set -eu

case ${1-} in
"" | --format) komagumi= ;;
*) komagumi=$(cd "$(dirname "$1")" && pwd)/$(basename "$1") ;;
esac
cd "$(dirname "$0")/.."
root=$PWD

# The tools are installed beside copies of the scripts, out of the source tree.
work=${CARGO_TARGET_DIR:-target}/web
mkdir -p "$work"
cd "$work"
rm -rf page ./*.js
cp -R "$root"/.ci/web/* "$root/src/web/page" .
npm install --no-audit --no-fund --ignore-scripts --loglevel=error

prettier() {
    npx prettier --print-width 120 --log-level warn "$1" "$root/src/web/page/*/*.{js,css}" "$root/.ci/web/*.js"
}
if [ "${1-}" = --format ]; then
    prettier --write
    exit
fi
prettier --check
npx eslint --max-warnings 0 ./*.js page
npx tsc
if [ -n "$komagumi" ]; then
    KOMAGUMI=$komagumi node --test --test-concurrency=1 ./*.test.js
fi
