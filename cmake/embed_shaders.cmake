# Run with -P. Writes OUTPUT, a C file in which SYMBOL lists the text of each of FILES under its
# path from ROOT. The text is bytes, since C limits the length of a string.
set(arrays "")
set(entries "")
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name "${ROOT}" "${path}")
    string(MAKE_C_IDENTIFIER "${name}" identifier)
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "static const unsigned char ${identifier}[] = {${bytes}0};\n")
    string(APPEND entries "    {\"${name}\", (const char *)${identifier}},\n")
endforeach()
file(WRITE "${OUTPUT}"
    "#include \"gpu/gpu.h\"\n\n${arrays}\n"
    "const gpu_shader_file ${SYMBOL}[] = {\n${entries}    {0, 0},\n};\n")
