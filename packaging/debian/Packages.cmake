# One .deb for each component, made by the target `package`.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Hawser project" CACHE STRING "The Maintainer of the .deb files")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_SET_DESTDIR ON) # so that the unit names /usr, and not the staging folder
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Permissions.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# Only the package writes to /etc, because dpkg keeps what an operator has changed there.
install(FILES server.ini DESTINATION /etc/hawser COMPONENT configuration EXCLUDE_FROM_ALL)
set(CPACK_COMPONENT_SERVER_GROUP service)
set(CPACK_COMPONENT_CONFIGURATION_GROUP service)
set(CPACK_DEBIAN_SERVICE_PACKAGE_NAME hawser-server)
set(CPACK_DEBIAN_SERVICE_DESCRIPTION
    "The server, the browser game that it serves, and hawser-cli. They need no display.")
set(CPACK_DEBIAN_SERVICE_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.37)") # for SQL that no symbol reveals
set(CPACK_DEBIAN_SERVICE_PACKAGE_RECOMMENDS ca-certificates) # for https://
set(CPACK_DEBIAN_SERVICE_PACKAGE_SUGGESTS postgresql) # for --store; libpq5 is found by its symbols
foreach(file conffiles postinst prerm)
  list(APPEND CPACK_DEBIAN_SERVICE_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/${file})
endforeach()

set(CPACK_DEBIAN_GAME_PACKAGE_NAME hawser)
set(CPACK_DEBIAN_GAME_DESCRIPTION "The game: race bots or other players, and work the crane.")
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.37)")
# For the browser game, which Host serves.
set(CPACK_DEBIAN_GAME_PACKAGE_RECOMMENDS
    "hawser-server (= ${PROJECT_VERSION}), fonts-noto-core, fonts-noto-color-emoji, \
fonts-noto-cjk | fonts-droid-fallback, ca-certificates")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libhawser${PROJECT_VERSION_MAJOR})
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The grappler and the crane as a shared C library.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libhawser-dev)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "Headers, examples and build files for libhawser.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS
    "${CPACK_DEBIAN_LIBRARY_PACKAGE_NAME} (= ${PROJECT_VERSION})")

set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
