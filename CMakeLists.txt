cmake_minimum_required(VERSION 3.21)
project(Hawser VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Online rope-physics game: grapple races and container cranes")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(SDL IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf)
pkg_check_modules(CHECK IMPORTED_TARGET check)

option(HAWSER_VIEW "Build the window, which needs SDL2" ${SDL_FOUND})
option(HAWSER_TESTS "Build the tests, which need Check" ${CHECK_FOUND})
option(HAWSER_WERROR "Treat warnings as errors" OFF)
option(HAWSER_SANITIZE "Build with ASan and UBSan" OFF)

include(cmake/Flags.cmake)
include(cmake/Modules.cmake)

add_subdirectory(shared)
add_subdirectory(protocol)
add_subdirectory(server)
add_subdirectory(client)
if(HAWSER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
