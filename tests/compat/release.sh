#!/usr/bin/env bash
# What a release published or wrote still works. Arguments: tarn, the release's folder, libtarn.so.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
release=$2 library=$3

# keeps WHAT OLD NEW: every line of the file OLD is in the file NEW.
keeps() {
    [[ -s $2 ]] || fail "the release lists no $1"
    local lost
    lost=$(comm -23 <(sort -u "$2") <(sort -u "$3"))
    [[ -z $lost ]] || fail "these $1 have gone or changed:"$'\n'"$lost"
}

echo "every function is exported, and every key and option is there"
sed -nE 's/^TARN_API .*[ *](tarn_[a-z_]+)\(.*/\1/p; s/^TARN_DECLARE_DEFAULTS\(.*, (.*)\)/\1_table/p' \
    "$release"/include/tarn/*.h >declared
keeps functions declared <(nm -D --defined-only -j "$library")
keeps "keys or defaults" "$release/keys.txt" <("$tarn" info params | sed -nE 's/^  ([a-z]+\.[a-z_]+ = .*)  \(.*/\1/p')
while read -r command option; do
    [[ $("$tarn" "$command" --help) =~ \ ${option}[\ $'\n'] ]] || fail "tarn $command has lost $option"
done <"$release/options.txt"

echo "its scenes open"
for scene in "$release"/scenes/*.ini; do
    cheaper=()
    [[ $scene != */dambreak.ini ]] || cheaper=(--set sph.spacing=0.5)
    works render "$scene" --time 0 --stats opened.json "${cheaper[@]}"
done

# Every figure is still there. Those that sum up what the pointer did are within a tenth, which
# leaves room for a solver to improve.
# shellcheck disable=SC2016
drifted='to_entries[] | select($now[.key] == null or
    ((.key | test("^time|dye|fluid.energy|landed|ball|agitation|count|sph.energy")) and
     ($now[.key] - .value | fabs) > 0.1 * (.value | fabs))) | "\(.key): \(.value), now \($now[.key])"'

for recording in "$release"/recordings/*.ini; do
    name=$(basename "$recording" .ini)
    echo "the recording $name replays, and its dumps load whole"
    works render "$recording" --fps 30 --stats replayed.json
    changes=$(jq -r --argjson now "$(tail -n 1 replayed.json)" "$drifted" "${recording%.ini}.json")
    [[ -z $changes ]] || fail "$name replays differently:"$'\n'"$changes"

    transfers=()
    for dump in "$release/dumps/$name"/*.npy; do
        field=$(basename "$dump" .npy)
        transfers+=(--load "$field=$dump" --dump "$field=$field.npy")
    done
    # Positions come first, since they make the particles.
    [[ $name != tank ]] || transfers=(--load "sph.position=$release/dumps/tank/sph.position.npy" "${transfers[@]}")
    works render "$recording" --time 0 "${transfers[@]}"
    for dump in "$release/dumps/$name"/*.npy; do
        # A header is 128 bytes. Values may be rounded on their way through the GPU.
        cmp -n 128 "$dump" "$(basename "$dump")"
        paste <(od -An -v -j128 -w4 -f "$dump") <(od -An -v -j128 -w4 -f "$(basename "$dump")") |
            awk '{ limit = ($1 < 0 ? -$1 : $1) * 1e-3 + 1e-6 } $1 - $2 > limit || $2 - $1 > limit { exit 1 }' ||
            fail "$dump did not come back as it was"
    done
done
