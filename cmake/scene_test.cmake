# tarn_add_scene_test(NAME SCENE [OPTION...])
#
# Registers a CTest test that renders SCENE, a file or a folder of them, and compares it with its
# stored picture. The options go to `tarn test`. Each run leaves NAME.html in the build folder,
# and its results, for --accept, in tarn-results/NAME.
function(tarn_add_scene_test name scene)
    if(TARGET tarn::command)
        set(command $<TARGET_FILE:tarn::command>)
    else()
        find_program(TARN_COMMAND tarn REQUIRED)
        set(command "${TARN_COMMAND}")
    endif()
    get_filename_component(scene "${scene}" ABSOLUTE)
    string(MAKE_C_IDENTIFIER "${name}" report)
    add_test(NAME "${name}"
        COMMAND "${command}" test "${scene}" --report "${CMAKE_CURRENT_BINARY_DIR}/${report}.html"
                --results "${CMAKE_CURRENT_BINARY_DIR}/tarn-results/${report}" ${ARGN})
endfunction()
