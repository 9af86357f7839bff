# The page is bundled by esbuild and embedded, so that the binary stands alone.
find_program(NPM npm REQUIRED)
pkg_check_modules(MICROHTTPD REQUIRED libmicrohttpd) # for its header; it is loaded on first use
set(web ${PROJECT_SOURCE_DIR}/web)
set(bundle ${PROJECT_BINARY_DIR}/page)

# Not a step of the build: all build folders share these, and each would install them again, under
# the feet of the others.
set(npm_stamp ${web}/node_modules/.package-lock.json)
if(${web}/package-lock.json IS_NEWER_THAN ${npm_stamp})
  execute_process(
    COMMAND ${NPM} ci --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error
    WORKING_DIRECTORY ${web} COMMAND_ECHO STDOUT COMMAND_ERROR_IS_FATAL ANY)
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web}/package-lock.json ${npm_stamp})

file(GLOB page_sources CONFIGURE_DEPENDS ${web}/src/*)
add_custom_command(
  OUTPUT ${bundle}/main.js ${bundle}/main.css ${bundle}/inputs.json
  COMMAND node_modules/.bin/esbuild src/main.tsx --bundle --minify --target=es2022
          --log-level=warning --outdir=${bundle} --metafile=${bundle}/inputs.json
  DEPENDS ${page_sources} ${web}/tsconfig.json ${npm_stamp}
  WORKING_DIRECTORY ${web}
  COMMENT "Bundling the page"
  VERBATIM)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/page.c @ONLY CONTENT [[
#define EMBED(name, path) \
  __asm__(".pushsection .rodata\n.global " name "\n" name ":\n.incbin \"" path "\"\n.byte 0\n.popsection")
EMBED("page_script", "@bundle@/main.js");
EMBED("page_style", "@bundle@/main.css");
]])
set_property(SOURCE ${PROJECT_BINARY_DIR}/page.c PROPERTY
             OBJECT_DEPENDS ${bundle}/main.js ${bundle}/main.css)
target_sources(engine PRIVATE ${PROJECT_BINARY_DIR}/page.c)
