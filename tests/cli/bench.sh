#!/usr/bin/env bash
# tarn-bench: each kind of subject gives its rows, as a table and as JSON.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
tarn=$2

exits 0 "npm install" --fragment --json rows.json 32 projection:32 water:8 dab.ini scene.size=32x16
grep -q '^step, like for like  *32  *fragment' stdout
jq -e '[.rows[].subject] == ["step", "step, like for like", "step, obstacles", "step, viscosity", "step, asleep", "copy", "cold projection", "shallow water", "dispersive water", "dab.ini"]' rows.json
jq -e 'all(.rows[]; .least_ms > 0 and .least_ms <= .ms and .ms <= .most_ms and ((.passes | length) > 0 or .subject == "step, asleep"))' rows.json
jq -e '.rows[0].divergence < .rows[1].divergence and .rows[6].share_left <= 0.001' rows.json
"$source_root/tools/bench/plot.py" rows.json | xmllint --noout -

exits 2 "has no shader" --peer dab.ini 32
exits 2 "allowed is 2 to 8192" 1
exits 2 "not an option" --fast
exits 2 "whole cells" 32.5
exits 2 "no subject is one" 32 fluid.vorticity=1
cp rows.json before.json
exits 2 "there is no scene" --json rows.json 32 nosuch
exits 2 "has no shader" --json rows.json --peer dab.ini 32
cmp rows.json before.json
