#!/usr/bin/env bash
# Plays the matches of docs/setup.md, which take about 80 minutes on two idle cores.
# Usage: measurements/setup.sh FOLDER [PATTERN]. The games go to the folder, and a second run
# resumes the first. PATTERN picks matches by name.
set -euo pipefail
komagumi=${KOMAGUMI:-komagumi}
folder=${1:?name a folder for the games}
pattern=${2:-.}
here=$(dirname "$0")
mkdir -p "$folder"

# run NAME FLAG... Each match has its own seed, so that no two share our set-ups.
run() {
    [[ $1 =~ $pattern ]] || return 0
    printf '\n== %s\n' "$1"
    "$komagumi" match --first-mover both --seed "$(cksum <<<"$1" | cut -d' ' -f1)" --out "$folder/$1.jsonl" "${@:2}"
}

# play GAME OPPONENT GAMES FLAG...
play() {
    run "$1-$2" --variant "$1" --games "$3" --nodes 10000 --option USI_Hash=8 --player1 setup.movetime=100 "${@:4}"
}

for game in fuseki free-layout hidden free-layout-6x6; do
    play $game random 200 --player2 setup=random
done
# These games have few set-ups, so more must be played for 200 to be distinct.
for game in masked-king replacement-king; do
    play $game random 300 --player2 setup=random
done
play knight-choice knights 240 --player2 setup=standard
for game in fuseki free-layout hidden; do
    play $game standard 200 --player2 setup=standard
done
play fuseki castles 200 --player2 "formations=$here/castles.txt"
play fuseki tenth 200 --player2 setup.movetime=10
# The best that measurements/best_formation.py found against the set-ups of the two hidden matches above.
play hidden counter 300 --player2 formation=KSSN1BL2/1NGG2LR1

# Only for the set-ups, and to see who loses by an exposed king. With a lower limit, the last placements would see only draws.
play fuseki itself 200 --max-moves 70 --player2 setup.movetime=100
play fuseki exposed 800 --max-moves 70 --player2 setup=random

run variety --variant fuseki,free-layout,free-layout-6x6,knight-choice,hidden,masked-king,replacement-king \
    --games 1400 --nodes 1000 --option USI_Hash=2 --both setup.nodes=10000 --player1 option.SetupVariety=100
