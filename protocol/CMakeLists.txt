hawser_module(hawser_protocol . hawser_files PkgConfig::ENET)
