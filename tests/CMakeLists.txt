# Every test is found by its place and name: see README.md.
# The system's comes first: a version manager's wrapper takes longer to start than most tests to run.
set(Python3_ROOT_DIR /usr)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

function(add_runner_test name label runner)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B
           ${CMAKE_CURRENT_SOURCE_DIR}/runners/${runner}.py --darn $<TARGET_FILE:darn> ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS ${label})
endfunction()

# A second dot, as in `case.helper.c`, marks a further unit of a case.
file(GLOB golden_cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c */*.sh)
list(FILTER golden_cases EXCLUDE REGEX "^(agree|fuzz|races|unit)/|\\..*\\.")
foreach(case IN LISTS golden_cases)
  add_runner_test(${case} golden golden ${CMAKE_CURRENT_SOURCE_DIR}/${case})
endforeach()

file(GLOB_RECURSE agree_cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} agree/*.c)
list(FILTER agree_cases EXCLUDE REGEX "\\..*\\.")
foreach(case IN LISTS agree_cases)
  add_runner_test(${case} agree agree ${CMAKE_CURRENT_SOURCE_DIR}/${case})
endforeach()

# Tests that take seconds have a COST, so that they start first and none is left running alone.
set(last_batch 31)
if(DARN_SANITIZE)
  set(last_batch 11)
endif()
foreach(first RANGE 1 ${last_batch} 10)
  add_runner_test(csmith/${first} csmith random_programs ${first} 10)
  set_tests_properties(csmith/${first} PROPERTIES COST 10)
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.py)
if(DARN_SANITIZE)
  list(FILTER scripts EXCLUDE REGEX "^(docs|install)/")
endif()
foreach(script IN LISTS scripts)
  add_test(NAME ${script} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${script} PROPERTIES LABELS script COST 10
                                            ENVIRONMENT DARN=$<TARGET_FILE:darn>)
endforeach()

# The server's own test is a script, so the sanitizers need no second run of the browser.
if(NOT DARN_SANITIZE)
  find_program(NODE node REQUIRED)
  add_test(NAME open/browser COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/open/browser.mjs)
  set_tests_properties(open/browser PROPERTIES LABELS browser COST 100
                                               ENVIRONMENT DARN=$<TARGET_FILE:darn>)
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE engine PkgConfig::CMOCKA)
  target_compile_definitions(${name} PRIVATE DARN_ROOT="${PROJECT_SOURCE_DIR}")
  add_test(NAME unit/${name} COMMAND ${name})
  set_tests_properties(unit/${name} PROPERTIES LABELS unit COST 10)
endforeach()

add_fuzzers()
