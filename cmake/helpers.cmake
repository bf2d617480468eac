# How every target of the project is compiled.
function(tarn_compile_options target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
    if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        # Fused multiply-adds would make a scene's bytes depend on the processor it was built for.
        target_compile_options(${target} PRIVATE
            -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wundef
            -Wformat=2 -Wcast-qual "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
            $<$<BOOL:${TARN_WERROR}>:-Werror>)
    endif()
    if(MINGW) # its isfinite() and isnan() narrow a double, in a branch that is not taken
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()

# Compiles every file below `root` into `target`, as the gpu_shader_file list `symbol`.
function(tarn_embed_shaders target symbol root)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS
        "${root}/*.glsl" "${root}/*.vert" "${root}/*.frag" "${root}/*.comp")
    set(script "${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DSYMBOL=${symbol}" "-DROOT=${root}"
                "-DFILES=${files}" -P "${script}"
        DEPENDS ${files} "${script}"
        COMMENT "Embedding ${symbol}"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()
