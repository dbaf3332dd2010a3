hawser_module(hawser_cli . hawser_net hawser_admin_client hawser_store_native)

add_executable(hawser-cli main.c)
target_link_libraries(hawser-cli PRIVATE hawser_cli)
