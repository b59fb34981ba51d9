# shellcheck shell=sh disable=SC2154 # installers/build sets the variables
# Packs the image for Linux. jpackage's own .deb and .rpm put nothing on the PATH, do not install
# without a desktop, and change the jars' times, by which Java knows that its cache fits them.

linux=$root/installers/linux

# A script replaces jpackage's launcher, which asks dpkg and rpm where it is at each start.
furnish_for_linux() (
  cd "$image" || exit
  rm lib/libapplauncher.so lib/freshet.png lib/app/freshet.cfg lib/app/.jpackage.xml
  mkdir -p share/freshet share/applications share/icons/hicolor/scalable/apps share/bash-completion/completions
  mv lib/app/samples lib/app/licences share/freshet
  cp "$linux/freshet" bin
  cp "$linux/links" .
  cp "$linux/freshet.desktop" share/applications
  cp "$root/installers/icon/freshet.svg" share/icons/hicolor/scalable/apps
  bin/freshet completion >share/bash-completion/completions/freshet
  chmod -R a+rX,go-w .
)

# The files as a system has them once Freshet is installed.
lay_out_tree() {
  tree=$work/tree
  rm -rf "$tree"
  mkdir -p "$tree/opt"
  cp -al "$image" "$tree/opt"
  "$tree/opt/freshet/links" add "$tree/usr"
  rm "$tree/opt/freshet/links"
}

make_tar() {
  tar -C "$work/image" --owner=0 --group=0 -czf "$target/freshet-$version-linux-$(uname -m).tar.gz" freshet
}

make_deb() {
  lay_out_tree
  mkdir -p "$tree/DEBIAN" "$tree/usr/share/doc/freshet"
  cp "$root/installers/licences/bundled.txt" "$tree/usr/share/doc/freshet/copyright"
  architecture=$(dpkg --print-architecture)
  cat "$linux/control" - >"$tree/DEBIAN/control" <<CONTROL
Version: $version
Architecture: $architecture
Installed-Size: $(du -sk "$tree" | cut -f 1)
CONTROL
  deb=$target/freshet_${version}_$architecture.deb
  dpkg-deb --root-owner-group -Zxz -z3 --build "$tree" "$deb" >/dev/null
  [ "$(wc -c <"$deb")" -lt 130000000 ] || fail "$deb is over 130 MB."
}

make_rpm() {
  lay_out_tree
  # rpmbuild cannot work in a folder with a space in its path.
  rpm_work=$(mktemp -d)
  rpmbuild --quiet -bb "$linux/freshet.spec" --define "_topdir $rpm_work" \
    --define "freshet_version $version" --define "freshet_tree $tree"
  mv "$rpm_work"/RPMS/*/*.rpm "$target"
  rm -rf "$rpm_work"
}
