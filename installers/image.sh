# shellcheck shell=sh disable=SC2154 # installers/build sets the variables
# The steps that make the application's image: its jars, licences, runtime and start-up cache.

# jdeps cannot read all of the jars, so these are listed by hand. JGit needs the last two.
modules=java.desktop,java.logging,java.naming,java.sql,jdk.charsets,jdk.httpserver,jdk.management,jdk.unsupported,jdk.zipfs
modules=$modules,java.management,java.security.jgss
# Snowflake's driver, which the user supplies, needs these.
modules=$modules,java.net.http,java.rmi,jdk.jfr

gather_jars() {
  mkdir -p "$app/lib"
  cp "$built"/freshet-designer-"$version".jar "$built"/lib/*.jar "$app/lib"
  {
    echo 'Main-Class: dev.freshet.cli.Main'
    echo 'Class-Path: '
    for jar in "$app"/lib/*.jar; do echo "  lib/${jar##*/}"; done
  } >"$work/manifest"
  jdk jar --create --file "$app/freshet.jar" --manifest "$work/manifest"
}

# Files each jar's notices, and refuses a jar whose licence nobody has looked up.
gather_licences() {
  licences=$app/licences
  cp -R "$root/installers/licences" "$licences"
  cp "$root/LICENSE" "$licences/Apache-2.0.txt"
  cp "$root/themes/src/main/resources/dev/freshet/themes/fonts/OFL.txt" "$licences/OFL-1.1.txt"
  cp "$runtime/legal/java.base/LICENSE" "$licences/GPL-2.0-with-Classpath.txt"
  cp "$runtime/legal/java.base/icu.md" "$licences/Unicode-3.0.txt"
  for jar in "$app"/lib/*.jar; do
    library=$(basename "$jar" .jar)
    awk -v name="$library" 'NF && index(name, $1) == 1 { found = 1 } END { exit !found }' "$licences/bundled.txt" ||
      fail "add $library to installers/licences/bundled.txt."
    unzip -Z1 "$jar" | grep -E 'LICENSE|NOTICE|^about\.html' | while read -r notice; do
      mkdir -p "$licences/$library"
      unzip -p "$jar" "$notice" >"$licences/$library/${notice##*/}"
    done
  done
}

# Repacks a jar without the files that match some patterns. It is left uncompressed, since the
# installer's own compression does far better.
repack_without() (
  jar=$1
  shift
  rm -rf "$work/unpacked"
  unzip -q "$jar" -d "$work/unpacked"
  cd "$work/unpacked" || exit
  for pattern; do find . -path "./$pattern" -prune -exec rm -r {} +; done
  jdk jar --create --file "$jar" --no-manifest --no-compress .
)

slim_jars() {
  # Java caches no class from a signed jar.
  for jar in "$app"/lib/org.eclipse.*.jar; do
    repack_without "$jar" 'META-INF/ECLIPSE_.*'
  done
  for jar in "$app"/lib/icu4j-*.jar; do
    repack_without "$jar" META-INF/native-image
  done
  # SQLite's driver holds a library for every system, and would unpack this one's at each start.
  for jar in "$app"/lib/sqlite-jdbc-*.jar; do
    platform=$(jdk java -cp "$jar" org.sqlite.util.OSInfo)
    unzip -qj "$jar" "org/sqlite/native/$platform/*" -d "$app"
    repack_without "$jar" org/sqlite/native
  done
}

link_runtime() {
  jdk jlink --add-modules "$modules" --strip-java-debug-attributes --no-header-files --no-man-pages \
    --output "$runtime" || fail "the JDK in $JAVA_HOME cannot make a runtime. Set JAVA_HOME to Temurin 25."
}

write_java_options() {
  cat "$root/config/java-options" - >"$app/java-options" <<'OPTIONS'
# Java would complain of an unusable cache on standard output, in the middle of the results.
-Xlog:disable
OPTIONS
}

# Java knows by the jars' times that its cache fits them, and copying changes those.
fix_jar_times() {
  find "$1" -name '*.jar' -exec touch -r "$root/pom.xml" {} +
}

# An old cache would run old code, so each build makes its own. Java loads all that a cache holds,
# so the commands and the window have one each.
train_caches() {
  fix_jar_times "$app"
  for use in commands window; do
    FRESHET_HOME=$work/$use "$runtime/bin/java" "@$app/java-options" "-Dorg.sqlite.lib.path=$app" \
      "-XX:AOTCacheOutput=$app/$use.aot" -cp "$app/freshet.jar" dev.freshet.training.Training $use \
      >"$work/training.log" 2>&1 || fail "the training run failed. Its log is $work/training.log"
    [ -s "$app/$use.aot" ] || fail "Java made no start-up cache. See $work/training.log"
  done
}
