# The toy as WebAssembly, for web/package. It is the only tool that Emscripten builds.
set(tools "${PROJECT_SOURCE_DIR}/tools")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
    *.c "${tools}/platform/os/posix/*.c"
    "${tools}/io/*.c" "${tools}/scene/*.c" "${tools}/runtime/*.c" "${tools}/renderer/*.c" "${tools}/toy/*.c")
list(FILTER sources EXCLUDE REGEX "/io/(pictures/(webp|heif|tiff|profile|png)|meshes/assimp[a-z_]*|json|video)\\.c$")
list(FILTER sources EXCLUDE REGEX "/toy/interface/") # the page has controls of its own
add_executable(tarn_web ${sources})
tarn_compile_options(tarn_web)
tarn_embed_shaders(tarn_web renderer_shader_files "${tools}/renderer/shaders")
set_source_files_properties("${tools}/io/pictures/stb_code.c" PROPERTIES COMPILE_OPTIONS -w)
target_compile_definitions(tarn_web PRIVATE _XOPEN_SOURCE=700 TARN_INSTALLED_SHARE="/share/tarn"
    TARN_ASSIMP=0 TARN_WEBP=0 TARN_HEIF=0 TARN_TIFF=0 TARN_LCMS=0)
target_include_directories(tarn_web PRIVATE "${tools}")
target_link_libraries(tarn_web PRIVATE tarn_internal)
target_compile_options(tarn_web PRIVATE -Wno-missing-braces) # in cglm's constants

# These lie among the build machine's C headers, which a cross compiler must not see. Only stb has
# code here: see absent.c for the others.
set(headers "${CMAKE_CURRENT_BINARY_DIR}/include")
foreach(header stb_image.h stb_image_write.h libdeflate.h jansson.h jansson_config.h)
    find_file(TARN_${header} ${header} PATHS /usr/include PATH_SUFFIXES stb REQUIRED NO_CMAKE_FIND_ROOT_PATH)
    file(COPY "${TARN_${header}}" DESTINATION "${headers}")
endforeach()
target_include_directories(tarn_web SYSTEM PRIVATE "${headers}")

set(assets "${PROJECT_SOURCE_DIR}/assets")
set(shipped "")
foreach(folder scenes meshes pictures)
    file(GLOB files CONFIGURE_DEPENDS "${assets}/${folder}/*")
    list(APPEND shipped ${files})
    target_link_options(tarn_web PRIVATE "SHELL:--embed-file \"${assets}/${folder}@/share/tarn/${folder}\"")
endforeach()
set_target_properties(tarn_web PROPERTIES OUTPUT_NAME core LINK_DEPENDS "${shipped}")
target_link_options(tarn_web PRIVATE --no-entry
    -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sTOTAL_STACK=2MB
    -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,GL,UTF8ToString)
