# Hosts with loaders of their own, against an installed Tarn or, with TARN_GIT, one that is fetched.
cmake_minimum_required(VERSION 3.21)
project(hosts C)

if(TARN_GIT)
    include(FetchContent)
    FetchContent_Declare(tarn GIT_REPOSITORY "${TARN_GIT}" GIT_TAG main)
    FetchContent_MakeAvailable(tarn)
else()
    find_package(tarn 0.1 REQUIRED)
endif()
add_executable(version version.c)
target_link_libraries(version PRIVATE tarn::tarn)
if(TARN_GIT OR ONLY_VERSION)
    return()
endif()

find_package(glfw3 REQUIRED)
execute_process(COMMAND glad --quiet --reproducible --api gl:core=3.3 --extensions "" --out-path glad c --mx
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" COMMAND_ERROR_IS_FATAL ANY)

add_executable(with_glad loader.c "${PROJECT_BINARY_DIR}/glad/src/gl.c")
target_include_directories(with_glad PRIVATE "${PROJECT_BINARY_DIR}/glad/include")
target_compile_definitions(with_glad PRIVATE WITH_GLAD)
target_link_libraries(with_glad PRIVATE tarn::static glfw)

add_executable(with_glew loader.c)
target_compile_definitions(with_glew PRIVATE WITH_GLEW)
target_link_libraries(with_glew PRIVATE tarn::tarn glfw GLEW GL)

add_executable(with_epoxy loader.c)
target_link_libraries(with_epoxy PRIVATE tarn::shared glfw epoxy)

enable_testing()
tarn_add_scene_test(scene "${SCENE}" --tolerance 0)
