#!/usr/bin/env bash
# A bottle's mesh keys, and the files that a mesh reads. Arguments: tarn, and 1 if it has Assimp.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
has_assimp=$2

# lathe NAME RADIUS HEIGHT...: an object of 24 sides around z.
lathe() {
    awk -v name="$1" -v profile="${*:2}" 'BEGIN {
        rows = split(profile, p) / 2; count = 24 * rows; step = atan2(0, -1) / 12
        print "o", name
        for (i = 0; i < count; i++) {
            row = 2 * int(i / 24)
            print "v", p[row + 1] * cos(i % 24 * step), p[row + 1] * sin(i % 24 * step), p[row + 2]
        }
        for (i = 0; i < count - 24; i++) {
            j = i - i % 24 + (i + 1) % 24
            print "f", i - count, j - count, j + 24 - count, i + 24 - count
        }
    }'
}

# level_is METRES ARGUMENT...
level_is() {
    works render glass.ini --dump bottle.plane=plane.npy "${@:2}"
    holds "($(od -An -f -j 140 plane.npy) - $1)^2 < 1e-8"
}

echo "a glass and its liquid, in centimetres with z up, are scaled, turned and chosen"
{ lathe glass 0 0 4 0 4 10 3.6 10 3.6 1 0 1 && lathe liquid 0 1 3.6 1 3.6 6 0 6; } >glass.obj
printf '[scene]\nduration = 0\n[bottle]\nmesh = glass.obj\nmesh_up = z\n' >glass.ini
level_is 0.055 --set bottle.mesh_scale=0.01 --stats s.jsonl
[[ $(cat stderr) != *warning* ]] || fail "a scaled mesh got a warning"
holds "($(jq '."bottle.frequency"' s.jsonl) / 3.55 - 1)^2 < 1e-4"
level_is 0.135 --set bottle.mesh_scale=0.01 --set bottle.mesh_object=Liquid --set "bottle.mesh_offset=0 0.1 0"
exits 2 "no object 'wine' with faces; choose glass or liquid" render glass.ini --set bottle.mesh_object=wine

echo "a vessel of an implausible size gets a warning"
exits 0 "glass.ini:4: warning: glass.obj is 10 m long" render glass.ini --stats s.jsonl

echo "a mesh is not taken for a scene"
exits 2 "glass.obj is a mesh, not a scene; open it with tarn play" render glass.obj

echo "an output may not overwrite a file that the mesh refers to"
((has_assimp)) || exit 0
zero='\0\0\0\0' tenth='\0\0\0\x3e'
printf '%b' "$zero$zero$zero$tenth$zero$zero$zero$tenth$zero$zero$zero$tenth" '\0\1\2\0\2\3\0\3\1\1\3\2' >corner.bin
cp corner.bin kept.bin
cat >corner.gltf <<'GLTF'
{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0, "nodes": [{"mesh": 0}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
               {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 12, "type": "SCALAR"}],
 "bufferViews": [{"buffer": 0, "byteLength": 60}], "buffers": [{"uri": "corner.bin", "byteLength": 60}]}
GLTF
level_is "0.125 * (1 - 0.5^(1/3))" --set bottle.mesh=corner.gltf --set bottle.mesh_up=y
exits 2 "corner.bin" render glass.ini --set bottle.mesh=corner.gltf --stats corner.bin
cmp corner.bin kept.bin

echo "a glTF buffer's name is a URI, and its folder's name is not"
mkdir 100%25
cp corner.bin "100%25/café 2.bin"
sed 's/corner.bin/caf%C3%A9%202.bin/' corner.gltf >100%25/corner.gltf
level_is "0.125 * (1 - 0.5^(1/3))" --set bottle.mesh=100%25/corner.gltf --set bottle.mesh_up=y
exits 2 "would overwrite" render glass.ini --set bottle.mesh=100%25/corner.gltf --stats "100%25/café 2.bin"
rm "100%25/café 2.bin"
exits 2 "cannot read 100%25/café 2.bin" render glass.ini --set bottle.mesh=100%25/corner.gltf
