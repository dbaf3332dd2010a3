hawser_module(hawser_sim sim m)
hawser_module(hawser_base base PkgConfig::UTF8PROC)

file(GLOB portable_sources CONFIGURE_DEPENDS platform/*.c)
add_library(hawser_platform STATIC ${portable_sources})
target_link_libraries(hawser_platform PUBLIC hawser_base)

hawser_module(hawser_crypto crypto hawser_platform PkgConfig::SODIUM)
hawser_module(hawser_course course hawser_sim hawser_platform PkgConfig::SODIUM PkgConfig::ZLIB
              PkgConfig::ZSTD PkgConfig::JANSSON PkgConfig::EXPAT)
hawser_module(hawser_replay replay hawser_course hawser_crypto)

file(GLOB maps CONFIGURE_DEPENDS course/builtin/*.tmj)
hawser_embed(hawser_course embedded_maps ${maps})

# For a PNG whose first data chunk is empty, stb_image copies 0 bytes to a null pointer plus 0.
if(HAWSER_SANITIZE)
  set_source_files_properties(course/art/picture.c PROPERTIES COMPILE_OPTIONS
                              -fno-sanitize=pointer-overflow,nonnull-attribute)
endif()

if(HAWSER_LIBRARY_ONLY)
  return()
endif()

# The portable half of the platform layer and the native half call each other. A build for another
# platform supplies its own hawser_platform_native.
hawser_module(hawser_platform_native platform/native hawser_platform PkgConfig::UV)
target_link_libraries(hawser_platform PUBLIC hawser_platform_native)

hawser_module(hawser_bot bot hawser_replay)
add_library(hawser_store STATIC store/ban_file.c store/store.c store/memory_store.c
            store/record_json.c store/result.c store/result_json.c store/result_list.c
            store/withheld.c)
target_link_libraries(hawser_store PUBLIC hawser_replay)
hawser_module(hawser_store_sqlite store/sqlite hawser_store PkgConfig::SQLITE)
hawser_module(hawser_store_postgres store/postgres hawser_store PkgConfig::LIBPQ)
hawser_module(hawser_store_native store/native hawser_store_sqlite hawser_store_postgres)

file(GLOB routes CONFIGURE_DEPENDS course/builtin/*.jsonl)
hawser_embed(hawser_bot embedded_routes ${routes})
