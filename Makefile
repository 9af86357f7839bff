# Each target first installs the Debian packages that it lacks.

BUILD_PACKAGES := gcc libc6-dev cmake ninja-build pkgconf libclang-19-dev libglib2.0-dev \
                  libjansson-dev libcsv-dev libz3-dev zlib1g-dev bubblewrap libmicrohttpd-dev \
                  $(if $(shell command -v npm),,npm)
TEST_PACKAGES := python3 libcmocka-dev csmith libcsmith-dev patch default-jdk-headless chromium \
                 dpkg-dev groff-base zsh fish
SANITIZE_PACKAGES := clang-19 libclang-rt-19-dev
SLURM_PACKAGES := python3 slurmctld slurmd slurm-client munge
LINT_PACKAGES := clang-format-14 clang-tidy-14 shellcheck mypy black
BENCH_PACKAGES := chromium python3 hyperfine valgrind time z3 tcc patch

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
# A regular expression that picks tests by name, as in `make test ONLY=run/`.
ONLY ?= .
# How long `make fuzz` runs each fuzzer.
SECONDS ?= 600

INSTALL := scripts/install-packages
CONFIGURE = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)
CTEST = ctest --test-dir $(BUILD) -j $(JOBS) -R '$(ONLY)' --no-tests=error --timeout 300 \
        --output-on-failure --progress

# The programs that darn is tested on are data: their layout and their bugs are the point.
C_FILES = $(shell find src tests/unit bench -name '*.[ch]') \
          $(wildcard tests/fuzz/*.[ch] tests/races/*.c)
TIDY_FILES = $(filter-out bench/%,$(filter %.c,$(C_FILES))) bench/recording/measure.c
SHELL_FILES = $(shell grep -rlE '^.!.*sh$$' .ci scripts packaging examples tests bench)
PYTHON_TOOLS = $(wildcard tests/runners/*.py tests/docs/*.py bench/*.py src/input/*.py)
PYTHON_FILES = $(sort $(PYTHON_TOOLS) $(shell find tests -name '*.py'))

.PHONY: all demo install uninstall package check-packages test-build test test-slurm \
        sanitize-build sanitize fuzz races bless bench lint format clean
.NOTPARALLEL:

all:
	@$(INSTALL) $(BUILD_PACKAGES)
	@test -f $(BUILD)/build.ninja || $(CONFIGURE)
	@cmake --build $(BUILD) -j $(JOBS) --target darn extras

demo: all
	cd examples/clock && $(abspath $(BUILD))/darn fix clock.c --tests tests

install: all
	DESTDIR='$(DESTDIR)' cmake --install $(BUILD) --prefix '$(PREFIX)'

uninstall:
	for path in bin/darn share/doc/darn share/man/man1/darn.1 share/zsh/site-functions/_darn \
	  share/bash-completion/completions/darn share/fish/vendor_completions.d/darn.fish; do \
	  rm -rf '$(DESTDIR)$(PREFIX)'/$$path || exit; done

package: all
	@$(INSTALL) dpkg-dev
	packaging/build-deb $(BUILD) $(BUILD)

# All that `test`, `lint` and `sanitize` need, which is quicker to install at once.
check-packages:
	@$(INSTALL) $(BUILD_PACKAGES) $(TEST_PACKAGES) $(LINT_PACKAGES) $(SANITIZE_PACKAGES)

test-build:
	@$(INSTALL) $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(CONFIGURE) -DDARN_TESTS=ON
	@cmake --build $(BUILD) -j $(JOBS)

test: test-build
	$(CTEST)

test-slurm: all
	@$(INSTALL) $(SLURM_PACKAGES)
	DARN=$(BUILD)/darn scripts/test-slurm python3 -B tests/slurm/cluster.py

# Makes the target $(1) with clang in the folder $(2), with the CMake option $(3).
instrumented = $(INSTALL) $(SANITIZE_PACKAGES) && $(MAKE) --no-print-directory $(1) BUILD=$(2) \
               CMAKE_FLAGS='$(CMAKE_FLAGS) -DCMAKE_C_COMPILER=clang-19 -D$(3)=ON'

sanitize-build:
	@$(call instrumented,test-build,build-sanitize,DARN_SANITIZE)

sanitize:
	@$(call instrumented,test,build-sanitize,DARN_SANITIZE)

fuzz: sanitize-build
	for fuzzer in build-sanitize/tests/*_fuzzer; do \
	  scripts/fuzz $$fuzzer -max_total_time=$(SECONDS) || exit; done

races:
	@$(call instrumented,all,build-races,DARN_RACES)
	tests/races/run build-races/darn

bless: test-build
	DARN_BLESS=1 $(CTEST) -L golden

bench: all
	@$(INSTALL) $(BENCH_PACKAGES)
	python3 bench/bench.py --darn $(BUILD)/darn
	python3 bench/invariants.py --darn $(BUILD)/darn --seeds 4 5
	python3 -B bench/repair.py --darn $(BUILD)/darn
	python3 bench/reconstruction.py --darn $(BUILD)/darn
	@cmake --build $(BUILD) -j $(JOBS) --target measure_recording
	@echo bench/kernels/*.c bench/recording/scatter.c | xargs -n 1 $(BUILD)/measure_recording
	DARN=$(BUILD)/darn node bench/open.mjs

lint: test-build
	@$(INSTALL) $(LINT_PACKAGES)
	@echo clang-format; clang-format-14 --dry-run --Werror $(C_FILES)
	@echo shellcheck; shellcheck $(SHELL_FILES)
	@echo black; black --quiet --check --diff --line-length 100 $(PYTHON_FILES)
	@echo mypy; mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_TOOLS)
	@echo tsc; web/node_modules/.bin/tsc -p web
	@echo biome; web/node_modules/.bin/biome ci --error-on-warnings
	@echo clang-tidy; echo $(TIDY_FILES) | xargs -n 4 -P $(JOBS) clang-tidy-14 -p $(BUILD) --quiet \
	  --extra-arg=-fno-caret-diagnostics

format: all
	@$(INSTALL) clang-format-14 black
	@clang-format-14 -i $(C_FILES)
	@black --quiet --line-length 100 $(PYTHON_FILES)
	@web/node_modules/.bin/biome check --write

clean:
	rm -rf build build-sanitize build-races
