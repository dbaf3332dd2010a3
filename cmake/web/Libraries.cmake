# The libraries of the browser game, compiled from Debian's source packages. Each target has the
# name that pkg-config gives it in a native build. Their own build systems are passed over: under
# Emscripten, SDL's takes longer to configure than all of this takes to compile.
if(DEFINED ENV{XDG_CACHE_HOME})
  set(cache $ENV{XDG_CACHE_HOME})
else()
  set(cache $ENV{HOME}/.cache)
endif()
set(HAWSER_WEB_SOURCES ${cache}/hawser/web-sources CACHE PATH "Where the libraries' sources are kept")
execute_process(
  COMMAND ${CMAKE_CURRENT_LIST_DIR}/fetch-sources ${HAWSER_WEB_SOURCES}
          libsdl2 libsdl2-ttf freetype libsodium jansson utf8proc
  COMMAND_ERROR_IS_FATAL ANY)

# web_library(NAME PACKAGE INCLUDE_FOLDER GLOB...): paths are relative to the package.
function(web_library name package headers)
  set(folder ${HAWSER_WEB_SOURCES}/${package})
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB sources ${ARGN})
  add_library(web_${name} STATIC ${sources})
  add_library(PkgConfig::${name} ALIAS web_${name})
  target_include_directories(web_${name} SYSTEM PUBLIC ${folder}/${headers}
                             ${PROJECT_BINARY_DIR}/include)
  target_compile_options(web_${name} PRIVATE -Os -w)
endfunction()

set(generated ${PROJECT_BINARY_DIR}/include)

set(sdl_folders . atomic audio audio/emscripten audio/dummy audio/disk cpuinfo events file
    filesystem/emscripten haptic haptic/dummy hidapi joystick joystick/emscripten loadso/dlopen
    power power/emscripten render render/opengles2 render/software sensor sensor/dummy stdlib thread
    thread/generic timer timer/unix video video/emscripten video/dummy video/yuv2rgb)
list(TRANSFORM sdl_folders REPLACE ".+" "src/\\0/*.c")
web_library(SDL2 libsdl2 include ${sdl_folders})
# The game draws with WebGL or not at all, and converts no pictures, so these would be dead weight.
target_compile_definitions(web_SDL2 PRIVATE SDL_LEAN_AND_MEAN=1)

web_library(FREETYPE freetype include
  src/base/ftbase.c src/base/ftinit.c src/base/ftsystem.c src/base/ftdebug.c src/base/ftglyph.c
  src/base/ftbitmap.c src/base/ftstroke.c src/base/ftmm.c src/truetype/truetype.c src/sfnt/sfnt.c
  src/smooth/smooth.c)
file(CONFIGURE OUTPUT ${generated}/freetype_modules.h CONTENT "\
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
")
file(CONFIGURE OUTPUT ${generated}/freetype_options.h CONTENT "\
#include <freetype/config/ftoption.h>
#undef FT_CONFIG_OPTION_USE_ZLIB
#undef FT_CONFIG_OPTION_MAC_FONTS
#undef FT_CONFIG_OPTION_SVG
")
target_compile_definitions(web_FREETYPE PRIVATE FT2_BUILD_LIBRARY
  FT_CONFIG_MODULES_H=<freetype_modules.h> FT_CONFIG_OPTIONS_H=<freetype_options.h>)

web_library(SDL libsdl2-ttf . SDL_ttf.c)
target_link_libraries(web_SDL PUBLIC web_SDL2 PRIVATE web_FREETYPE)

set(sodium_files sodium/*.c randombytes/*.c crypto_aead/chacha20poly1305/sodium/*.c
    crypto_core/ed25519/ref10/*.c crypto_generichash/*.c crypto_generichash/blake2b/*.c
    crypto_generichash/blake2b/ref/*.c crypto_hash/sha512/cp/*.c crypto_kx/*.c
    crypto_onetimeauth/poly1305/*.c crypto_onetimeauth/poly1305/donna/*.c crypto_pwhash/*.c
    crypto_pwhash/argon2/*.c crypto_scalarmult/*.c crypto_scalarmult/curve25519/*.c
    crypto_scalarmult/curve25519/ref10/*.c crypto_shorthash/*.c crypto_shorthash/siphash24/ref/*.c
    crypto_sign/*.c crypto_sign/ed25519/*.c crypto_sign/ed25519/ref10/*.c crypto_stream/chacha20/*.c
    crypto_stream/chacha20/ref/*.c crypto_stream/salsa20/*.c crypto_stream/salsa20/ref/*.c
    crypto_core/salsa/ref/*.c crypto_verify/sodium/*.c)
list(TRANSFORM sodium_files PREPEND src/libsodium/)
web_library(SODIUM libsodium src/libsodium/include ${sodium_files})
configure_file(${HAWSER_WEB_SOURCES}/libsodium/builds/msvc/version.h ${generated}/sodium/version.h
               COPYONLY)
target_include_directories(web_SODIUM SYSTEM PUBLIC
  ${HAWSER_WEB_SOURCES}/libsodium/src/libsodium/include/sodium ${generated}/sodium)
target_compile_definitions(web_SODIUM PRIVATE CONFIGURED=1 NATIVE_LITTLE_ENDIAN)
target_compile_options(web_SODIUM PRIVATE -O2)

web_library(JANSSON jansson src src/*.c)
set(json_inline inline)
set(json_have_long_long 1)
foreach(feature localeconv atomic_builtins sync_builtins)
  set(json_have_${feature} 0)
endforeach()
configure_file(${HAWSER_WEB_SOURCES}/jansson/src/jansson_config.h.in ${generated}/jansson_config.h)
file(CONFIGURE OUTPUT ${generated}/jansson_private_config.h CONTENT "#define HAVE_STDINT_H 1\n")
target_compile_definitions(web_JANSSON PRIVATE HAVE_CONFIG_H)

web_library(UTF8PROC utf8proc . utf8proc.c)
