#!/usr/bin/env bash
# The tree's layers: who may call GL, and who may include whom.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
cd "$source_root"

# forbid WHY PATTERN PATH...: the examples are hosts, and make their own GL calls.
forbid() {
    local found
    found=$(grep -rnE --exclude-dir=examples "${@:2}" || true)
    [[ -z $found ]] || fail "$1:"$'\n'"$found"
}

effects=()
for header in src/include/tarn/*.h; do
    [[ $header == */tarn.h || $header == */light.h || ${header##*/} == *_* ]] || effects+=("$(basename "$header" .h)")
done
((${#effects[@]} >= 6)) || fail "the effects were not found"
any=$(IFS='|' && echo "${effects[*]}")

forbid "GL is called outside src/gpu" '\bgl(->|\.)?[A-Z][a-z][A-Za-z0-9]*\(|[<"](glad/|GL/|GLES[23]/|gpu/(device|raster)\.h)' \
    --include='*.[ch]' --include='*.cpp' --exclude-dir=gpu src tools
forbid "a public header includes more than it may" '#include +("|<(cglm|glad|GL))' src/include
forbid "the core reaches above itself" "#include [<\"](tarn/)?(gpu|geometry|solve|render|effects|$any)[/.]" src/core
forbid "the GL layer reaches above itself" "#include [<\"](tarn/)?(geometry|solve|render|effects|$any)[/.]" src/gpu
forbid "shared code uses an effect" "#include [<\"](tarn/|host/|effects/)?($any)[/.]" \
    src/geometry src/solve src/render src/effects/*.[ch] shaders/common
forbid "a tool reaches inside an effect" "#include \"effects/($any)/" tools
forbid "the library uses a tool" '#include "(io|platform|scene|runtime|renderer|toy|cli)/' src shaders
# Some drivers refuse other bytes even in a comment.
LC_ALL=C forbid "a shader is not ASCII" '[^ -~]' --include='*.glsl' --include='*.vert' --include='*.frag' --include='*.comp' shaders tools
forbid "mipmaps are left to the driver" 'GenerateMipmap\(' src
forbid "the scene reaches above itself" '#include "(gpu|runtime|toy|cli|platform/(desktop|headless|web))/' tools/scene tools/io
forbid "the renderer reaches above itself" '#include "(scene|runtime|toy|cli|platform)/' tools/renderer
forbid "the runtime reaches above itself" '#include "(toy|cli|platform)/' tools/runtime
# What is left of POSIX elsewhere, strdup and strcasecmp, is in every C library.
portable=(--include='*.[ch]' --include='*.cpp' --exclude-dir=platform src tools)
forbid "a system's header is used outside tools/platform" \
    '#include <(sys/|EGL/|GLFW/|X11/|(unistd|dirent|dlfcn|fcntl|fnmatch|glob|iconv|io|libgen|poll|pthread|signal|spawn|windows)\.h)' "${portable[@]}"
forbid "a function that Windows lacks, or that mangles its paths, is used outside tools/platform" \
    '(^|[^_a-z.>])(clock_gettime|fdopen|fileno|fmemopen|fopen|getline|localtime_r|nanosleep|open_memstream|popen|realpath|remove|rename|setenv|strndup|strtok_r|system|tmpfile)\(' \
    "${portable[@]}"
forbid "POSIX or Windows is used outside tools/platform/os" '#include <(sys/|(unistd|fcntl|pthread|signal|windows)\.h)' \
    tools/platform/desktop tools/platform/headless
forbid "EGL is used outside its own file" '#include <EGL/' --exclude=egl.c tools/platform
forbid "the system's layer reaches above itself" '#include "(io|scene|runtime|renderer|toy|cli|gpu)/' tools/platform/os
forbid "the toy knows its platform" '#include [<"](GLFW|cli|platform/(desktop|headless))/' tools/toy
forbid "an effect is known outside its own files" '#include (<tarn/(fluid|ink|rain|bottle|sph)|"runtime/effects/)' \
    tools/scene tools/renderer tools/runtime/*.[ch] tools/toy
for effect in "${effects[@]}"; do
    others=$(tr '|' '\n' <<<"$any" | grep -vx "$effect" | paste -sd '|')
    forbid "$effect uses another effect" "#include [<\"](tarn/|host/|effects/)?($others)[/.]" "src/effects/$effect" "shaders/$effect" "src/include/tarn/$effect.h"
done
