#!/usr/bin/env bash
# Picture files: every format, depth, orientation and colour profile, and files that are cut short.
# ImageMagick, ffmpeg and heif-enc make them.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

same() {
    works compare "$1" "$2" --tolerance "${3:-0}"
}

# shown FILE: renders it as a background, to shown.png.
shown() {
    works render plain.ini --set ink.background="$1" -o shown.png
}

printf '[scene]\nduration = 0\nsize = 48x32\n[fluid]\ngrid = 6 4\n[ink]\nstyle = paint\ndither = no\ngrain = 0\n' >plain.ini
convert -size 48x32 xc: -channel R -fx '0.2+0.6*i/w' -channel G -fx '0.2+0.6*j/h' -channel B -fx 0.4 +channel PNG48:deep.png
convert deep.png -depth 8 PNG24:base.png
convert base.png -colors 64 PNG24:few.png
convert base.png -alpha set -channel A -fx '0.3+0.6*i/w' +channel PNG32:clear.png

echo "every format gives the picture that was saved"
for name in a.bmp a.tga a.tif a.webp; do
    convert base.png -orient TopLeft -define webp:lossless=true "$name"
    same base.png "$name"
    convert clear.png -orient TopLeft -define webp:lossless=true "clear-$name"
    same clear.png "clear-$name"
done
convert base.png -flip -orient BottomLeft -compress RLE rle.tga
same base.png rle.tga
convert base.png -interlace plane -compress zip planes.tif
same base.png planes.tif
convert base.png -define tiff:tile-geometry=32x16 -define tiff:endian=msb tiled.tif
same base.png tiled.tif
convert clear.png -define tiff:alpha=associated premultiplied.tif
same clear.png premultiplied.tif 2
convert few.png -type palette palette.tif
same few.png palette.tif
convert few.png \( few.png -flip \) a.gif
same few.png a.gif
convert few.png a.gif
ffmpeg -v error -i base.png -vf 'split[a][b];[b]vflip[c];[a][c]concat' -lossless 1 -c:v libwebp_anim animated.webp
same base.png animated.webp
for name in a.jpg lossy.webp a.heic a.avif; do
    convert base.png -quality 95 "$name"
    same base.png "$name" 8
done
convert base.png -colorspace RGB a.hdr
same base.png a.hdr 2.5
cp a.webp webp.png
same base.png webp.png

echo "deep pictures keep their depth"
convert -size 8x8 xc:'#753075307530' PNG48:30000.png
convert -size 8x8 xc:'#753175317531' -depth 16 -type grayscale 30001.tif
exits 1 differ compare 30000.png 30001.tif --tolerance 0 --json
jq -e '.largest * 257 | . > 0.999 and . < 1.001' stdout
convert deep.png deep.tif
same deep.png deep.tif
convert deep.png -colorspace RGB -define quantum:format=floating-point -depth 32 -compress zip float.tif
same deep.png float.tif 0.05
ffmpeg -v error -i deep.png -pix_fmt gbrp12le -colorspace rgb -crf 0 -cpu-used 8 deep.avif
same deep.png deep.avif 0.3
cp deep.png plain.png
exits 1 "1 of 1" test plain.ini --report report.html
grep -o 'base64,[^"]*' report.html | sed -n 1p | cut -d, -f2 | base64 -d >reported.png
same deep.png reported.png 0.5
printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x20\x10\x83' >bright.hdr
works render plain.ini --set fluid.picture=bright.hdr --dump fluid.dye=dye.npy
read -r red green blue < <(od -An -f -j128 -N12 dye.npy)
holds "$red == 4 && $green == 1 && $blue == 0.5"

echo "pictures are turned upright"
for orientation in TopRight BottomRight BottomLeft LeftTop RightTop RightBottom LeftBottom; do
    convert few.png -orient "$orientation" -write turned.tif -type palette -write palette.tif -auto-orient PNG24:upright.png
    same upright.png turned.tif
    same upright.png palette.tif
done
python3 "$source_root/tests/cli/metadata.py"
convert base.png -rotate 90 upright.png
convert base.png -quality 95 -profile APP1:turned.exif -orient RightTop turned.jpg
convert turned.jpg -quality 95 turned.webp
for name in turned.jpg turned.webp; do
    same upright.png "$name" 8
done
{ head -c 33 base.png && cat exif.chunk && tail -c +34 base.png; } >turned.png
same upright.png turned.png

echo "colour profiles are applied to colours"
# In linear Display P3, (160, 40, 20) is (0.7332, 0.1371, 0.0613) in linear sRGB.
convert -size 48x32 xc:'rgb(160,40,20)' -type truecolor -depth 8 stored.tif
convert -size 48x32 xc:'rgb(222,104,70)' seen.png
convert stored.tif -profile p3.icc -quality 100 -write p3.jpg -write p3.webp -write p3.tif PNG24:p3.png
heif-enc -q 100 p3.png -o p3.heic >/dev/null
for name in p3.png p3.jpg p3.webp p3.tif p3.heic; do
    same seen.png "$name" 3
done
convert stored.tif -profile p3.icc PNG48:p3-deep.png
same seen.png p3-deep.png 0.6
convert stored.tif -profile long.icc -quality 100 long.jpg
same seen.png long.jpg 3
ffmpeg -v error -i stored.tif -pix_fmt gbrp -colorspace rgb -color_primaries smpte432 -color_trc linear -crf 0 -cpu-used 8 nclx.avif
same seen.png nclx.avif 1
convert -size 4x4 xc:'gray(128)' -depth 8 -profile grey.icc grey.jpg
convert -size 4x4 xc:'gray(188)' light.png
same light.png grey.jpg
shown p3.png
same seen.png shown.png 1
[[ $(head -c 400 shown.png | grep -ac sRGB) == 1 ]] || fail "what is written is not tagged as sRGB"
identify -regard-warnings shown.png >/dev/null
LC_ALL=C sed 's/acsp/XXXX/' p3.jpg >damaged.jpg
exits 0 "profile of damaged.jpg is damaged" compare stored.tif damaged.jpg --tolerance 2

echo "and not to data"
convert -size 4x4 xc:'rgb(100,100,100)' -type truecolor -depth 8 -write PNG24:dark.png -profile p3.icc PNG24:tagged.png
for name in dark tagged; do
    works render dab.ini --set obstacle.wall.mask=$name.png --set obstacle.wall.position=0.6,0.6 --dump fluid.u=$name.npy
done
cmp dark.npy tagged.npy

echo "a file that is cut short is refused"
for name in base.png a.jpg a.bmp a.gif a.tga rle.tga a.hdr a.tif palette.tif a.webp lossy.webp a.heic a.avif; do
    size=$(stat -c %s "$name")
    for length in 14 $((size / 2)) $((size - 3)); do
        head -c "$length" "$name" >"cut-$name"
        exits 2 "cut-$name" compare base.png "cut-$name"
    done
done

echo "a size past the limit is refused from the header"
printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16000 +X 16000\n' >huge.hdr
printf 'GIF89a\xff\xff\xff\xff\0\0\0' >huge.gif
printf 'RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\2\0\0\0\xff\xff\0\xff\x7f\0' >huge.webp
for name in huge.hdr huge.gif huge.webp; do
    exits 2 "allowed is 16384 a side" compare "$name" "$name"
done
