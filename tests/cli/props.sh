#!/usr/bin/env bash
# A scene's own meshes and background. Argument: tarn, built with Assimp.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

# shows FILE X Y CONDITION: on that pixel's r, g, b and a, from 0 to 1.
shows() {
    [[ $(convert "$1" -crop "1x1+$2+$3" -format "%[fx:$4]" info:) == 1 ]] ||
        fail "$1 at $2,$3 is $(convert "$1" -format "%[pixel:p{$2,$3}]" info:), not $4"
}
red='r > 2 * g && r > 2 * b' green='g > 1.5 * r && g > 1.5 * b' blue='b > 2 * r && b > 1.5 * g'

mkdir art
convert \( xc:red xc:lime +append \) \( xc:blue xc:none +append \) -append -scale 32x32 'PNG32:art/my card.png'
printf 'newmtl card\nKd 0 0 0\nmap_Kd C:\\Users\\me\\my card.png\n' >art/card.mtl
printf '%s\n' 'mtllib card.mtl' 'usemtl card' 'v -1 0 0' 'v 1 0 0' 'v 1 2 0' 'v -1 2 0' \
    'vt 0 0' 'vt 1 0' 'vt 1 1' 'vt 0 1' 'f 1/1 2/2 3/3 4/4' >art/card.obj
cat >card.ini <<'SCENE'
[scene]
duration = 0
size = 64x64
[stage]
transparent = yes
[camera]
pitch = 4
[environment]
sun_direction = 0 0.5 1
[bottle]
radius = 0.002
height = 0.004
style = flat
[prop card]
mesh = art/card.obj
mesh_scale = 0.1
SCENE

echo "an OBJ's texture is found beside it, is upright, and has its holes"
works render card.ini -o card.png
shows card.png 20 20 "$red"
shows card.png 44 20 "$green"
shows card.png 20 44 "$blue"
shows card.png 44 40 'a == 0'
exits 2 "my card.png" render card.ini -o 'art/my card.png'

echo "and it is the same with a byte order mark and CR LF"
sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' art/card.obj art/card.mtl
works render card.ini -o saved.png
cmp card.png saved.png

echo "a pose moves it, and it is drawn from behind"
printf '[pose]\ntarget = card\nrotation = 0 180 0\n' | cat card.ini - >turned.ini
works render turned.ini -o turned.png
shows turned.png 44 20 "$red"

echo "a glTF's embedded texture is upright too, and is opaque unless it says otherwise"
zero='\0\0\0\0' one='\0\0\x80\x3f' two='\0\0\0\x40' less='\0\0\x80\xbf'
printf '%b' "$less$zero$zero$one$zero$zero$one$two$zero$less$two$zero" \
    "$zero$one$one$one$one$zero$zero$zero" '\0\1\2\0\2\3' >card.bin
cat >card.gltf <<GLTF
{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0, "nodes": [{"mesh": 0}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
 "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
 "textures": [{"source": 0}], "images": [{"uri": "data:image/png;base64,$(base64 -w0 'art/my card.png')"}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
               {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
               {"bufferView": 0, "byteOffset": 80, "componentType": 5121, "count": 6, "type": "SCALAR"}],
 "bufferViews": [{"buffer": 0, "byteLength": 86}], "buffers": [{"uri": "card.bin", "byteLength": 86}]}
GLTF
works render card.ini --set prop.card.mesh=card.gltf -o gltf.png
shows gltf.png 20 20 "$red"
shows gltf.png 20 44 "$blue"
shows gltf.png 44 40 'a == 1'

echo "a missing texture or material file is named, and can be done without"
mv 'art/my card.png' card-art.png
exits 2 "my card.png: No such file or directory; \`materials = no\`" render card.ini -o bare.png
rm art/card.mtl
exits 2 "card.mtl" render card.ini -o bare.png
works render card.ini --set prop.card.materials=no --set prop.card.texture=card-art.png -o own.png
shows own.png 44 20 "$green"
exits 2 "has no object 'lid'" render card.ini --set prop.card.materials=no --set prop.card.mesh_object=lid
printf '[bottle]\n[prop]\n' >empty.ini
exits 2 "empty.ini:2: [prop] needs a mesh" render empty.ini

echo "it is seen under water"
printf '[scene]\nduration = 0\nsize = 64x36\n[water]\ngrid = 32 18\n[stage]\nplants = no\n' >pool.ini
printf '[prop]\nmesh = card.gltf\nmesh_scale = 0.4\nposition = 0.9 -0.1 -0.1\nrotation = -90 0 0\n' >>pool.ini
works render pool.ini -o pool.png
shows pool.png 26 15 'r > 1.5 * g'

cat >jar.ini <<'SCENE'
[scene]
duration = 0
size = 96x64
[camera]
pitch = 30
zoom = 0.7
[environment]
sun_direction = -0.8 1 0
[bottle]
glass_color = #80e080
fill = 0.3
turbidity = 1000
SCENE

echo "a background stays as it is but for the shadow, and is cropped to fit"
convert -size 96x32 xc:black -size 96x32 xc:white xc:'#bcbcbc' -size 96x32 xc:black -append wall.png
works render jar.ini --set stage.background=wall.png --set stage.exposure=1.5 -o before.png
shows before.png 2 2 'r == 1 && b == 1'
shows before.png 2 61 'abs(g - 188 / 255) < 0.003'
shows before.png 62 46 'g < 0.65'

echo "a transparent picture, laid over grey, is the one before grey"
convert -size 96x64 xc:'#bcbcbc' grey.png
works render jar.ini --set stage.background=grey.png -o on-grey.png
works render jar.ini --set stage.transparent=yes -o cut.png
shows cut.png 2 2 'a == 0'
shows cut.png 62 46 'a > 0.15 && a < 0.7 && r < 0.4'
shows cut.png 48 26 "a < 0.8 && $green"
convert grey.png -colorspace sRGB -type TrueColor cut.png -composite laid.png
works compare laid.png on-grey.png --tolerance 12 --share 0.01 --mean 0.3

exits 2 "stage.transparent is for bottles and particles, and [water] fills the picture" \
    render pool.ini --set stage.transparent=yes
exits 2 "not both" render jar.ini --set stage.transparent=yes --set stage.background=grey.png
