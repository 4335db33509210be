#!/bin/sh
# Runs Maven on a JDK 25: the installed Maven, or else a pinned one from the Maven repository at MVNW_REPOURL.
set -eu

root=$(dirname "$(readlink -f "$0")")
. "$root/.mvn/find-jdk.sh"

# Without these, a JDK 25 warns about the libraries inside Maven, and Maven writes escape codes into pipes.
quiet="--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow -Djansi.noreset=true"
export MAVEN_OPTS="$quiet ${MAVEN_OPTS:-}"

# Maven would keep a resource that has been deleted from the sources, and package it.
for module in "$root"/*/; do
    (cd "$module/target/classes" && find rubus META-INF/services -type f ! -name '*.class') 2>/dev/null |
        while read -r resource; do
            if [ ! -f "$module/src/main/resources/$resource" ]; then
                rm -f "$module/target/classes/$resource" "$module"/target/*.jar
            fi
        done
done

if command -v mvn >/dev/null; then
    exec mvn "$@"
fi

version=3.9.11
sha256=4b7195b6a4f5c81af4c0212677a32ee8143643401bc6e1e8412e6b06ea82beac
cache=${MAVEN_USER_HOME:-$HOME/.m2}/wrapper
maven=$cache/apache-maven-$version

if [ ! -x "$maven/bin/mvn" ]; then
    if [ -z "${MVNW_REPOURL:-}" ]; then
        echo "Maven is not installed. Install it, or set MVNW_REPOURL to a Maven repository to fetch it from." >&2
        exit 1
    fi
    mkdir -p "$cache"
    download=$(mktemp -d "$cache/download.XXXXXX")
    trap 'rm -rf "$download"' EXIT
    archive=$download/maven.tar.gz
    curl -fsSL -o "$archive" "${MVNW_REPOURL%/}/org/apache/maven/apache-maven/$version/apache-maven-$version-bin.tar.gz"
    if ! (sha256sum "$archive" 2>/dev/null || shasum -a 256 "$archive") | grep -q "^$sha256 "; then
        echo "The Maven archive from $MVNW_REPOURL does not have the expected checksum." >&2
        exit 1
    fi
    tar -xzf "$archive" -C "$download"
    mv "$download/apache-maven-$version" "$cache"
    rm -rf "$download"
fi
exec "$maven/bin/mvn" "$@"
