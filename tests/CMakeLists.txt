find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(OPENGL REQUIRED IMPORTED_TARGET opengl)

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${sources})
tarn_compile_options(test_support)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC tarn_tools PkgConfig::CMOCKA PkgConfig::OPENGL)

# The contexts that a program can be run on: its arguments, and what makes Mesa give no more.
set(fragment_arguments fragment)
set(compute_arguments compute)
set(gl33_arguments fragment version=33)
set(gl33_environment MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330
    MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control)
set(gl41_arguments fragment version=41)
set(gl41_environment MESA_GL_VERSION_OVERRIDE=4.1FC MESA_GLSL_VERSION_OVERRIDE=410
    MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control)
set(compatibility_arguments fragment compatibility)
set(gles30_arguments fragment gles version=30)
set(gles30_environment MESA_GLES_VERSION_OVERRIDE=3.0
    "MESA_EXTENSION_OVERRIDE=-GL_OES_texture_float_linear -GL_EXT_float_blend")
set(gles31_arguments compute gles version=31)
set(gles31_environment MESA_GLES_VERSION_OVERRIDE=3.1)
set(long_arguments full)
set(long_configuration long) # only `ctest -C long` runs these

# Builds FOLDER/NAME.c as test-NAME, and runs it once on each context in ON. Only `ctest -C ci` runs
# it on those in CI_ON: most of a run is llvmpipe compiling, and each dialect is compiled apart.
function(tarn_test_program path)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "ON;CI_ON;WITH")
    get_filename_component(name ${path} NAME)
    get_filename_component(folder ${path} DIRECTORY)
    add_executable(test-${name} ${path}.c ${test_WITH})
    tarn_compile_options(test-${name})
    target_link_libraries(test-${name} PRIVATE test_support)
    if(NOT test_ON)
        add_test(NAME ${path} COMMAND test-${name})
        set_tests_properties(${path} PROPERTIES LABELS ${folder})
    endif()
    foreach(context IN LISTS test_CI_ON)
        set(${context}_configuration ci)
    endforeach()
    foreach(context IN LISTS test_ON test_CI_ON)
        add_test(NAME ${path}:${context} COMMAND test-${name} ${${context}_arguments}
            CONFIGURATIONS ${${context}_configuration})
        set_tests_properties(${path}:${context} PROPERTIES
            LABELS "${folder};${context}" ENVIRONMENT "${${context}_environment}")
    endforeach()
endfunction()

tarn_test_program(unit/core)
set(locales "${CMAKE_CURRENT_BINARY_DIR}/locales")
file(MAKE_DIRECTORY "${locales}")
add_custom_command(OUTPUT "${locales}/ps_AF/LC_NUMERIC" VERBATIM
    COMMAND localedef -i tr_TR -f ISO-8859-9 "${locales}/tr_TR"
    COMMAND localedef -i ps_AF -f UTF-8 "${locales}/ps_AF")
target_sources(test-core PRIVATE "${locales}/ps_AF/LC_NUMERIC")
target_compile_definitions(test-core PRIVATE TEST_LOCALES="${locales}")
tarn_test_program(unit/scenes)
tarn_test_program(unit/files)
tarn_test_program(unit/meshes)

tarn_test_program(gpu/passes ON gl33 compute gles30 CI_ON gles31 WITH gpu/reference.c)
tarn_test_program(gpu/portable ON gles30 CI_ON gl33 gles31)
tarn_test_program(gpu/fluid ON gl33 CI_ON compute gles30)
tarn_test_program(gpu/materials ON gl33 CI_ON gles31)
tarn_test_program(gpu/host_passes ON gl33 CI_ON gles30 compute)
tarn_test_program(gpu/optics ON gl33 CI_ON compute gles30)
tarn_test_program(gpu/beds ON gl33 CI_ON gles31)
tarn_test_program(gpu/surface ON gl33 CI_ON gles31)
tarn_test_program(gpu/light ON gl33 CI_ON gles31 WITH gpu/environments.c)
tarn_test_program(gpu/glass ON gl33 CI_ON gles31 WITH gpu/environments.c)
tarn_test_program(gpu/rain ON gl33 CI_ON gles31)
tarn_test_program(gpu/bottle ON gl33 CI_ON gles30)
tarn_test_program(gpu/spill ON gl33 CI_ON gles30)
tarn_test_program(gpu/particles ON compute long CI_ON gles30 gles31)
tarn_test_program(gpu/splats ON gles30 CI_ON compute gl33)
tarn_test_program(gpu/level_set ON gles30 CI_ON compute WITH gpu/environments.c)
tarn_test_program(gpu/pictures ON gl33 long CI_ON gles31)
tarn_test_program(gpu/sleep ON gl33 CI_ON compute gles30)
tarn_test_program(gpu/keyframes ON fragment)
tarn_test_program(gpu/resume ON compute long CI_ON gles30)
target_compile_definitions(test-resume PRIVATE TEST_STATES="${CMAKE_CURRENT_SOURCE_DIR}/states")
tarn_test_program(gpu/moments ON compute)
tarn_test_program(gpu/renderer ON compute)

tarn_test_program(embed/state ON compute gl33 gles30 CI_ON gl41 compatibility gles31
    WITH embed/effects.c embed/gl_state.c embed/leftovers.c)
tarn_test_program(embed/frames ON fragment gl33 CI_ON gles30 WITH embed/gl_state.c)
tarn_test_program(embed/arguments ON fragment gles30 CI_ON gl33)
tarn_test_program(embed/strict ON fragment gles30 WITH embed/effects.c embed/strict_gl.c)
# The manual's recipe for motion is tested as it is printed.
set(recipe "${CMAKE_CURRENT_BINARY_DIR}/manual/recipe.h")
set(manual "${PROJECT_SOURCE_DIR}/docs/embedding-frames.md")
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/manual")
add_custom_command(OUTPUT "${recipe}" DEPENDS "${manual}" VERBATIM
    COMMAND sed -n -e "/^typedef struct props/,/^}$/!d" -e "s/^void/static void/" -e "w ${recipe}" "${manual}")
tarn_test_program(embed/motion ON fragment long WITH "${recipe}")
target_include_directories(test-motion SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
tarn_test_program(embed/startup ON fragment CI_ON compute)
tarn_test_program(embed/estimates ON fragment)
tarn_test_program(embed/lifetime ON fragment long WITH embed/effects.c)

tarn_test_program(physics/projection ON fragment long CI_ON compute)
tarn_test_program(physics/cavity ON fragment long)
tarn_test_program(physics/flows ON long CI_ON fragment)
tarn_test_program(physics/transport ON fragment long WITH ../tools/bench/cases.c)
tarn_test_program(physics/vortices ON fragment long CI_ON compute WITH ../tools/bench/cases.c)
tarn_test_program(physics/waves ON fragment long)
tarn_test_program(physics/dispersion ON long CI_ON fragment)
tarn_test_program(physics/shallow ON fragment long)
tarn_test_program(physics/bodies ON fragment long CI_ON compute)
tarn_test_program(physics/drops ON fragment)
tarn_test_program(physics/slosh ON fragment)
tarn_test_program(physics/vessels ON fragment long)
tarn_test_program(physics/pouring ON fragment long)
tarn_test_program(physics/splash ON compute long CI_ON gles30)
tarn_test_program(physics/spouts ON compute long CI_ON gles30)
tarn_test_program(physics/colliders ON compute long CI_ON gles30)
tarn_test_program(physics/properties ON fragment long)

foreach(name toy controls capture)
    tarn_test_program(toy/${name} ON fragment WITH toy/player.c)
    target_link_libraries(test-${name} PRIVATE tarn_toy)
endforeach()

# Scripts, which get the command, and then whatever else they need.
function(tarn_test_script path labels)
    add_test(NAME ${path} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${path}.sh" $<TARGET_FILE:tarn_command> ${ARGN}
        COMMAND_EXPAND_LISTS)
    set_tests_properties(${path} PROPERTIES LABELS "${labels}")
endfunction()

tarn_test_script(cli/render cli)
tarn_test_script(cli/capture cli)
tarn_test_script(cli/clips cli)
tarn_test_script(cli/screenshots cli)
tarn_test_script(cli/suite cli)
tarn_test_script(cli/depth cli)
if(TARN_OPTIONAL_LIBRARIES)
    tarn_test_script(cli/formats cli)
endif()
tarn_test_script(cli/outputs cli)
tarn_test_script(cli/meshes cli $<AND:$<BOOL:${TARN_OPTIONAL_LIBRARIES}>,$<BOOL:${ASSIMP_FOUND}>>)
if(TARN_OPTIONAL_LIBRARIES AND ASSIMP_FOUND)
    tarn_test_script(cli/props cli)
endif()
tarn_test_script(cli/effects cli)
tarn_test_script(cli/water cli)
tarn_test_script(cli/baking cli)
tarn_test_script(cli/bench cli $<TARGET_FILE:tarn-bench>)
tarn_test_script(docs/pages docs $<TARGET_FILE:tarn_shared>)
tarn_test_script(unit/layers unit)
tarn_test_script(unit/cycles unit $<TARGET_OBJECTS:tarn_objects>)
add_test(NAME unit/mutations COMMAND "${PROJECT_SOURCE_DIR}/tools/mutate" --check)
set_tests_properties(unit/mutations PROPERTIES LABELS unit)
if(TARN_WINDOW)
    find_package(X11 REQUIRED)
    add_executable(drop-file cli/drop_file.c)
    tarn_compile_options(drop-file)
    target_link_libraries(drop-file PRIVATE X11::X11)
    tarn_test_script(cli/window cli $<TARGET_FILE:drop-file>)
    tarn_test_script(embed/package "embed;packaging" "${PROJECT_BINARY_DIR}")
    add_test(NAME embed/builds CONFIGURATIONS ci
        COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/embed/builds.sh" $<TARGET_FILE:tarn_command> "${PROJECT_BINARY_DIR}")
    add_test(NAME embed/source CONFIGURATIONS ci
        COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/embed/source.sh" $<TARGET_FILE:tarn_command>)
    set_tests_properties(embed/builds embed/source PROPERTIES LABELS "embed;packaging")

    # The manual's commands configure and build the checkout, so no other test may install from it meanwhile.
    add_test(NAME docs/commands CONFIGURATIONS ci
        COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/docs/commands.sh" $<TARGET_FILE:tarn_command> "${PROJECT_BINARY_DIR}")
    set_tests_properties(docs/commands PROPERTIES LABELS "docs;packaging")
    set_tests_properties(docs/commands embed/package embed/builds PROPERTIES RESOURCE_LOCK build)
endif()

# The page and the npm package, in a browser. Only `ctest -C web` runs it.
add_test(NAME web/browser CONFIGURATIONS web
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/web/run.sh" $<TARGET_FILE:tarn_command>)
add_test(NAME web/commands CONFIGURATIONS web
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/docs/commands.sh" $<TARGET_FILE:tarn_command> "${PROJECT_BINARY_DIR}" web)
set_tests_properties(web/browser web/commands PROPERTIES LABELS web RUN_SERIAL ON)

# The zip for Windows, under Wine. Only `ctest -C wine` runs it.
add_test(NAME wine/windows CONFIGURATIONS wine
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/wine/windows.sh" $<TARGET_FILE:tarn_command> $<TARGET_FILE:tarn_shared>)
set_tests_properties(wine/windows PROPERTIES LABELS wine RUN_SERIAL ON)

# A release's host sees only that release's headers.
set(0.2.0_configuration ci) # it opens every scene that ships
foreach(release IN ITEMS 0.1.0 0.2.0)
    set(folder "${CMAKE_CURRENT_SOURCE_DIR}/compat/${release}")
    add_executable(host-${release} "${folder}/host.c")
    target_include_directories(host-${release} PRIVATE "${folder}/include")
    target_link_libraries(host-${release} PRIVATE $<TARGET_FILE:tarn_shared> PkgConfig::OPENGL EGL m)
    add_dependencies(host-${release} tarn_shared)
    set_target_properties(host-${release} PROPERTIES BUILD_RPATH $<TARGET_FILE_DIR:tarn_shared>)
    add_test(NAME compat/${release}/host COMMAND host-${release})
    add_test(NAME compat/${release}/files COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/compat/release.sh"
        $<TARGET_FILE:tarn_command> "${folder}" $<TARGET_FILE:tarn_shared>
        CONFIGURATIONS ${${release}_configuration})
    set_tests_properties(compat/${release}/host compat/${release}/files PROPERTIES LABELS compat)
endforeach()

file(GLOB scenes CONFIGURE_DEPENDS golden/*.ini)
foreach(scene IN LISTS scenes)
    get_filename_component(name "${scene}" NAME_WE)
    tarn_add_scene_test(golden/${name} "${scene}" --device software)
    set_tests_properties(golden/${name} PROPERTIES LABELS "gpu;golden")
endforeach()

# Mesa keeps a few blocks for as long as the process lives. GCC 12's sanitizer now and then misreads
# where a loaded library's thread-local block lies, and its leak check then crashes, so it is told
# not to track them (https://github.com/google/sanitizers/issues/1322).
get_property(all_tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT
    "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt:print_suppressions=0:intercept_tls_get_addr=0")

# Small grids spend more time in llvmpipe's compiler than in its code, and LLVM's optimiser doubles
# that time. The quick tests turn it off, and share one shader cache. The particles' physics runs
# long enough to gain from it.
set(quick_tests ${all_tests})
list(FILTER quick_tests EXCLUDE REGEX ":long$|^physics/(splash|spouts|dispersion|shallow)")
set_property(TEST ${quick_tests} APPEND PROPERTY ENVIRONMENT GALLIVM_PERF=nopt)

# Tests run side by side, so llvmpipe's own threads only add waiting. They stay on where they could
# show a race between workgroups.
set(unthreaded_tests ${all_tests})
list(FILTER unthreaded_tests EXCLUDE REGEX ":long$|^gpu/particles")
set_property(TEST ${unthreaded_tests} APPEND PROPERTY ENVIRONMENT LP_NUM_THREADS=0)

# The slowest start first, so that no core idles at the end.
set(slow_tests ${all_tests})
list(FILTER slow_tests INCLUDE REGEX "^physics/(splash|flows)|^embed/(package|builds)|^toy/")
set_property(TEST ${slow_tests} PROPERTY COST 1000)
