hawser_module(hawser_sim sim m)
hawser_module(hawser_base base PkgConfig::UV PkgConfig::JANSSON)
hawser_module(hawser_pilot pilot hawser_sim hawser_base)
hawser_module(hawser_files files hawser_pilot PkgConfig::SODIUM)
hawser_module(hawser_courses courses hawser_files)

file(GLOB maps CONFIGURE_DEPENDS courses/*.tmj)
hawser_embed(hawser_courses embedded_maps ${maps})
