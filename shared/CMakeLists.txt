hawser_module(hawser_sim sim m)
hawser_module(hawser_base base PkgConfig::UTF8PROC)
hawser_module(hawser_platform platform hawser_base PkgConfig::UV PkgConfig::INIH)
hawser_module(hawser_crypto crypto hawser_platform PkgConfig::SODIUM)
hawser_module(hawser_course course hawser_sim hawser_platform PkgConfig::SODIUM PkgConfig::ZLIB
              PkgConfig::ZSTD PkgConfig::JANSSON)
hawser_module(hawser_replay replay hawser_course hawser_crypto)
hawser_module(hawser_bot bot hawser_replay)
hawser_module(hawser_store store hawser_replay PkgConfig::SQLITE)

file(GLOB maps CONFIGURE_DEPENDS course/builtin/*.tmj)
hawser_embed(hawser_course embedded_maps ${maps})
file(GLOB routes CONFIGURE_DEPENDS course/builtin/*.jsonl)
hawser_embed(hawser_bot embedded_routes ${routes})
