#!/usr/bin/env bash
# tarn-bench: each kind of subject gives its rows, as a table and as JSON.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
tarn=$2

exits 0 "npm install" --fragment --json rows.json 32 projection:32 water:8 dab.ini scene.size=32x16
grep -q '^step, like for like  *32  *fragment' stdout
jq -e '[.rows[].subject] == ["step", "step, like for like", "step, obstacles", "step, viscosity", "step, flow maps", "step, asleep", "copy", "cold projection", "shallow water", "dispersive water", "dab.ini"]' rows.json
jq -e 'all(.rows[]; .least_ms > 0 and .least_ms <= .ms and .ms <= .most_ms and ((.passes | length) > 0 or .subject == "step, asleep"))' rows.json
jq -e '.rows[0].divergence < .rows[1].divergence and .rows[7].share_left <= 0.001' rows.json
"$source_root/tools/bench/plot.py" rows.json | xmllint --noout -

exits 0 "npm install" --fragment --json accuracy.json disk:32 vortices:8
jq -e '[.rows[].subject] == ["disk, MacCormack", "disk, flow map", "vortices, MacCormack", "vortices, flow map"]' accuracy.json
jq -e '.rows[1].error < 0.6 * .rows[0].error and .rows[3].seconds >= 0' accuracy.json
"$source_root/tools/bench/plot_accuracy.py" accuracy.json | xmllint --noout -

exits 0 "npm install" --compute --json scene.json dab.ini scene.size=32x16
jq -e '[.rows[].backend] == ["compute"]' scene.json

exits 2 "allowed is 2 to 2048" vortices:4096
exits 2 "has no shader" --peer dab.ini 32
exits 2 "allowed is 2 to 8192" 1
exits 2 "not an option" --fast
exits 2 "nothing to time" --fragment --compute 32
exits 2 "whole cells" 32.5
exits 2 "no subject is one" 32 fluid.vorticity=1
cp rows.json before.json
exits 2 "there is no scene" --json rows.json 32 nosuch
exits 2 "has no shader" --json rows.json --peer dab.ini 32
cmp rows.json before.json
