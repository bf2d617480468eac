#!/usr/bin/env bash
# No output replaces an input or another output, and no failed write goes unnoticed.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

list_files() {
    find . ! -type d ! -name 'std???' -printf '%p %i %s %T@\n' | sort
}

# clashes TEXT ARGUMENT...: tarn must refuse, and leave every file as it was.
clashes() {
    local before
    before=$(list_files)
    exits 2 "$@"
    grep -q "would overwrite" stderr || fail "$(cat stderr)"
    [[ $(list_files) == "$before" ]] || fail "tarn ${*:2} changed a file"
}

convert -size 8x4 xc:red pic_3.png
printf '[scene]\nduration = 0.05\nsize = 8x4\n[fluid]\ngrid = 8 4\npicture = pic_3.png\n' >pic.ini
works render pic.ini --dump fluid.u=u.npy
mkdir folder 0 1 2 3
ln -s .. folder/up
ln -s pic_3.png soft.png
ln pic_3.png hard.png
ln -s new.png dangling.jsonl
ln -s ../pic_3.png 2/a.png
ln -s pic.ini link_1.npy

echo "an input, by any spelling, link or frame number"
for name in ./folder/../pic_3.png "$PWD/folder/up/pic_3.png" soft.png hard.png pic_%d.png folder/up/pic_%01d.png %d/a.png; do
    clashes "which the scene reads" render pic.ini -o "$name"
done
clashes "link_1.npy" render pic.ini --dump fluid.u=link_%d.npy
clashes "--dump" render pic.ini --dump fluid.u=pic_3.png
clashes "--load" render pic.ini --load fluid.u=u.npy --stats u.npy
clashes "--load" render pic.ini --load fluid.u=u.npy --dump fluid.v=u.npy
printf 'v 0 0 0\nv 0.1 0 0\nv 0 0.1 0\nv 0 0 0.1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n' >flask.obj
printf '[bottle]\nmesh = flask.obj\n' >flask.ini
clashes flask.obj render flask.ini --dump bottle.plane=flask.obj
clashes "--diff" compare pic_3.png soft.png --diff hard.png
if [[ $("$tarn" play --help) != *"no window"* ]]; then
    clashes pic_3.png play pic.ini --dump fluid.u=soft.png
    clashes "also writes" play pic.ini --dump fluid.u=played.ini --record ./played.ini
fi

echo "another output, which does not exist yet"
clashes "also writes" render pic.ini -o new.png --stats folder/../new.png
clashes "also writes" render pic.ini -o new.png --stats dangling.jsonl
clashes "f_02.png" render pic.ini -o f_%02d.png --stats f_02.png
clashes "v10.npy" render pic.ini --time 1e5 --dump fluid.u=v%d.npy --dump fluid.v=folder/up/v1%d.npy
mkdir tiles
ln -s runs_tile.png tiles/droplets_tile.png
clashes "also writes" tiles tiles

echo "names that are only near are written"
works render pic.ini --time 0.04 -o pic_%d.png --dump fluid.u=v%d.npy --dump fluid.v=v1%d.npy --stats dangling.jsonl
[[ -f pic_2.png && -f v12.npy && -L dangling.jsonl && -s new.png ]] || fail "a file is missing"
works render pic.ini --load fluid.u=u.npy --dump fluid.u=u.npy --dump fluid.v=/dev/null --stats /dev/null
cp pic.ini 50%done.ini
works render 50%done.ini
[[ -f 50%done.png && ! -e 500one.png ]] || fail "a scene's name was taken for a pattern"

echo "tarn test keeps what any scene reads, even one that is broken or left out"
mkdir scenes
cp dab.ini scenes/a.ini
cp pic_3.png scenes/a.png
printf '[fluid]\nnonsense = 1\npicture = "./a.png"\n' >scenes/b.ini
clashes "scenes/b.ini reads" test scenes --update
clashes "scenes/b.ini reads" test scenes --update --shard 1/2
clashes "scenes/b.ini reads" test scenes/a.ini --update
ln -s scenes/a.png report.html
ln -s same.html same.xml
clashes "--report" test scenes --report report.html
clashes "also writes" test scenes --report same.html --junit same.xml

echo "--stats shares a redirected file, and a failed write stops the run"
{ echo before && "$tarn" render -q pic.ini --stats /dev/stdout && echo after; } >log
[[ $(cut -c1-5 log | uniq | xargs -d '\n') == 'befor {"tim after' && $(wc -l <log) == 6 ]] || fail "$(cat log)"
exits 3 "cannot write /dev/full" render pic.ini --time 1e5 --stats /dev/full
exits 3 "Broken pipe" render pic.ini --time 1e5 --stats >(head -n 1 >/dev/null)

echo "nohup protects a render, and without it a hangup leaves no temporary file"
mkdir hangup
nohup "$tarn" render pic.ini --time 1e5 --stats s.jsonl --dump fluid.u=hangup/%d.npy >/dev/null 2>&1 &
wait_for test -f hangup/0.npy
kill -HUP $!
wait_for test -f "hangup/$(($(find hangup | wc -l) + 20)).npy"
kill $!
wait $! || (($? == 128 + 15))
env --default-signal=HUP "$tarn" render -q pic.ini --time 1e5 --stats s.jsonl --dump fluid.u=hangup/again%d.npy &
wait_for test -f hangup/again0.npy
kill -HUP $!
wait $! || (($? == 128 + 1))
[[ -z $(find . -name '.tarn-*') && ! -e s.jsonl ]] || fail "a file is left"

echo "a path with backslashes gets a hint"
exits 2 "not with a backslash" render pic.ini --set 'fluid.picture=folder\pic_3.png'
exits 2 "not with a backslash" render 'scenes\a.ini'
exits 2 "not with a backslash" render 'scenes\a'
exits 2 "not with a backslash" test 'folder\up'
