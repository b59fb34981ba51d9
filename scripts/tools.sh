# shellcheck shell=sh
# Finds, or installs, what the project's scripts need. They source it, with $root set.

tools_home=${XDG_DATA_HOME:-${HOME:-/tmp}/.local/share}/freshet/tools

say() { printf 'freshet: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

# Runs an install command: unasked in CI, after a yes on a terminal, and otherwise only prints it.
offer() {
  missing=$1 install_command=$2
  if [ -n "${FRESHET_INSTALL:-}" ]; then
    answer=y
  elif [ -t 0 ] && [ -t 2 ]; then
    printf 'freshet: %s is missing. This installs it:\n  %s\nRun it now? [y/N] ' \
      "$missing" "$install_command" >&2
    read -r answer || answer=n
  else
    answer=n
  fi
  case $answer in
    y | Y | yes) sh -c "$install_command" >&2 </dev/null && return ;;
  esac
  say "$missing is missing. Install it with this command, then try again:"
  printf '  %s\n' "$install_command" >&2
  exit 2
}

quoted() { printf "'%s'" "$(printf %s "$1" | sed "s/'/'\\\\''/g")"; }

# Prints the command that installs the Debian packages $1, the Fedora packages $2 or the formulae $3.
system_install_command() {
  sudo=
  [ "$(id -u)" = 0 ] || sudo='sudo '
  if has apt-get; then
    echo "${sudo}apt-get update && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $1"
  elif has dnf; then
    echo "${sudo}dnf install -y $2"
  elif has brew && [ -n "${3:-}" ]; then
    echo "brew install $3"
  else
    say "install your system's packages for: $1"
    return 2
  fi
}

# Conda comes first: it needs no root, and older distributions have no JDK 25.
offer_build_tools() {
  for conda in micromamba mamba conda; do
    if has "$conda"; then
      offer "$1" "$conda create -y -q -p $(quoted "$tools_home") --override-channels -c conda-forge 'openjdk=25' maven"
      return
    fi
  done
  build_tools_command=$(system_install_command "$2" "$3" "$4") || exit 2
  offer "$1" "$build_tools_command"
}

find_jdk() {
  for jdk in "${JAVA_HOME:-}" /usr/lib/jvm/* "$tools_home/lib/jvm" \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    if [ -x "$jdk/bin/javac" ] && grep -qs '^JAVA_VERSION="25' "$jdk/release"; then
      export JAVA_HOME="$jdk"
      return
    fi
  done
  return 1
}

need_jdk() {
  find_jdk && return
  offer_build_tools 'JDK 25' openjdk-25-jdk java-25-openjdk-devel openjdk@25
  find_jdk || {
    say 'no JDK 25 was found. Set JAVA_HOME to one.'
    exit 2
  }
}

need_maven() {
  PATH=$PATH:$tools_home/bin
  has mvn || offer_build_tools Maven maven maven maven
}

need_window_libraries() {
  [ "$(uname)" = Linux ] || return 0
  libraries=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) || return 0
  complete=yes
  for library in libgtk-3.so.0 libXtst.so.6 libpangoft2-1.0.so.0; do
    case $libraries in *"$library"*) ;; *) complete= ;; esac
  done
  [ -n "$complete" ] && [ -d /usr/share/fonts ] && return
  libraries_command=$(system_install_command \
    'libgtk-3-0 libxtst6 libpangoft2-1.0-0 fonts-dejavu-core' \
    'gtk3 libXtst pango dejavu-sans-fonts') || exit 2
  offer 'A library that JavaFX needs' "$libraries_command"
}

# Installs the Debian package $2, or the Fedora package $3, if there is no command $1.
need_command() {
  has "$1" && return
  package_command=$(system_install_command "$2" "$3") || exit 2
  offer "$1" "$package_command"
}

# The tests compare Freshet's Jinja with the real one.
need_jinja() {
  [ "$(uname)" = Linux ] || return 0
  for python in /usr/bin/python3 python3; do
    "$python" -c 'import jinja2' 2>/dev/null && return
  done
  jinja_command=$(system_install_command python3-jinja2 python3-jinja2) || exit 2
  offer Jinja2 "$jinja_command"
}

need_xvfb() {
  has xvfb-run && has xauth && return
  xvfb_command=$(system_install_command 'xvfb xauth' 'xorg-x11-server-Xvfb xorg-x11-xauth') || exit 2
  offer Xvfb "$xvfb_command"
}

# The first flag quiets Maven 3.8's warnings; the others suit a JVM that lives for a minute.
export MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED \
-XX:+UseSerialGC -XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}"
