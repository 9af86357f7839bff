# What is installed. The Makefile's `uninstall` names the same places.
set(extras ${PROJECT_BINARY_DIR}/share)
file(MAKE_DIRECTORY ${extras})

function(install_generated kind name destination)
  add_custom_command(OUTPUT ${extras}/${name} COMMAND darn --generate ${kind} > ${extras}/${name}
                     DEPENDS darn VERBATIM)
  target_sources(extras PRIVATE ${extras}/${name})
  install(FILES ${extras}/${name} DESTINATION share/${destination})
endfunction()

add_custom_command(
  OUTPUT ${extras}/copyright
  COMMAND ${PROJECT_SOURCE_DIR}/packaging/copyright ${bundle}/inputs.json > ${extras}/copyright
  DEPENDS packaging/copyright LICENSE ${bundle}/inputs.json
  VERBATIM)
add_custom_target(extras ALL SOURCES ${extras}/copyright)
install_generated(man darn.1 man/man1)
install_generated(bash darn bash-completion/completions)
install_generated(zsh _darn zsh/site-functions)
install_generated(fish darn.fish fish/vendor_completions.d)

install(TARGETS darn DESTINATION bin)
install(FILES README.md LICENSE ${extras}/copyright DESTINATION share/doc/darn)
install(FILES tests/README.md DESTINATION share/doc/darn/tests)
install(DIRECTORY docs examples DESTINATION share/doc/darn USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
