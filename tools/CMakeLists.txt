find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)
find_path(TARN_STB_INCLUDE stb_image.h PATH_SUFFIXES stb DOC "Where stb's headers are" REQUIRED)

# What the command, the benchmark and the tests share.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS io/*.c platform/headless/*.c scene/*.c runtime/*.c renderer/*.c)
add_library(tarn_tools STATIC ${sources})
tarn_compile_options(tarn_tools)
tarn_embed_shaders(tarn_tools stage_shader_files "${CMAKE_CURRENT_SOURCE_DIR}/renderer/shaders")
set_source_files_properties(io/stb.c PROPERTIES COMPILE_OPTIONS "-w;-fno-sanitize=undefined")
target_compile_definitions(tarn_tools
    PUBLIC _XOPEN_SOURCE=700
    PRIVATE TARN_INSTALLED_SHARE="${CMAKE_INSTALL_PREFIX}/share/tarn")
target_include_directories(tarn_tools PUBLIC .)
target_include_directories(tarn_tools SYSTEM PUBLIC "${TARN_STB_INCLUDE}")
target_link_libraries(tarn_tools
    PUBLIC tarn_internal PkgConfig::EGL Threads::Threads
    PRIVATE PkgConfig::DEFLATE)

file(GLOB sources CONFIGURE_DEPENDS cli/*.c cli/suite/*.c)
add_executable(tarn_command ${sources})
tarn_compile_options(tarn_command)
set_target_properties(tarn_command PROPERTIES OUTPUT_NAME tarn EXPORT_NAME command)
add_executable(tarn::command ALIAS tarn_command)
target_compile_definitions(tarn_command PRIVATE TARN_WINDOW=$<BOOL:${TARN_WINDOW}>)
target_link_libraries(tarn_command PRIVATE tarn_tools)
if(TARN_WINDOW)
    find_package(glfw3 3.3 REQUIRED)
    file(GLOB sources CONFIGURE_DEPENDS toy/*.c)
    if(TARN_PANEL)
        pkg_check_modules(IMGUI IMPORTED_TARGET imgui)
    endif()
    if(TARN_PANEL AND IMGUI_FOUND)
        enable_language(CXX)
        list(FILTER sources EXCLUDE REGEX "no_ui\\.c$")
        list(APPEND sources toy/ui.cpp)
        target_link_libraries(tarn_command PRIVATE PkgConfig::IMGUI ${CMAKE_DL_LIBS})
    endif()
    target_sources(tarn_command PRIVATE ${sources} platform/desktop/window.c)
    target_link_libraries(tarn_command PRIVATE glfw)
endif()

file(GLOB sources CONFIGURE_DEPENDS bench/*.c)
add_executable(tarn-bench ${sources})
tarn_compile_options(tarn-bench)
target_link_libraries(tarn-bench PRIVATE tarn_tools)

# The command looks for what is shipped with it in ../share/tarn, built or installed.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/assets" "${PROJECT_SOURCE_DIR}/assets/*")
foreach(asset IN LISTS assets)
    configure_file("${PROJECT_SOURCE_DIR}/assets/${asset}" "${PROJECT_BINARY_DIR}/share/tarn/${asset}" COPYONLY)
endforeach()
