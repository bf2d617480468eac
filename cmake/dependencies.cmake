# What the library needs to build: the GL loader and cglm's headers. A source package carries both in
# third_party. A checkout finds cglm, and generates the loader with glad. The command needs more.
set(TARN_THIRD_PARTY "${PROJECT_SOURCE_DIR}/third_party")

# Names all that is missing at once.
function(tarn_find_dependencies)
    set(missing "")
    if(NOT EXISTS "${TARN_THIRD_PARTY}/glad")
        find_program(TARN_GLAD glad DOC "The glad 2 generator")
        set(usage "")
        if(TARN_GLAD)
            execute_process(COMMAND "${TARN_GLAD}" --help OUTPUT_VARIABLE usage ERROR_QUIET)
        endif()
        if(NOT usage MATCHES "--merge") # glad 1 has the same name
            string(APPEND missing "  - The glad 2 generator")
            if(TARN_GLAD)
                string(APPEND missing ", which ${TARN_GLAD} is not, or does not run")
            endif()
            string(APPEND missing ".\n    Run `apt-get install python3-glad` or `pip install glad2`, or set TARN_GLAD to the program.\n")
            unset(TARN_GLAD CACHE)
        endif()
    endif()
    find_path(TARN_CGLM_INCLUDE cglm/struct.h PATHS "${TARN_THIRD_PARTY}/cglm" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    find_path(TARN_CGLM_INCLUDE cglm/struct.h DOC "The folder that holds cglm/" NO_CMAKE_FIND_ROOT_PATH)
    if(NOT EXISTS "${TARN_CGLM_INCLUDE}/cglm/struct.h")
        string(APPEND missing "  - cglm's headers.\n"
            "    Run `apt-get install libcglm-dev`, or set TARN_CGLM_INCLUDE to the folder that holds cglm/.\n")
        unset(TARN_CGLM_INCLUDE CACHE)
    endif()
    if(missing)
        message(FATAL_ERROR "To build from a checkout, Tarn needs:\n${missing}"
            "Or build its source package, which needs only a C compiler and CMake. `tools/package source` makes that.")
    endif()

    # The folder that holds cglm/ also holds the build machine's C headers, which a cross compiler must
    # not see.
    set(TARN_CGLM_ALONE "${PROJECT_BINARY_DIR}/cglm" CACHE INTERNAL "")
    file(COPY "${TARN_CGLM_INCLUDE}/cglm" DESTINATION "${TARN_CGLM_ALONE}")
endfunction()

# Sets `result` to the advice for what the command lacks, or to nothing.
function(tarn_find_missing_for_tools result)
    set(modules libdeflate jansson)
    set(packages libdeflate-dev libjansson-dev)
    if(TARN_EGL)
        list(APPEND modules egl)
        list(APPEND packages libegl-dev)
    endif()
    set(missing "")
    find_package(PkgConfig QUIET)
    if(NOT PKG_CONFIG_FOUND)
        list(APPEND missing pkg-config)
    endif()
    foreach(module package IN ZIP_LISTS modules packages)
        if(PKG_CONFIG_FOUND)
            pkg_check_modules(TARN_HAS_${module} QUIET ${module})
        endif()
        if(NOT TARN_HAS_${module}_FOUND)
            list(APPEND missing ${package})
        endif()
    endforeach()
    find_path(TARN_STB_INCLUDE stb_image.h PATH_SUFFIXES stb DOC "Where stb's headers are")
    if(NOT TARN_STB_INCLUDE)
        list(APPEND missing libstb-dev)
    endif()
    if(TARN_WINDOW OR NOT TARN_EGL)
        find_package(glfw3 3.3 QUIET)
        if(NOT glfw3_FOUND)
            list(APPEND missing libglfw3-dev)
        endif()
    endif()
    set(${result} "" PARENT_SCOPE)
    if(missing)
        list(JOIN missing " " missing)
        set(${result} "The tarn command needs more libraries. On Debian:\n  apt-get install ${missing}\n" PARENT_SCOPE)
    endif()
endfunction()

function(tarn_require_tool_libraries)
    tarn_find_missing_for_tools(advice)
    if(advice)
        message(FATAL_ERROR "${advice}Or set TARN_TOOLS to OFF, to build the library alone.")
    endif()
endfunction()

# The source package builds with only a compiler, so unless the command is asked for, it is left out
# while its libraries are missing. That is not cached: it is built once they are there.
function(tarn_choose_tools)
    if(PROJECT_IS_TOP_LEVEL AND EXISTS "${TARN_THIRD_PARTY}" AND NOT DEFINED TARN_TOOLS)
        tarn_find_missing_for_tools(advice)
        if(advice)
            message(NOTICE "Only the library will be built. ${advice}")
            set(TARN_TOOLS OFF PARENT_SCOPE)
        endif()
    endif()
endfunction()

function(tarn_generate_loader folder)
    set(extensions
        GL_ARB_clip_control GL_KHR_debug GL_EXT_texture_filter_anisotropic
        GL_EXT_color_buffer_float GL_OES_texture_float_linear GL_KHR_parallel_shader_compile)
    list(JOIN extensions "," extensions)
    add_custom_command(OUTPUT "${folder}/src/gl.c" "${folder}/include/glad/gl.h"
        COMMAND "${TARN_GLAD}" --quiet --reproducible --merge --api gl:core=4.6,gles2=3.2
                --extensions "${extensions}" --out-path "${folder}" c --mx
        DEPENDS "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        COMMENT "Generating the GL loader"
        VERBATIM)
endfunction()

# Compiles the GL loader into `target`.
function(tarn_add_loader target)
    set(folder "${TARN_THIRD_PARTY}/glad")
    if(NOT EXISTS "${folder}")
        set(folder "${PROJECT_BINARY_DIR}/glad")
        tarn_generate_loader("${folder}")
    endif()
    target_sources(${target} PRIVATE "${folder}/src/gl.c" "${folder}/include/glad/gl.h")
    target_include_directories(${target} SYSTEM PRIVATE "${folder}/include")
    if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        set_source_files_properties("${folder}/src/gl.c" PROPERTIES COMPILE_OPTIONS -w)
    endif()

    # In a static link a host's own glad would silently replace these, hidden or not.
    foreach(symbol GLContext GLContextUserPtr GLES2Context GLES2ContextUserPtr)
        target_compile_definitions(${target} PRIVATE gladLoad${symbol}=tarn_gladLoad${symbol})
    endforeach()
endfunction()
