# Sourced by mvnw and bin/rubus. Exports a JAVA_HOME that is a JDK 25 or later, or says how to get one and exits.
# With java_program=java, a run-time without a compiler will do.

is_recent_jdk() {
    [ -x "$1/bin/${java_program:-javac}" ] && grep -Eqs '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "$1/release"
}

find_jdk() {
    on_path=$(readlink -f "$(command -v java)" 2>/dev/null) || true
    for jdk in "${JAVA_HOME:-}" "${on_path%/bin/java}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
        /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
        if is_recent_jdk "$jdk"; then
            export JAVA_HOME="$jdk"
            return
        fi
    done
    echo "Rubus needs a JDK 25 or later, and none was found. Install one (the package openjdk-25-jdk or" \
        "temurin-25-jdk, or 'brew install openjdk'), or point JAVA_HOME at it." >&2
    exit 1
}

find_jdk
