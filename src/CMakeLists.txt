file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
find_path(TARN_CGLM_INCLUDE cglm/cglm.h DOC "Where cglm's headers are" REQUIRED NO_CMAKE_FIND_ROOT_PATH)

# The folder that holds cglm/ also holds the build machine's C headers, which a cross compiler must
# not see.
set(TARN_CGLM_ALONE "${PROJECT_BINARY_DIR}/cglm" CACHE INTERNAL "")
file(COPY "${TARN_CGLM_INCLUDE}/cglm" DESTINATION "${TARN_CGLM_ALONE}")

add_library(tarn_objects OBJECT ${sources})
tarn_compile_options(tarn_objects)
tarn_add_loader(tarn_objects)
tarn_embed_shaders(tarn_objects tarn_shader_files "${PROJECT_SOURCE_DIR}/shaders")
set_target_properties(tarn_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(tarn_objects PRIVATE TARN_VERSION_STRING="${PROJECT_VERSION}")
target_include_directories(tarn_objects PRIVATE include .)
target_include_directories(tarn_objects SYSTEM PRIVATE "${TARN_CGLM_ALONE}")

add_library(tarn_static STATIC $<TARGET_OBJECTS:tarn_objects>)
set(libraries tarn_static)
if(TARN_SHARED OR BUILD_SHARED_LIBS)
    add_library(tarn_shared SHARED $<TARGET_OBJECTS:tarn_objects>)
    set_target_properties(tarn_shared PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(WIN32)
        include(../cmake/exports.cmake)
        tarn_export_public_functions(tarn_shared)
    endif()
    list(APPEND libraries tarn_shared)
endif()

foreach(library IN LISTS libraries)
    string(REPLACE "tarn_" "" kind ${library})
    add_library(tarn::${kind} ALIAS ${library})
    set_target_properties(${library} PROPERTIES EXPORT_NAME ${kind} LINKER_LANGUAGE C)
    if(NOT MSVC OR kind STREQUAL "shared") # there the two would both be tarn.lib
        set_target_properties(${library} PROPERTIES OUTPUT_NAME tarn)
    endif()
    target_include_directories(${library} INTERFACE
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    if(UNIX)
        target_link_libraries(${library} PUBLIC m)
    endif()
endforeach()
if(BUILD_SHARED_LIBS)
    add_library(tarn::tarn ALIAS tarn_shared)
else()
    add_library(tarn::tarn ALIAS tarn_static)
endif()
set(TARN_LIBRARIES ${libraries} PARENT_SCOPE)

# The library with its core and GL layer in view, for the stage, the benchmark and the tests.
add_library(tarn_internal INTERFACE)
target_link_libraries(tarn_internal INTERFACE tarn_static)
target_include_directories(tarn_internal INTERFACE .)
target_include_directories(tarn_internal SYSTEM INTERFACE "${TARN_CGLM_ALONE}")
