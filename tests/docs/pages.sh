#!/usr/bin/env bash
# What the manual says, against the product. The second argument is the shared library.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
# shellcheck source=tests/support/examples.sh
source "$source_root/tests/support/examples.sh"
library=$2

echo "the parameters page is the tables' (tarn info markdown >docs/parameters.md)"
works info markdown
diff stdout "$source_root/docs/parameters.md"

echo "the API page names every public function"
grep -rhoE '\btarn_[a-z_]+\(' "$source_root/src/include" | sort -u | tr -d '(' | while read -r name; do
    [[ $name == *_defaults || $name == *_table ]] || grep -qw "$name" "$source_root/docs/api.md" || fail "$name is missing"
done

echo "every link, name, key and option exists, and the README agrees with the pages"
python3 -B "$source_root/tests/docs/references.py" "$tarn"

echo "each command has help with an example, and each shipped scene loads"
for command in play render compare test tiles info; do
    works "$command" --help
    grep -q '^Example: tarn' stdout
done
for scene in "$source_root"/assets/scenes/*.ini; do
    works render "$(basename "$scene" .ini)" --time 0 --stats s.jsonl
done

echo "each scene in the manual loads and takes a step, with no warning"
make_readers_files
for scene in "$examples"/*/*.ini; do
    cp "$scene" example.ini
    "$tarn" render -q example.ini --time 0.02 --stats s.jsonl 2>stderr || echo "status $?" >>stderr
    [[ ! -s stderr ]] || fail "$scene: $(cat stderr)"
done

echo "the C of each page compiles as one file, and links"
for page in "$examples"/*; do
    print_examples c "$page" >"$page.c"
    [[ ! -s $page.c ]] || cc -std=c99 -Wall -Wextra -Werror -shared -fPIC -Wl,--no-undefined \
        -I"$source_root/src/include" "$page.c" "$library" -o page.so
done

echo "each excerpt is in the library's source, white space apart"
find "$source_root/src" -name '*.[ch]' -exec cat {} + | tr -d ' \n' >library.txt
for excerpt in "$examples"/*/*.c.excerpt; do
    grep -qF "$(tr -d ' \n' <"$excerpt")" library.txt || fail "$excerpt is not"
done
