hawser_module(hawser_sim sim m)
hawser_module(hawser_base base PkgConfig::UV PkgConfig::JANSSON PkgConfig::UTF8PROC)
hawser_module(hawser_pilot pilot hawser_sim hawser_base)
hawser_module(hawser_files files hawser_pilot PkgConfig::SODIUM PkgConfig::ZLIB PkgConfig::ZSTD
              PkgConfig::INIH)
hawser_module(hawser_store store hawser_files PkgConfig::SQLITE)
hawser_module(hawser_courses courses hawser_files)

file(GLOB maps CONFIGURE_DEPENDS courses/*.tmj)
hawser_embed(hawser_courses embedded_maps ${maps})
file(GLOB routes CONFIGURE_DEPENDS courses/*.jsonl)
hawser_embed(hawser_courses embedded_routes ${routes})
