# hawser_protocol is portable. hawser_enet adds what needs the system's sockets.
file(GLOB sources CONFIGURE_DEPENDS *.c broadcast/*.c codec/*.c crypto/*.c transport/*.c)
add_library(hawser_protocol STATIC ${sources})
target_link_libraries(hawser_protocol PUBLIC hawser_replay)
target_include_directories(hawser_protocol SYSTEM PUBLIC ${UTHASH_INCLUDE_DIR})

hawser_module(hawser_enet transport/enet hawser_protocol PkgConfig::ENET PkgConfig::UV)

# The dialer, the resolver, the fetcher and WebSocket.
find_library(WSLAY_LIBRARY wslay REQUIRED)
pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl>=7.85)
file(GLOB native_sources CONFIGURE_DEPENDS transport/native/*.c)
target_sources(hawser_enet PRIVATE ${native_sources})
target_link_libraries(hawser_enet PRIVATE ${WSLAY_LIBRARY} PkgConfig::NETTLE PkgConfig::CURL)
