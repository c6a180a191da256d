#!/bin/bash -eu
exec "$SRC/rondo/fuzz/build.sh"
