#!/usr/bin/env bash
# A suite's life: checkpoints, results, accepting them, jobs, shards and orphans.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

said() {
    [[ $(cat stdout) == "$(printf '%s\n' "$@")" ]] || fail "it said: $(cat stdout)"
}

# The files in a folder, with their contents.
snapshot() {
    (cd "$1" && find . -type f -exec md5sum {} + | sort -k2)
}

mkdir -p scenes/deeper more
odd=$'odd: <"\xff'
for name in scenes/{one,deeper/one,timed,"$odd"} more/one; do cp dab.ini "$name.ini"; done
echo "amount = 0.5" >>scenes/deeper/one.ini
cat >>scenes/timed.ini <<'SCENE'
[test]
tolerance = 3
[checkpoint late]
at = 0.15
mean = 0.25
[checkpoint early]
at = 0.05
SCENE

echo "--list names every picture of several paths once, and needs no GL"
works test scenes/timed.ini more scenes/deeper more/ --list --device 99
said scenes/timed@late scenes/timed@early scenes/timed more/one scenes/deeper/one
works test scenes --list --filter '[!a-ce-z]*/on?' --filter @early
said deeper/one timed@early
works test scenes --list --filter '*e' --shard 2/3
said one

echo "a checkpoint is the picture at that time, and has its own limits or the scene's"
works test scenes --update
grep -qx "updated timed@early: added scenes/timed@early.png" stdout
for pair in 0.05:@early 0.2:; do
    works render scenes/timed.ini --time "${pair%:*}" -o then.png
    cmp then.png "scenes/timed${pair#*:}.png"
done
works test scenes/timed.ini
grep -q "timed@late: .* over 3 levels.*(limit 0.25)" stdout
grep -q "timed@early: .* over 3 levels.*(limit 1.5)" stdout
[[ ! -e tarn-results ]] || fail "a run with nothing to show made a folder"
exits 2 "timed.ini:15: [checkpoint late] is at 0.15 s" test scenes/timed.ini --set scene.duration=0.1
exits 2 "can stand in a file's" render dab.ini --set checkpoint.a/b.at=0
exits 2 "needs a time" render dab.ini --set checkpoint.a.mean=1

echo "a failure leaves its pictures, JUnit names them, and folders are made"
cp -r scenes before
sed -i 's/ff4000/d04000/' scenes/{timed,"$odd",deeper/one}.ini
exits 1 "tarn test scenes --accept tarn-results" test scenes --junit out/a/j.xml --report out/b/whole.html
xmllint --xpath 'string(//testcase[@name="timed@early"]/system-out)' out/a/j.xml >attached
for kind in actual diff expected; do grep -qxF "[[ATTACHMENT|tarn-results/timed@early.$kind.png]]" attached; done
xmllint --xpath '//property[@name="attachment"]/@value' out/a/j.xml | cut -d'"' -f2 | xargs -d'\n' ls >files
holds "$(wc -l <files) == 15 && $(find tarn-results -name '*.png' | wc -l) == 15"
cmp tarn-results/timed.expected.png scenes/timed.png
exits 1 differ compare tarn-results/deeper/one.{expected,actual}.png --diff out/c/diff.png
cmp out/c/diff.png tarn-results/deeper/one.diff.png

echo "jobs give the same report, and so do merged shards"
exits 1 "5 of 6" test scenes --jobs 3 --results by-jobs --report jobs.html
cmp jobs.html out/b/whole.html
exits 1 "" test scenes --shard 1/2 --results shards/first
exits 2 "shard 2/2 are missing" test --merge shards
exits 1 "" test scenes --shard 2/2 --results shards/second
exits 1 "5 of 6" test --merge shards --report merged.html --junit merged.xml
cmp merged.html out/b/whole.html
[[ $(xmllint --xpath 'concat(//testsuite/@tests, //testsuite/@failures)' merged.xml) == 65 ]] || fail "$(cat merged.xml)"
exits 2 "two results" test --merge shards by-jobs
exits 2 "not a run's results" test --merge scenes

echo "results that are damaged, stale or not of these scenes change nothing"
snapshot scenes >unchanged
cp -r tarn-results damaged
cp then.png damaged/timed.actual.png
exits 2 "not the picture that its run wrote" test scenes --accept damaged
sed -i 's|"timed.actual|"../timed.actual|' damaged/tarn-results.json
exits 2 "not one of its pictures" test scenes --accept damaged
truncate -s 300 damaged/tarn-results.json
exits 2 "not a record" test scenes --accept damaged
exits 2 "none of the 5 failures" test more --accept tarn-results
exits 2 "also writes" test scenes --accept tarn-results --accept by-jobs
cp -r scenes elsewhere
echo "; edited" >>elsewhere/timed.ini
exits 2 "has changed since" test elsewhere --accept tarn-results
cmp elsewhere/deeper/one.png before/deeper/one.png
snapshot scenes | cmp - unchanged

echo "--accept needs no GL, and follows a scene to another path and other line ends"
sed 's/$/\r/' scenes/timed.ini >elsewhere/timed.ini
works test elsewhere --accept shards --device 99
works test elsewhere
exits 1 "" test scenes
works test scenes/deeper/one.ini --accept tarn-results
grep -q "^updated one: replaced scenes/deeper/one.png: [0-9]* pixels" stdout
works test scenes --accept tarn-results --filter timed@early
cmp scenes/timed.png before/timed.png
works test scenes --jobs 1 --filter timed@early --results one-picture
grep -qx "1 passed, 0 failed" stdout
works test scenes --accept tarn-results
grep -qx "3 accepted, 2 already stored" stdout
cmp scenes/one.png before/one.png
echo mine >tarn-results/notes.txt
works test scenes --tolerance 0
[[ $(ls tarn-results) == notes.txt ]] || fail "the last run's results: $(ls tarn-results)"

echo "of two scenes with one file name, either can be accepted by its path, even over a cut picture"
cp -r scenes cut
truncate -s 100 cut/{,deeper/}one.png
exits 2 "cut/deeper/one.png" test cut --filter one --size 32x16
exits 0 "the run had --size 32x16" test cut/deeper --accept tarn-results
cmp cut/deeper/one.png tarn-results/deeper/one.actual.png
holds "$(stat -c %s cut/one.png) == 100"

echo "--update says what it replaced, and keeps it"
works test scenes/one.ini --update --set splat.dab.color=#00f
grep -q "^updated one: replaced scenes/one.png: [0-9]* pixels" stdout
cmp tarn-results/one.expected.png before/one.png

echo "stored pictures with no scene are reported, and other pictures are not"
works test scenes/deeper --update --per-renderer
convert -size 4x4 xc:red scenes/texture.png
cp then.png scenes/logo.png
printf '[picture logo]\nfile = logo.png\n' >>scenes/one.ini
works test scenes --list
[[ ! -s stderr ]] || fail "$(cat stderr)"
rm scenes/deeper/one.ini
sed -i 's/checkpoint late/checkpoint later/' scenes/timed.ini
exits 0 "scenes/timed@late.png is a stored picture with no scene" test scenes --filter odd -q --report r.html
holds "$(grep -c 'scenes/deeper/one.*png is a stored' stderr) == 2 && $(wc -l <stderr) == 3 && $(grep -c '^<li>' r.html) == 3"

echo "a worker that dies costs one scene, and Ctrl-C leaves none running"
sed 's/duration = .*/duration = 1e6/' dab.ini >more/endless.ini
"$tarn" test more --jobs 1 --update >stdout 2>stderr &
wait_for pgrep -P $!
kill -KILL "$(pgrep -P $!)"
wait $! && fail "it should have failed"
grep -q "^error   endless: .*crashed" stdout
grep -q "^updated one" stdout
for name in a b c d; do cp more/endless.ini "more/$name.ini"; done
"$tarn" test "$PWD/more" --jobs 3 >stdout 2>stderr &
has_workers() {
    [[ $(pgrep -cf -- "--worker $PWD/more") == "$1" ]]
}
wait_for has_workers 3
kill -INT $!
wait $! && fail "it should have been interrupted"
has_workers 0 || fail "a worker runs on"
[[ ! -s stdout ]] || fail "$(cat stdout)"
