# shellcheck shell=bash
# Sourced after script.sh by the tests that run the manual's examples: see tests/docs/manual.py.
# shellcheck disable=SC2154 # script.sh sets source_root

examples=$PWD/examples
"$source_root/tests/docs/manual.py" "$examples"

# print_examples KIND [PAGE_FOLDER]: those of one page, or of all, in order.
print_examples() {
    find "${2:-$examples}" -name "????.$1" -print0 | sort -z | xargs -0r cat
}

# Makes, in the current folder, the reader's own files that the examples name.
make_readers_files() {
    printf 'o Mug\nv 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n' >mug.obj
    cp mug.obj tray.obj
    sed s/9/0.2/g mug.obj >bottle.obj
    convert -size 8x4 gradient:red-blue -write photo.jpg -write logo.png park.hdr
}
