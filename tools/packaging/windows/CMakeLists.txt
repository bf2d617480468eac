# The command's dependencies, as static libraries for Windows, from the Debian source packages in
# SOURCES. Only the parts that Tarn uses are compiled. Each gets a pkg-config file in the prefix,
# which points into this build, so that the main build finds it as it would on any system.
cmake_minimum_required(VERSION 3.21)
project(tarn_dependencies LANGUAGES C CXX)

set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # the variables below override the projects' options
set(BUILD_SHARED_LIBS OFF)

# Quick to compile. Only the picture codecs' speed shows, and they get more below.
add_compile_options(-w -O1)

# describe(MODULE TARGET INCLUDE folder... [LINK flag...])
function(describe module target)
    cmake_parse_arguments(PARSE_ARGV 2 its "" "" "INCLUDE;LINK")
    list(JOIN its_INCLUDE " -I" includes)
    list(JOIN its_LINK " " others)
    set_target_properties(${target} PROPERTIES
        EXCLUDE_FROM_ALL OFF ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_INSTALL_PREFIX}/lib")
    string(CONCAT text "Name: ${module}\nDescription: for Tarn\nVersion: 0\nCflags: -I${includes}\n"
        "Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l$<TARGET_FILE_BASE_NAME:${target}> ${others}\n")
    file(GENERATE OUTPUT "${CMAKE_INSTALL_PREFIX}/lib/pkgconfig/${module}.pc" CONTENT "${text}")
endfunction()

# library(TARGET FOLDER PATTERN... [EXCEPT regex])
function(library target folder)
    cmake_parse_arguments(PARSE_ARGV 2 its "" EXCEPT "")
    list(TRANSFORM its_UNPARSED_ARGUMENTS PREPEND "${folder}/")
    file(GLOB sources RELATIVE "${folder}" ${its_UNPARSED_ARGUMENTS})
    if(its_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "${its_EXCEPT}")
    endif()
    list(TRANSFORM sources PREPEND "${folder}/")
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PRIVATE "${folder}" "${folder}/include")
endfunction()

set(GLFW_BUILD_DOCS OFF)
set(GLFW_BUILD_EXAMPLES OFF)
set(GLFW_BUILD_TESTS OFF)
add_subdirectory("${SOURCES}/glfw3" glfw)

set(JANSSON_BUILD_DOCS OFF)
set(JANSSON_EXAMPLES OFF)
set(JANSSON_WITHOUT_TESTS ON)
add_subdirectory("${SOURCES}/jansson" jansson EXCLUDE_FROM_ALL)
describe(jansson jansson INCLUDE "${PROJECT_BINARY_DIR}/jansson/include")

library(deflate "${SOURCES}/libdeflate" lib/*.c lib/x86/*.c)
describe(libdeflate deflate INCLUDE "${SOURCES}/libdeflate")

library(imgui "${SOURCES}/imgui" *.cpp backends/imgui_impl_glfw.cpp backends/imgui_impl_opengl3.cpp EXCEPT demo)
target_link_libraries(imgui PRIVATE glfw)
describe(imgui imgui INCLUDE "${SOURCES}/imgui" LINK -limm32)

library(lcms2 "${SOURCES}/lcms2" src/*.c)
describe(lcms2 lcms2 INCLUDE "${SOURCES}/lcms2/include")

library(webp "${SOURCES}/libwebp" src/dec/*.c src/demux/*.c src/dsp/*.c src/utils/*.c
    EXCEPT "enc|cost|ssim|writer|mips|msa|neon")
describe(libwebpdemux webp INCLUDE "${SOURCES}/libwebp/src")

foreach(target IN ITEMS deflate webp)
    target_compile_options(${target} PRIVATE -O2)
endforeach()

set(ZLIB_USE_STATIC_LIBS ON)
foreach(part IN ITEMS tiff-tools tiff-tests tiff-contrib tiff-docs cxx)
    set(${part} OFF)
endforeach()
foreach(codec IN ITEMS Deflate GLUT JBIG JPEG LERC LibLZMA OpenGL WebP ZSTD)
    set(CMAKE_DISABLE_FIND_PACKAGE_${codec} ON)
endforeach()
add_subdirectory("${SOURCES}/tiff" tiff EXCLUDE_FROM_ALL)
target_compile_definitions(tiff PRIVATE WIN32_LEAN_AND_MEAN)
describe(libtiff-4 tiff INCLUDE "${SOURCES}/tiff/libtiff" "${PROJECT_BINARY_DIR}/tiff/libtiff" LINK -l:libz.a)

include(assimp.cmake)
