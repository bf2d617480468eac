#!/usr/bin/env bash
# 16-bit PNG files, and ProRes.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

# samples FILE CHANNEL: one 16-bit number to a line.
samples() {
    convert "$1" -channel "$2" -separate -depth 16 -endian LSB gray:- | od -An -v -tu2 -w2
}

echo "a colour between two 8-bit levels is right to one part in 65535, with no dither"
printf '[scene]\nduration = 0\nsize = 16x16\n[fluid]\ngrid = 16 16\n[ink]\nbackground_color = 0.3021 0.7013 0.9004\n' >flat.ini
for options in "" "--supersample 2"; do
    # shellcheck disable=SC2086
    works render flat.ini -o flat.png --bit-depth 16 $options
    for wanted in R:0.3021 G:0.7013 B:0.9004; do
        read -r least most < <(samples flat.png "${wanted%:*}" | sort -n | sed -n '1p;$p' | xargs)
        holds "$least > 65535 * ${wanted#*:} - 1 && $most < 65535 * ${wanted#*:} + 1"
    done
done

echo "it is the 8-bit picture with finer steps, in colour and in alpha"
clear=(dab.ini --size 256x128 --set ink.transparent=yes)
works render "${clear[@]}" -o 8.png
works render "${clear[@]}" -o 16.png --bit-depth 16
works compare 8.png 16.png --share 0 --mean 0.1
holds "$(samples 16.png A | sort -u | wc -l) > 10 * $(samples 8.png A | sort -u | wc -l)"
printf '[scene]\nduration = 0\nsize = 160x90\n[bottle]\n[stage]\nquality = low\n' >solid.ini
works render solid.ini -o 8.png
works render solid.ini -o 'solid%d.png' --bit-depth 16
works compare 8.png solid0.png --tolerance 0.87
holds "$(samples solid0.png G | sort -u | wc -l) > 10 * $(samples 8.png G | sort -u | wc -l)"

echo "ProRes 4444 keeps alpha to 10 bits, and an opaque scene has none"
works render "${clear[@]}" -o clear.mov --fps 10
works render dab.ini -o opaque.mov --size 63x31
format() {
    ffprobe -v error -show_entries stream=codec_name,profile,pix_fmt,color_space,color_primaries -of csv=p=0 "$1"
}
[[ $(format clear.mov) == prores,4444,yuva444p1?le,bt709,bt709 ]] || fail "$(format clear.mov)"
[[ $(format opaque.mov) == prores,4444,yuv444p1?le,bt709,bt709 ]] || fail "$(format opaque.mov)"
works render "${clear[@]}" -o 16.png --bit-depth 16
ffmpeg -v error -i clear.mov -pix_fmt rgba64be -update 1 decoded.png
works compare decoded.png 16.png --share 0 --mean 0.03
holds "$(samples decoded.png A | sort -u | wc -l) > 500"
exits 2 "--bit-depth is for PNG files" render dab.ini -o a.mp4 --bit-depth 16
exits 2 "8 or 16" render dab.ini --bit-depth 12
