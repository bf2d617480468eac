# cmake --install, find_package(tarn), pkg-config, and CPack.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tarn")
install(TARGETS ${TARN_LIBRARIES} EXPORT tarn)
install(DIRECTORY src/include/tarn TYPE INCLUDE)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)
if(TARGET tarn_command)
    install(DIRECTORY assets/ DESTINATION share/tarn)
    install(FILES README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
    install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
    install(TARGETS tarn_command EXPORT tarn)
endif()

install(EXPORT tarn NAMESPACE tarn:: FILE tarn-targets.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(tarn-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/tarn-config.cmake cmake/scene_test.cmake "${PROJECT_BINARY_DIR}/tarn-config-version.cmake"
    DESTINATION "${package_folder}")

# Paths are from the file itself, so that the prefix can be moved.
file(RELATIVE_PATH headers_from_pc "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/tarn.pc.in tarn.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/tarn.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB TGZ)
    set(CPACK_PACKAGE_CONTACT "The Tarn authors")
    set(CPACK_PACKAGE_VENDOR "The Tarn authors")
    set(CPACK_PACKAGE_DESCRIPTION "A library of GPU liquids, and a command that plays, renders and tests scenes.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # for the packages of programs that link libtarn
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl-mesa0, libgl1-mesa-dri, fonts-dejavu-core")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, fonts-noto-cjk")
    include(CPack)
endif()
