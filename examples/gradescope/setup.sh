#!/bin/bash
# Gradescope runs this once, as root, to build the autograder's image. It installs the package that
# `make package` wrote, which must have been built on the same release as that image.
set -eu

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
  "${AUTOGRADER:-/autograder}"/source/darn_*.deb
darn --version
