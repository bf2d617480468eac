#!/usr/bin/env bash
# The zip for Windows, unpacked and run under Wine. The second argument is Linux's shared library.
# shellcheck source=tests/support/projects.sh
source "$(dirname "$0")/../support/projects.sh"
# shellcheck source=tests/support/examples.sh
source "$source_root/tests/support/examples.sh"
# shellcheck source=tools/packages.sh
source "$source_root/tools/packages.sh"
linux=$tarn
linux_library=$2

needs[wine]="to test the build for Windows: wine wine64 unzip"
install_packages wine
export LC_ALL=C.UTF-8 WINEPREFIX=$scratch/prefix WINEDEBUG=-all
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
trap 'wineserver -k || true; wineserver -w; jobs -p | xargs -r kill 2>/dev/null || true; rm -rf "$scratch"' EXIT
start_display
mkdir prefix
wineserver -p
wineboot --init >/dev/null 2>&1 &
booting=$!
archive=$(cd "$source_root" && bash -ec "$(print_examples sh.wine) -DTARN_WERROR=ON")
wait $booting

unzip -q "$archive" -d "Programme für 水"
home=$(echo "$PWD/Programme für 水"/tarn-*)
on_windows() {
    wine "$home/bin/tarn.exe" "$@"
}
tarn=on_windows

echo "the DLL exports what Linux's library does, and nothing needs a DLL that Windows lacks"
describe() {
    x86_64-w64-mingw32-objdump -p "$@"
}
describe "$home/bin/libtarn.dll" | sed -n '/Ordinal\/Name Pointer/,/^$/s/^\t\[ *[0-9]*\] //p' | sort >exports
nm -D --defined-only "$linux_library" | cut -d' ' -f3 | sort | diff - exports
others=$(describe "$home"/bin/* | sed -n 's/.*DLL Name: //p' | grep -viE '^(kernel32|msvcrt|user32|gdi32|shell32|advapi32|imm32)\.dll' || true)
[[ -z $others ]] || fail "it needs $others"

echo "a host is told that wglGetProcAddress is not enough, and the manual's loader is"
print_examples c.wine >manual_loader.h
compile=(x86_64-w64-mingw32-gcc -std=c11 -Wall -Wextra -Werror)
quietly "${compile[@]}" -I. -I"$home/include" "$source_root/tests/wine/host.c" -L"$home/lib" -ltarn.dll -lopengl32 -lgdi32 -o "$home/bin/host.exe"
wine "$home/bin/host.exe" >stdout
grep -q '^get_proc does not find glGetString. wglGetProcAddress' stdout
grep -q '^stepped' stdout

echo "the zip's README needs no checkout, and its commands work"
if grep -E 'tools/|build/' "$home/README.md"; then fail "it names a checkout's files"; fi
while read -r -u 3 line; do
    quietly env -C "$home" wine cmd /c "$line"
done 3< <(print_examples bat)
test -s "$home/marble.png" -a -s "$home/share/doc/tarn/docs/windows.md"

echo "it renders what the Linux command renders"
cp "$source_root"/tests/golden/{glow,pool,potion,rain,tank}.* .
works test {glow,pool,potion,rain,tank}.ini --device software --jobs 2
"$linux" render -q dab.ini -o linux.png --bit-depth 16 --dump fluid.dye=linux.npy --stats linux.jsonl
works render dab.ini -o windows.png --bit-depth 16 --dump fluid.dye=windows.npy --stats windows.jsonl
works compare linux.png windows.png --tolerance 0.01
cmp linux.npy windows.npy
cmp linux.jsonl windows.jsonl
"$linux" render -q dab.ini --time 0.1 --save-state half.state --stats s.jsonl
works render dab.ini --load-state half.state --dump fluid.dye=resumed.npy
cmp linux.npy resumed.npy
works render tunnel --time 0 --stats s.jsonl
convert -size 16x8 gradient:red-blue -depth 8 picture.png
for format in webp tif; do
    convert picture.png -define webp:lossless=true -compress zip "picture.$format"
    works compare picture.png "picture.$format" --tolerance 0
done
printf 'solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid a\n' >水.stl
works render potion.ini --set prop.a.mesh=水.stl --time 0 --stats s.jsonl

echo "paths may have spaces, any script, backslashes, a drive, and any length"
folder="снимки и 画像 🌊"
long=$folder$(printf '/%060d' 1 2 3 4 5)
mkdir -p "$long"
cp picture.png "$folder/лого.png"
{ cat dab.ini && printf '[picture logo]\r\nfile = лого.png\r\n'; } >"$folder/сцена.ini"
"$linux" render -q "$folder/сцена.ini" -o linux.png
works render "Z:${PWD//\//\\}\\$folder\\сцена.ini" --fps 5 -o "${long//\//\\}\\кадр %d.png"
works compare linux.png "$long/кадр 1.png" --tolerance 0
exits 2 "cannot read $folder/нет.ini: No such file" render "$folder/нет.ini"
exits 2 "would overwrite" render "$folder/сцена.ini" -o ".\\$folder\\ЛОГО.png"
exits 2 "would overwrite" render "$folder/сцена.ini" -o новый.png --stats НОВЫЙ.PNG.

echo "a file is replaced whole, and ffmpeg is started with no shell and not from the current folder"
quietly "${compile[@]}" -municode "$source_root/tests/wine/ffmpeg.c" -o ffmpeg.exe
movie="$folder/a & b ^%PATH%.mp4"
echo precious >"$movie"
ln "$movie" old.mp4
exits 3 "install it" render dab.ini -o "$movie"
mv ffmpeg.exe "$folder"
export WINEPATH="Z:$PWD/$folder"
FFMPEG_FAILS=1 exits 3 "no such codec" render dab.ini -o "$movie"
[[ $(cat "$movie") == precious ]] || fail "the old file was touched"
works render "$folder/сцена.ini" --fps 5 -o "$movie"
[[ $(cat old.mp4) == precious && -z $(find "$folder" -name '.tarn-*') ]] || fail "it was written in place, or a temporary file is left"
convert "$long"/кадр\ [01].png -depth 8 rgba:- | cmp - "$movie"

echo "Ctrl-C leaves the old file, and no other"
env --default-signal=INT wine "$home/bin/tarn.exe" render -q dab.ini --time 1e5 -o "$movie" --dump 'fluid.u=u%d.npy' &
wait_for test -f u5.npy
kill -INT $!
wait $! && fail "it should have been interrupted"
[[ $(stat -c %s "$movie") == $((2 * 64 * 32 * 4)) && -z $(find "$folder" -name '.tarn-*') ]] || fail "$(ls -la "$folder")"

echo "a suite fails in jobs here, and its results are accepted there and on Linux"
mkdir "$folder/deeper"
cp dab.ini "$folder/deeper/dab.ini"
works test "$folder\\" --update
cp -r "$folder/deeper" elsewhere
change=(--set 'splat.dab.color=#00f' --set "splat.say \"a\\\" b\\.amount=0")
exits 1 "2 of 2" test "$folder\\" "${change[@]}" --jobs 2 --junit 'отчёт\junit.xml'
grep -qF '[[ATTACHMENT|tarn-results/сцена.actual.png]]' отчёт/junit.xml
cp -r tarn-results downloaded
works test "$folder" --accept tarn-results
works test "$folder" "${change[@]}" --tolerance 0
[[ ! -e tarn-results ]] || fail "the old results stay"
mkdir there && mv elsewhere there/deeper
"$linux" test there --accept downloaded >stdout
"$linux" test there "${change[@]}" --tolerance 0 -q

echo "it plays: a drag leaves dye, and the recording replays on Linux"
printf '[fluid]\ngrid = 32 16\ndye_grid = 128 64\nvelocity_fade = 1000\ndye_fade = 0\npalette = ember\n' >still.ini
on_windows play still.ini --size 400x200 --scale 1 --record "$folder\\запись.ini" 2>log &
toy=$!
wait_for grep -q "left drag" log
window=$(xdotool search --sync --onlyvisible --name '^Tarn: ')
xdotool windowfocus --sync "$window"
xdotool mousemove --window "$window" 50 60 mousedown 1 sleep 0.2 mousemove --window "$window" 250 60 sleep 0.2 mouseup 1
shows_dye() {
    screenshot "$window" now.png && (($(level now.png 150 60 r) > 128 && $(level now.png 350 100 r) < 30))
}
wait_for shows_dye
xdotool key q
wait $toy || fail "the toy ended badly: $(cat log)"
"$linux" render -q "$folder/запись.ini" -o replay.png --size 400x200
holds "$(level replay.png 150 60 r) > 128"
