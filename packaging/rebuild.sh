# shellcheck shell=sh
# Builds a checkout whose sources are newer than target/tenon. Sourced by bin/tenon.

# tenon_sources CHECKOUT FIND_TEST...; folders are listed too, which shows a deletion.
tenon_sources() {
  tenon_checkout=$1
  shift
  find "$tenon_checkout/pom.xml" "$tenon_checkout/packaging" \
    "$tenon_checkout/proto/pom.xml" "$tenon_checkout/proto/src/main" \
    "$tenon_checkout/server/pom.xml" "$tenon_checkout/server/src/main" \
    "$tenon_checkout/server/logback/pom.xml" "$tenon_checkout/server/logback/src/main" \
    "$tenon_checkout/client/pom.xml" "$tenon_checkout/client/src/main" \
    "$tenon_checkout"/client/*/pom.xml "$tenon_checkout"/client/*/src/main \
    "$tenon_checkout/testkit/pom.xml" "$tenon_checkout/testkit/src/main" "$@" 2>/dev/null
}

tenon_is_built() {
  tenon_stamp=$1/target/tenon/built
  [ -f "$tenon_stamp" ] && [ -d "$1/target/plugins" ] || return
  [ -z "$(tenon_sources "$1" -newer "$tenon_stamp")" ] && return
  # No build could catch up with a file that is dated in the future.
  touch "$1/target/now" 2>/dev/null &&
    [ -z "$(tenon_sources "$1" -newer "$tenon_stamp" ! -newer "$1/target/now")" ]
}

# The lock is a link that names its holder, so that taking it and signing it are one step.
tenon_lock_build() {
  tenon_waiting=
  until ln -s $$ target/build.lock 2>/dev/null; do
    if tenon_holder=$(readlink target/build.lock) && ! kill -0 "$tenon_holder" 2>/dev/null; then
      [ "$(readlink target/build.lock)" != "$tenon_holder" ] || rm -f target/build.lock
    else
      [ -n "$tenon_waiting" ] || echo 'Waiting for another build of Tenon.'
      tenon_waiting=yes
      sleep 1
    fi
  done
  trap 'rm -f target/build.lock' EXIT
  trap 'exit 1' HUP INT TERM
}

tenon_build() (
  cd "$1"
  case $1 in
    *:*)
      echo "Error: Java cannot build in $1, because that path has a colon in it."
      exit 1
      ;;
  esac
  if ! mkdir -p target || [ ! -w target ]; then
    echo "Error: Tenon must be built, but $1/target cannot be written."
    exit 1
  fi
  tenon_lock_build
  tenon_is_built "$1" && exit
  echo "Building Tenon in $1. This takes a minute or two."
  if ! ./mvnw --batch-mode --no-transfer-progress --projects testkit --also-make -Dquick \
    -Dmaven.test.skip package >target/build.log 2>&1; then
    tail -n 40 target/build.log
    echo "Error: The build failed. All of its output is in $1/target/build.log."
    exit 1
  fi
)

tenon_build_if_stale() {
  tenon_is_built "$1" || tenon_build "$1" </dev/null >&2
}
