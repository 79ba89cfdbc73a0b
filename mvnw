#!/bin/sh
# Runs Maven: the installed one, or else a pinned release, fetched once from the Maven project or
# from the Maven repository that MVNW_REPOURL names.
set -eu

version=3.9.16
sha512=831a8591fe20c8243b1dbe7d71e3244f31d1665b0804b2e825e38cbbe5ce0cafb8338851f90780735568773e0a6cd07bbec107cda0b896b008b861075358b6f6

if command -v mvn >/dev/null; then
  exec mvn "$@"
fi

releases=${MAVEN_USER_HOME:-$HOME/.m2}/wrapper
release=apache-maven-$version
if [ ! -x "$releases/$release/bin/mvn" ]; then
  if [ -n "${MVNW_REPOURL:-}" ]; then
    url=${MVNW_REPOURL%/}/org/apache/maven/apache-maven/$version/$release-bin.tar.gz
  else
    url=https://archive.apache.org/dist/maven/maven-3/$version/binaries/$release-bin.tar.gz
  fi
  mkdir -p "$releases"
  download=$(mktemp -d "$releases/download.XXXXXX")
  trap 'rm -rf "$download"' EXIT
  echo "Fetching Maven $version." >&2
  "${JAVA_HOME:+$JAVA_HOME/bin/}java" "$(dirname -- "$0")/.mvn/wrapper/Download.java" \
    "$url" "$sha512" "$download/maven.tar.gz"
  tar -xzf "$download/maven.tar.gz" -C "$download"
  mv "$download/$release" "$releases/" || [ -x "$releases/$release/bin/mvn" ]
  rm -rf "$download"
fi
exec "$releases/$release/bin/mvn" "$@"
