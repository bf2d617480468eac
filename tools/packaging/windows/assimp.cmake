# Assimp, with the importers that Tarn uses and few of its processing steps. Its own build compiles
# several times as much.
set(root "${SOURCES}/assimp")
set(generated "${PROJECT_BINARY_DIR}/assimp")

file(READ "${root}/code/Common/ImporterRegistry.cpp" importers)
file(READ "${root}/code/Common/PostStepRegistry.cpp" steps)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9a-z_]+" switches "${importers}${steps}")
list(REMOVE_DUPLICATES switches)
# The last of these stays because the public structs depend on it.
list(FILTER switches EXCLUDE REGEX "NO_(OBJ|STL|PLY|FBX|GLTF[12]?)_IMPORTER|VALIDATEDS|ARMATURE")

file(STRINGS "${root}/CMakeLists.txt" version REGEX "^PROJECT\\(Assimp VERSION")
string(REGEX MATCH "([0-9]+)\\.([0-9]+)\\.([0-9]+)" version "${version}")
set(ASSIMP_VERSION_MAJOR ${CMAKE_MATCH_1})
set(ASSIMP_VERSION_MINOR ${CMAKE_MATCH_2})
set(ASSIMP_VERSION_PATCH ${CMAKE_MATCH_3})
set(ASSIMP_PACKAGE_VERSION 0)
set(GIT_COMMIT_HASH 0)
configure_file("${root}/revision.h.in" "${generated}/revision.h")
configure_file("${root}/include/assimp/config.h.in" "${generated}/assimp/config.h")

# Its folder also holds this machine's C headers, which the cross compiler must not see.
find_path(UTF8_INCLUDE utf8.h PATH_SUFFIXES utf8cpp REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(COPY "${UTF8_INCLUDE}/utf8.h" "${UTF8_INCLUDE}/utf8" DESTINATION "${generated}" FOLLOW_SYMLINK_CHAIN)

library(assimp "${root}" code/Common/*.cpp code/CApi/CInterfaceIOWrapper.cpp code/Material/*.cpp
    code/PostProcessing/ValidateDataStructure.cpp code/PostProcessing/ProcessHelper.cpp
    code/PostProcessing/MakeVerboseFormat.cpp code/PostProcessing/ArmaturePopulate.cpp
    code/AssetLib/FBX/*.cpp code/AssetLib/glTF*/*.cpp code/AssetLib/Obj/*.cpp code/AssetLib/Ply/*.cpp
    code/AssetLib/STL/*.cpp
    EXCEPT "Export|Zip|Subdivision|StandardShapes|Bitmap|SGSpatialSort")
target_include_directories(assimp PRIVATE "${root}/code" "${root}/contrib/rapidjson/include" "${generated}")
target_compile_definitions(assimp PRIVATE ${switches} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB
    ASSIMP_BUILD_SINGLETHREADED RAPIDJSON_HAS_STDSTRING=1 RAPIDJSON_NOMEMBERITERATORCLASS)
target_compile_options(assimp PRIVATE -Wa,-mbig-obj)
target_precompile_headers(assimp PRIVATE <algorithm> <map> <memory> <set> <sstream> <string> <unordered_map> <vector>)
describe(assimp assimp INCLUDE "${root}/include" "${generated}" LINK -l:libz.a -lstdc++)
