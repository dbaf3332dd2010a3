hawser_module(hawser_protocol . hawser_replay PkgConfig::ENET)
