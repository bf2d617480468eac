# Generates the GL loader, and compiles it into `target`.
function(tarn_add_loader target)
    find_program(TARN_GLAD glad DOC "The glad 2 generator")
    if(NOT TARN_GLAD)
        message(FATAL_ERROR "Tarn needs the glad 2 generator: Debian's python3-glad, or pip's glad2")
    endif()

    set(extensions
        GL_ARB_clip_control GL_KHR_debug GL_EXT_texture_filter_anisotropic
        GL_EXT_color_buffer_float GL_OES_texture_float_linear GL_KHR_parallel_shader_compile)
    list(JOIN extensions "," extensions)
    set(folder "${PROJECT_BINARY_DIR}/glad")
    add_custom_command(OUTPUT "${folder}/src/gl.c" "${folder}/include/glad/gl.h"
        COMMAND "${TARN_GLAD}" --quiet --reproducible --merge --api gl:core=4.6,gles2=3.2
                --extensions "${extensions}" --out-path "${folder}" c --mx
        DEPENDS "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        COMMENT "Generating the GL loader"
        VERBATIM)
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
