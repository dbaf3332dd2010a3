# The components are server and game, and library and development (library/CMakeLists.txt).
set(docs ${CMAKE_INSTALL_DATAROOTDIR}/doc)

# hawser_install_generated(COMPONENT CALL): makes a call of Generate.cmake while installing, which
# is when the prefix is known.
function(hawser_install_generated component call)
  install(CODE "set(version ${PROJECT_VERSION})
                set(scratch [[${CMAKE_CURRENT_BINARY_DIR}]])
                include([[${CMAKE_CURRENT_SOURCE_DIR}/Generate.cmake]])
                ${call}" COMPONENT ${component})
endfunction()

function(hawser_install_program component program)
  install(TARGETS ${program} COMPONENT ${component})
  if(NOT CMAKE_CROSSCOMPILING)
    hawser_install_generated(${component}
      "install_manual([[$<TARGET_FILE:${program}>]] [[${CMAKE_INSTALL_MANDIR}/man6]])")
  endif()
endfunction()

hawser_install_program(server hawser-server)
hawser_install_program(server hawser-cli)
hawser_install_generated(server "install_unit([[${CMAKE_INSTALL_BINDIR}]] lib/systemd/system)")
install(FILES server.ini Caddyfile nginx.conf hawser.nomad.hcl copyright
        DESTINATION ${docs}/hawser-server COMPONENT server)
install(PROGRAMS chat-webhook.py DESTINATION ${docs}/hawser-server COMPONENT server)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${docs}/hawser-server COMPONENT server)

# The browser game has a build of its own. The programs look for it at this path from their folder.
set(HAWSER_WEB_ROOT ${PROJECT_SOURCE_DIR}/build/web CACHE PATH "The browser game to install")
install(DIRECTORY ${HAWSER_WEB_ROOT}/ DESTINATION share/hawser/web COMPONENT server OPTIONAL)
install(CODE "if(NOT EXISTS [[${HAWSER_WEB_ROOT}/play.html]])
                message(WARNING [[The browser game is left out: build it first, with ./run web]])
              endif()" COMPONENT server)

if(HAWSER_VIEW)
  hawser_install_program(game hawser)
  install(FILES hawser.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications COMPONENT game)
  install(FILES hawser.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps
          COMPONENT game)
  install(FILES copyright DESTINATION ${docs}/hawser COMPONENT game)
endif()

install(FILES copyright DESTINATION ${docs}/libhawser${PROJECT_VERSION_MAJOR} COMPONENT library)
install(FILES copyright ${PROJECT_SOURCE_DIR}/docs/library.md
        ${PROJECT_SOURCE_DIR}/docs/gymnasium.md DESTINATION ${docs}/libhawser-dev
        COMPONENT development)

include(debian/Packages.cmake)
