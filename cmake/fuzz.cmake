# Instrumented builds. One of them serves both the sanitized tests and the fuzzers: it counts edges
# for libFuzzer, but does not trace comparisons, which would put a call in each of the machine's.
option(DARN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(DARN_RACES "Build with ThreadSanitizer" OFF)

if(DARN_RACES)
  add_compile_options(-O1 -gline-tables-only -fsanitize=thread)
  add_link_options(-fsanitize=thread)
  set(wrappers ${PROJECT_SOURCE_DIR}/tests/races/wrappers.c)
  cmake_language(DEFER CALL target_sources darn PRIVATE ${wrappers})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${wrappers})
  file(STRINGS ${wrappers} wrapped REGEX "^WRAP")
  list(TRANSFORM wrapped REPLACE "^[^,]*, ([a-z_]*),.*" "LINKER:--wrap=\\1")
  cmake_language(DEFER CALL target_link_options darn PRIVATE ${wrapped})
endif()

if(DARN_SANITIZE)
  if(NOT CMAKE_C_COMPILER_ID STREQUAL "Clang")
    message(FATAL_ERROR "DARN_SANITIZE needs clang, for libFuzzer")
  endif()
  add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all
                      -fsanitize-coverage=inline-8bit-counters,pc-table -fno-omit-frame-pointer)
  add_compile_definitions(__SANITIZE_ADDRESS__) # as gcc spells it
  add_link_options(-fsanitize=address,undefined)
endif()

# Each tests/fuzz/NAME_fuzzer.c, with its seeds in tests/fuzz/NAME. The plain build only lists them,
# for clang-tidy.
function(add_fuzzers)
  set(runs_program 150)
  set(runs_request 3000)
  set(runs_format 10000)
  set(runs_trace 3000)
  set(runs_laws 1000)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/fuzz/*_fuzzer.c)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM target)
    string(REPLACE _fuzzer "" name ${target})
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE engine)
    if(DARN_SANITIZE)
      target_link_options(${target} PRIVATE -fsanitize=fuzzer)
      add_test(NAME fuzz/${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/fuzz $<TARGET_FILE:${target}>
                                         -seed=1 -runs=${runs_${name}})
      set_tests_properties(fuzz/${name} PROPERTIES LABELS fuzz)
    else()
      set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
  endforeach()
endfunction()
