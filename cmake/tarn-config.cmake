# tarn::tarn is the static library, or the shared one under BUILD_SHARED_LIBS. tarn::static and
# tarn::shared name each, and tarn::command is the program.
include("${CMAKE_CURRENT_LIST_DIR}/tarn-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/scene_test.cmake")

if(NOT TARGET tarn::tarn)
    add_library(tarn::tarn INTERFACE IMPORTED)
    if(BUILD_SHARED_LIBS AND TARGET tarn::shared)
        target_link_libraries(tarn::tarn INTERFACE tarn::shared)
    else()
        target_link_libraries(tarn::tarn INTERFACE tarn::static)
    endif()
endif()
