#!/usr/bin/env bash
# Plays the timed matches of docs/strength.md, which take about 100 minutes on two idle cores.
# Usage: measurements/strength.sh FOLDER. The games go there, and a second run resumes the first.
set -euo pipefail
komagumi=${KOMAGUMI:-komagumi}
folder=${1:?name a folder for the games}
mkdir -p "$folder"

play() {
    printf '\n== %s\n' "$1"
    "$komagumi" match --games 200 --movetime 100 --adjudicate 1000,3 --option Threads=1 --option USI_Hash=64 \
        --out "$folder/$1.jsonl" "${@:2}"
}

fairy=(--concurrency 2 --player2 engine=/usr/games/fairy-stockfish)
play fairy-standard --random-moves 4 "${fairy[@]}"
play fairy-free-layout --variant free-layout --setup random "${fairy[@]}"
play fairy-6x6 --variant free-layout-6x6 --setup random "${fairy[@]}"
play fairy-horses --variant knight-choice --both 'formation=H*2i,H*8i' --no-reverse-horses --random-moves 4 \
    "${fairy[@]}"

handwritten=(--concurrency 2 --random-moves 4 --player2 option.Evaluation=handwritten)
play masked-king --variant masked-king --setup random "${handwritten[@]}"
play masked-officers --variant masked-king --both "formations=$(dirname "$0")/royal-officers.txt" "${handwritten[@]}"
play replacement-king --variant replacement-king --setup random "${handwritten[@]}"
play reverse-horses --variant knight-choice --both 'formation=M*2i,M*8i' "${handwritten[@]}"

# Only one of these games fits two cores, so they skip the opening.
"$komagumi" match --games 200 --nodes 2000 --random-moves 4 --max-moves 30 --option USI_Hash=2 \
    --out "$folder/openings.jsonl" >/dev/null
"$komagumi" convert "$folder/openings.jsonl" --to usi | LC_ALL=C sort -u >"$folder/openings.txt"
play two-threads --positions "$folder/openings.txt" --concurrency 1 --player1 option.Threads=2
