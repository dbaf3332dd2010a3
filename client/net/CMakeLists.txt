hawser_module(hawser_net . hawser_protocol hawser_bot)
