#!/usr/bin/env bash
# What the manual says that can be checked against the product.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

echo "the parameters page is the tables' (tarn info markdown >docs/parameters.md)"
works info markdown
diff stdout "$source_root/docs/parameters.md"

echo "the API page names every public function"
grep -rhoE '\btarn_[a-z_]+\(' "$source_root/src/include" | sort -u | tr -d '(' | while read -r name; do
    [[ $name == *_defaults || $name == *_table ]] || grep -qw "$name" "$source_root/docs/api.md" || fail "$name is missing"
done

echo "each command has help with an example, and each shipped scene loads"
for command in play render compare test tiles info; do
    works "$command" --help
    grep -q '^Example: tarn' stdout
done
for scene in "$source_root"/assets/scenes/*.ini; do
    works render "$(basename "$scene" .ini)" --time 0 --stats s.jsonl
done

echo "each scene in the manual loads"
awk '/^```ini/ { file = "manual" ++count ".ini"; next } /^```/ { file = "" } file { print >file }' "$source_root"/docs/*.md
printf 'o Mug\nv 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n' >mug.obj
cp mug.obj tray.obj
sed s/9/0.2/g mug.obj >bottle.obj
convert -size 4x4 xc:grey kitchen.jpg
convert kitchen.jpg logo.png
for scene in manual*.ini; do
    works render "$scene" --time 0 --stats s.jsonl
done
