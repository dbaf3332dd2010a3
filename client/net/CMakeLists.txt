hawser_module(hawser_net . hawser_enet hawser_game)
