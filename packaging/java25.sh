# shellcheck shell=sh
# Sets java25 to a JDK 25 or later, or to nothing. Sourced by the scripts of the build.

java25=
for candidate in "${JAVA25_HOME:-}" "${JAVA_HOME:-}" /usr/lib/jvm/*-25*; do
  if grep -qsE '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "$candidate/release" && [ -x "$candidate/bin/jlink" ]; then
    java25=$candidate
    break
  fi
done
