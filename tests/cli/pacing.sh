#!/usr/bin/env bash
# The toy over time: resizes, stalls, pauses, the frame cap, and being left alone.
# shellcheck source=tests/support/toy.sh
source "$(dirname "$0")/../support/toy.sh"

# summary FIELD: a word of the line that the toy ends with.
summary() {
    tail -n 1 log | cut -d ' ' -f "$1"
}

# Hundredths of a second of CPU that the toy takes in one second.
cpu_in_a_second() {
    local before
    before=$(awk '{ print $14 + $15 }' "/proc/$toy/stat")
    sleep 1
    awk -v before="$before" '{ print $14 + $15 - before }' "/proc/$toy/stat"
}

rests() {
    (($(cpu_in_a_second) <= 3))
}

echo "200 resizes, down to one pixel and off the screen, keep the liquid and leak nothing"
for resizes in 0 200; do
    open still.ini --size 400x200 --scale 0.5
    drag 1 50 50 250 50
    for ((i = 0; i < resizes; i++)); do
        xdotool windowsize "$window" $((1 + i * 37 % 500)) $((1 + i * 53 % 300)) sleep 0.01
    done
    xdotool windowunmap --sync "$window"
    wait_for rests
    xdotool windowsize "$window" 400 200 windowmap --sync "$window" windowfocus "$window"
    wait_for shows 'w == 400 && p{150,50}.r > 0.5'
    xdotool key space
    wait_for rests
    close
    memory+=("$(summary 6)")
done
[[ ${memory[0]} == "${memory[1]}" ]] || fail "GPU memory went from ${memory[0]} to ${memory[1]} MiB"

echo "a stall of five seconds causes no burst, and the frame cap holds"
began=$EPOCHREALTIME
open still.ini --size 64x32 --max-fps 10
kill -STOP "$toy"
sleep 5
kill -CONT "$toy"
sleep 2
close
awake="($EPOCHREALTIME - $began - 5)"
holds "$(summary 4) > 0 && $(summary 4) <= 60 * $awake + 8 && $(summary 2) <= 10 * $awake + 2"

echo "a shipped scene is alive at once, is fitted to a slow machine, and stirs itself when left alone"
open classic --size 160x90 --record alive.ini
close
holds "$(sed -n 's/^duration = //p' alive.ini) * 60 > $(summary 4) + 0.5"
for seconds in 9 18 36 72; do # a busy machine gets through less of the scene in that time
    rm -f shaken.ini
    open potion --size 32x18 --set stage.shadows=no --set scene.step=1/4 --record shaken.ini
    sleep $seconds
    close
    (($(summary 4) < 28)) || break
done
grep -q '^\[hold ' shaken.ini
open dambreak --size 64x36 --device software --record fitted.ini
close
holds "$(sed -n 's/^spacing = //p' fitted.ini) > 0.15"

echo "a saved scene has its own spacing, and not the fitted one"
open dambreak --size 300x60 --device software
xdotool key p
saves() {
    click 50 41 && test -f tarn-001.ini
}
wait_for saves
close
grep -q '^spacing = 0.08$' tarn-001.ini

echo "on a display of 144 Hz there is a step for each frame"
xrandr --newmode fast 100.8 1000 1000 1000 1000 700 700 700 700
xrandr --addmode screen fast
xrandr --output screen --mode fast
open still.ini --size 64x32 --record fast.ini
close
holds "($(sed -n 's/^step = //p' fast.ini) * 144 - 1)^2 < 1e-12"
