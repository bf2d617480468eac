# shellcheck shell=bash
# The page, in build-web/site, and the npm package, as build-web/tarn-liquids-VERSION.tgz.
# shellcheck disable=SC2034,SC2154 # `needs` is a table of tools/packages.sh

needs[web]="to build for the web: emscripten cmake ninja-build python3-glad libcglm-dev
for their headers: libstb-dev libdeflate-dev libjansson-dev"
install_packages web
# Debian's Emscripten keeps its Node modules where only Debian's own Node looks.
export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
emscripten=$(em-config EMSCRIPTEN_ROOT)
build web build-web tarn_web -DTARN_WERROR=ON \
    "-DCMAKE_TOOLCHAIN_FILE=$emscripten/cmake/Modules/Platform/Emscripten.cmake"

version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build-web/CMakeCache.txt)
site=build-web/site
rm -rf "$site" build-web/*.tgz
cp -r web "$site"
cp -r assets/thumbnails "$site"
cp build-web/bin/core.{js,wasm} LICENSE docs/{javascript,scenes*,parameters,limits}.md "$site/package"
chmod 644 "$site/package/core.wasm"
sed -i "s/@VERSION@/$version/" "$site/package/package.json"

# An npm tarball is a folder called "package".
tarball=build-web/tarn-liquids-$version.tgz
tar -C "$site" --exclude core.d.ts --sort=name --owner=0 --group=0 --mtime=2000-01-01 -c package |
    gzip -9n >"$tarball"
rm "$site"/package/{*.d.ts,*.md,package.json}
echo "Wrote $site and $tarball" >&2
