# A project of its own, as a host's would be:
#     cmake -S tools/examples -B build-examples -DCMAKE_PREFIX_PATH=WHERE_TARN_IS_INSTALLED
cmake_minimum_required(VERSION 3.21)
project(tarn_examples C)

find_package(tarn REQUIRED)
find_package(glfw3 REQUIRED)
find_package(SDL2 REQUIRED)
find_path(CGLM_INCLUDE cglm/cglm.h REQUIRED)

add_executable(glfw_ink glfw_ink.c)
target_link_libraries(glfw_ink PRIVATE tarn::tarn glfw)

add_executable(sdl_lake sdl_lake.c sdl_boat.c sdl_bottle.c sdl_renderer.c)
target_link_libraries(sdl_lake PRIVATE tarn::tarn SDL2::SDL2 m)
target_include_directories(sdl_lake SYSTEM PRIVATE "${CGLM_INCLUDE}")
