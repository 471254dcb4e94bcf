# What `cmake --install` and `cpack` deliver.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/icrc3_audit)

install(TARGETS icrc3-audit icrc3-export icrc3-probe)
install(TARGETS icrc3_audit EXPORT icrc3_audit)
install(FILES audit/include/icrc3_audit.h TYPE INCLUDE)
install(FILES packaging/icrc3-audit.1 packaging/icrc3-export.1 packaging/icrc3-probe.1
        DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

install(EXPORT icrc3_audit NAMESPACE icrc3:: FILE icrc3_auditConfig.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(icrc3_auditConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/icrc3_auditConfigVersion.cmake DESTINATION ${package_folder})

# Relative to the file itself, since the prefix can still be chosen at install time.
file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(packaging/icrc3_audit.pc.in icrc3_audit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/icrc3_audit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The icrc3-audit maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${PROJECT_DESCRIPTION})
set(CPACK_PACKAGE_DESCRIPTION
    "Proves an export of a block log, and says of each timed-out call whether it executed.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For options and for files, which symbols do not show.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcurl4 (>= 7.85), tzdata")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
